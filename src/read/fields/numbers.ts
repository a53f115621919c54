import { denoise } from "../../stats/denoise.js";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const THOUSANDS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const DOTTED_THOUSANDS = /^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})$/;

/** The number in a text as people write it, such as `0,85`, `85%` or `1,200`. NaN if none. */
export function numberIn(text: string, decimalComma: boolean): number {
  let digits = text
    .trim()
    .replace("−", "-")
    .replace(/^\$\s?|\s?\$$|(?<=\d)[\s'’](?=\d{3}\b)/g, "");
  const percent = digits.endsWith("%");
  if (percent) digits = digits.slice(0, -1).trim();
  if (DOTTED_THOUSANDS.test(digits)) digits = digits.replaceAll(".", "");
  const grouped = THOUSANDS.test(digits) && !(decimalComma && /^[^,.]*,\d+$/.test(digits));
  digits = grouped ? digits.replaceAll(",", "") : digits.replace(",", ".");
  if (!DECIMAL.test(digits)) return Number.NaN;
  // Moving the point gives the very number that 0.857 is, which 85.7 / 100 does not.
  if (percent) return /e/i.test(digits) ? Number(digits) / 100 : Number(`${digits}e-2`);
  return Number(digits);
}

/** A cell's number, or NaN if it holds none. */
export function numberOf(cell: unknown, decimalComma: boolean): number {
  if (typeof cell === "number") return cell;
  if (typeof cell === "string") {
    const value = Number(cell);
    // `Number` also takes blanks for 0, and `0x1f`; such text reads as a whole number.
    const plain = cell.length === 1 ? cell > " " : !Number.isInteger(value) && !Number.isNaN(value);
    return plain ? value : numberIn(cell, decimalComma);
  }
  return typeof cell === "bigint" ? Number(cell) : Number.NaN;
}

export function fromPercent(value: number): number {
  return denoise(value / 100);
}
