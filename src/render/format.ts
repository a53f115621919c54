import type { GroupKey } from "../model/dataset.js";
import type { Estimate } from "../stats/estimate.js";

/** Stands in a table for a figure that cannot be given. */
export const NO_VALUE = "–";

export type Format = (value: number) => string;

/** A fixed number of decimals, with no "-0.00". */
export function decimal(value: number, digits = 2): string {
  return value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

export const threeDecimals: Format = (value) => decimal(value, 3);

/** `12,345`. A count shared among raters or repeats keeps one decimal. */
export function count(value: number): string {
  // Not toLocaleString, whose first call costs a fifth of a short run.
  return String(Number(value.toFixed(1))).replace(/\B(?=(\d{3})+(?!\d))/g, ",");
}

/** `43%` or, near either end, `4.3%`. Only none reads as 0%, and only all as 100%. */
export function percent(share: number): string {
  const size = Number((share * 100).toFixed(9));
  if (size > 0 && size < 0.1) return "<0.1%";
  if (size > 99.9 && size < 100) return ">99.9%";
  return `${Number(size.toFixed(Math.abs(size) < 10 || size > 99 ? 1 : 0))}%`;
}

/** With its sign: `+0.03`. */
export function signed(value: number, digits = 2): string {
  const text = decimal(value, digits);
  return value > 0 && Number(text) !== 0 ? `+${text}` : text;
}

/** A difference of two shares, in percentage points: `+3.1`. */
export function points(difference: number): string {
  return signed(difference * 100, 1);
}

/** `3 points`, without its sign. */
export function inPoints(difference: number): string {
  return plural(Number(decimal(Math.abs(difference) * 100, 1)), "point");
}

/** `$1,250`, `$0.013`. */
export function dollars(usd: number): string {
  if (usd >= 100) return `$${count(Math.round(usd))}`;
  const twoFigures = Math.min(12, 1 - Math.floor(Math.log10(Math.abs(usd))));
  return `$${usd.toFixed(usd >= 0.1 || usd === 0 ? 2 : twoFigures)}`;
}

/** A line of a band, in full: a rounded line, once copied, would decide items differently. */
export function exactScore(score: number): string {
  return /^-?\d+\.\d$/.test(String(score)) ? score.toFixed(2) : String(score);
}

/** `81% to 88%`, or why there is no figure. */
export function rangeOf(estimate: Estimate, format: Format = decimal): string {
  if (estimate.value === null) return estimate.reason;
  const { low, high } = estimate;
  const write = (low < high && format(low) === format(high) && FINER.get(format)) || format;
  return `${write(low)} to ${write(high)}`;
}

/** For an interval so narrow that both ends would read the same. */
const FINER = new Map<Format, Format>([
  [
    percent,
    (share) => (share > 0.01 && share < 0.99 ? `${decimal(share * 100, 1)}%` : percent(share)),
  ],
  [decimal, threeDecimals],
]);

export function valueOf(estimate: Estimate, format: Format = decimal): string {
  return estimate.value === null ? NO_VALUE : format(estimate.value);
}

/** `85% (81% to 88%)`. */
export function withRange(estimate: Estimate, format: Format = decimal): string {
  if (estimate.value === null) return NO_VALUE;
  return `${format(estimate.value)} (${rangeOf(estimate, format)})`;
}

/** `1 item`, `2,000 items`. */
export function plural(amount: number, one: string, many = `${one}s`): string {
  return `${count(amount)} ${amount === 1 ? one : many}`;
}

/** `a, b and c`, or `a, b and 7 more`. */
export function listOf(parts: readonly string[], most = 6, joiner = "and"): string {
  const shown =
    parts.length > most ? [...parts.slice(0, most), `${count(parts.length - most)} more`] : parts;
  if (shown.length < 2) return shown.join("");
  return `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}

/** Cuts the middle out of a long name, since names often differ only at the end. */
export function shorten(name: string, most = 80): string {
  if (name.length <= most) return name;
  const tail = Math.floor(most / 3);
  // The patterns drop half of a surrogate pair left at the cut.
  const start = name.slice(0, most - tail - 1).replace(/\p{Cs}$/u, "");
  return `${start}…${name.slice(-tail).replace(/^\p{Cs}/u, "")}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A reason or remark of ours, as a whole sentence. */
export function sentence(text: string): string {
  return capitalise(/[.?!]$/.test(text) ? text : `${text}.`);
}

/** `jev 1.13.0`. */
export function graderName({ grader, version }: Pick<GroupKey, "grader" | "version">): string {
  return version === null ? shorten(grader) : `${shorten(grader)} ${shorten(version)}`;
}
