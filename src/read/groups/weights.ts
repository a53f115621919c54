import { InputError } from "../../model/errors.js";
import type { Candidates } from "../labels/pool.js";
import { LIMITS } from "../limits.js";
import type { Table } from "../table/table.js";
import { subject } from "./validate.js";

/** How many items each stands for, on which its rows must agree. */
export function countsOf(table: Table, { rows, start }: Candidates): Float64Array {
  const counts = new Float64Array(start.length - 1).fill(1);
  const given = table.numbers.count;
  let total = 0;
  for (let item = 0; given && item < counts.length; item++) {
    for (let at = start[item]!; at < start[item + 1]!; at++) {
      const count = given[rows[at]!]! || 1;
      if (at > start[item]! && count !== counts[item])
        throw new InputError(
          `${subject(table, rows[at]!)} has a count of ${counts[item]} on one row and ${count} on another.`,
          "If each row stands for items of its own, leave the item column unread with --map item=.",
          table.placeOf(rows[at]!),
        );
      counts[item] = count;
    }
    if ((total += counts[item]!) > LIMITS.items)
      throw new InputError(
        `The counts of one group add up to more than the limit of ${LIMITS.items}.`,
        "If the column holds something else, leave it unread with --map count=.",
        table.placeOf(rows[start[item]!]!),
      );
  }
  return counts;
}

/** An item had at least the highest chance that any of its rows gives. */
export function ratesOf(
  table: Table,
  { rows, start }: Candidates,
  labelStart: Uint32Array,
): Float64Array | null {
  const given = table.numbers.sample_rate!;
  const rates = new Float64Array(start.length - 1).fill(Number.NaN);

  for (let item = 0; item < rates.length; item++) {
    for (let at = start[item]!; at < start[item + 1]!; at++) {
      const rate = given[rows[at]!]!;
      if (rate >= 0 && !(rates[item]! >= rate)) rates[item] = rate;
    }
  }
  const impossible = rates.findIndex(
    (rate, item) =>
      rate < LIMITS.sampleRate && (rate > 0 || labelStart[item + 1]! > labelStart[item]!),
  );
  if (impossible < 0) return rates.every(Number.isNaN) ? null : rates;
  const rate = rates[impossible];
  const row = rows.subarray(start[impossible]).find((one) => given[one] === rate)!;
  throw new InputError(
    `${subject(table, row)} has ${rate === 0 ? "a label, but " : ""}a sample_rate of ${rate}.`,
    `Give the chance that it had of being labelled, ${LIMITS.sampleRate} or more.`,
    table.placeOf(row),
  );
}
