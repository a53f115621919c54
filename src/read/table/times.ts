import { InputError, quote } from "../../model/errors.js";
import { isEmpty } from "../fields/number-fields.js";
import type { Settings } from "../fields/settings.js";
import { type EitherOrder, timeOf } from "../fields/time.js";
import type { View } from "../fields/view.js";
import { missingNumbers } from "./chunks.js";

/** Reads one file's times. Whether 03/04/2026 is in March is left until all its dates are seen. */
export class Times {
  /** Both readings of each batch that has a date which fits both. `read` gave out `mdy`. */
  private readonly unsettled: { mdy: Float64Array; dmy: Float64Array }[] = [];
  /** An example of each: a date that fits only that order, and one that fits both. */
  private readonly seen: Partial<Record<"dmy" | "mdy" | "both", { cell: string; place: string }>> =
    {};

  constructor(private readonly order: Settings["dateOrder"]) {}

  read(view: View): Float64Array | undefined {
    const cells = view.cells.get("time");
    if (cells === undefined) return undefined;
    const times = new Float64Array(view.length);
    let dayFirst: Float64Array | undefined;
    let time: number | EitherOrder = Number.NaN;
    for (let row = 0; row < view.length; row++) {
      const cell = cells[row];
      if (row === 0 || cell !== cells[row - 1]) time = timeOf(cell, view.origin.decimalComma);
      if (typeof time === "object") time = this.narrow(time, view, row);
      if (typeof time === "object") (dayFirst ??= missingNumbers(view.length))[row] = time.dmy;
      times[row] = typeof time === "object" ? time.mdy : time;
      if (!Number.isNaN(times[row]) || isEmpty(cell)) continue;
      const remedy =
        "Write it as 2026-03-04 or 2026-03-04T09:30:00Z, or leave the column unread with --map time=";
      view.reject(row, `The time ${quote(cell)} cannot be read.`, remedy);
    }
    if (dayFirst) this.unsettled.push({ mdy: times, dmy: dayFirst });
    return times;
  }

  /** Puts right, in place, the arrays that `read` gave. */
  settle(): void {
    const { dmy, mdy, both } = this.seen;
    if (dmy && mdy)
      throw new InputError(
        `The date ${dmy.cell} has the day first, but ${mdy.cell} has the month first.`,
        "Write all dates one way, best as 2026-03-04.",
        dmy.place,
      );
    if (both && !dmy && !mdy)
      throw new InputError(
        `The date ${both.cell} could have the day or the month first.`,
        "Say which: --date-order dmy or --date-order mdy.",
        both.place,
      );
    for (const chunk of dmy ? this.unsettled : []) {
      for (const [row, time] of chunk.dmy.entries()) if (!Number.isNaN(time)) chunk.mdy[row] = time;
    }
  }

  private narrow(time: EitherOrder, view: View, row: number): number | EitherOrder {
    if (this.order !== undefined) return time[this.order];
    if (Number.isNaN(time.dmy) && Number.isNaN(time.mdy)) return Number.NaN;
    const fits = Number.isNaN(time.mdy) ? "dmy" : Number.isNaN(time.dmy) ? "mdy" : "both";
    this.seen[fits] ??= { cell: quote(view.cells.get("time")![row]), place: view.place(row) };
    return fits === "both" ? time : time[fits];
  }
}
