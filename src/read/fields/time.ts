import { numberOf } from "./numbers.js";
import { textOf } from "./words.js";

/** A date such as 03/04/2026, under each reading. NaN where that reading is no date. */
export interface EitherOrder {
  dmy: number;
  mdy: number;
}

const CLOCK = String.raw`(?:(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*([AP]M)?\s*(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?`;
const NUMERIC = new RegExp(String.raw`^(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})${CLOCK}$`, "i");
const WORDED =
  /^(?:[a-z]+day,? |(?:mon|tue|wed|thu|fri|sat|sun),? )?(?:(\d{1,2})(?:st|nd|rd|th|\.)?[- ]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?),?[- ](\d{4}|\d\d)\b/i;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** Milliseconds since 1970, taking a time without a zone as UTC. NaN if the cell is no time. */
export function timeOf(cell: unknown, decimalComma: boolean): number | EitherOrder {
  if (cell instanceof Date) return cell.getTime();
  const text = textOf(cell)
    .replace(/^((?:19|20)\d\d)([01]\d)([0-3]\d)$/, "$1-$2-$3")
    .replace(/^\d{4}-\d\d$/, "$&-01");
  const parts = NUMERIC.exec(text) ?? NUMERIC.exec(withoutMonthName(text));
  if (parts === null) return fromEpoch(numberOf(cell, decimalComma));
  const [first, second, third] = [Number(parts[1]), Number(parts[3]), Number(parts[4])];
  const clock = clockOf(parts.slice(5));
  if (parts[1]!.length === 4) return dayOf(first, second, third) + clock;
  const dmy = dayOf(fullYear(third), second, first) + clock;
  if (parts[2] === "." || first === second) return dmy;
  return { dmy, mdy: dayOf(fullYear(third), first, second) + clock };
}

function withoutMonthName(text: string): string {
  return text.replace(WORDED, (_, ...[day, month, monthFirst, daySecond, year]: string[]) => {
    const index = MONTHS.indexOf((month ?? monthFirst)!.slice(0, 3).toLowerCase());
    return `${fullYear(Number(year))}-${index + 1}-${day ?? daySecond}`;
  });
}

function fullYear(year: number): number {
  return year < 100 ? 2000 + year : year;
}

function dayOf(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  return month >= 1 && month <= 12 && new Date(time).getUTCDate() === day ? time : Number.NaN;
}

function clockOf(parts: (string | undefined)[]): number {
  const [
    hour = 0,
    minute = 0,
    second = 0,
    fraction = "0",
    half,
    sign,
    zoneHour = 0,
    zoneMinute = 0,
  ] = parts;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  if (hours > 24 || Number(minute) > 59 || Number(second) > 60) return Number.NaN;
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute));
  const seconds = (hours * 60 + Number(minute) - zone) * 60 + Number(second);
  return seconds * 1000 + Number(fraction.padEnd(3, "0").slice(0, 3));
}

/** A spreadsheet counts days: 25569 is 1970, and these are the years 2000 to 2099. */
const SHEET_DAYS = { epoch: 25_569, from: 36_526, to: 73_051 };

/** Days, seconds, milliseconds, microseconds and nanoseconds differ enough to tell apart. */
function fromEpoch(value: number): number {
  if (!(value >= 0 && value < 1e19)) return Number.NaN;
  if (value >= SHEET_DAYS.from && value < SHEET_DAYS.to)
    return Math.round((value - SHEET_DAYS.epoch) * 86_400) * 1000;
  return Math.round(value * (value < 1e11 ? 1e3 : value < 1e14 ? 1 : value < 1e17 ? 1e-3 : 1e-6));
}
