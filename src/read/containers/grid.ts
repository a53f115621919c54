import { InputError, quote } from "../../model/errors.js";
import { type Origin, placesAt } from "../batch.js";
import { isMissing } from "../formats/json.js";
import { batchOfColumns, countIn, type Table } from "./batches.js";
import { unguardFormula } from "./formula-guard.js";
import {
  cellText,
  extentOf,
  findHeader,
  holdsOnlyUnits,
  requireSameCells,
  SAMPLE_ROWS,
} from "./header.js";
import { LIMITS } from "./limits.js";

type Row = readonly unknown[];

/** Gathers the rows below a header into batches, leaving out those that hold no data. */
export class Grid {
  private readonly positions = new Map<string, number[]>();
  private readonly columns: string[];
  private rows: Row[] = [];
  private lines: number[] = [];
  private shortRows = 0;
  private started = false;
  private setAside = new Map<string, number>();

  constructor(
    private readonly origin: Origin,
    private readonly header: Row,
    private readonly placeOf: (line: number) => string,
    private readonly skipInvalid: boolean,
  ) {
    if (header.length > LIMITS.columns) {
      const problem = `The table has ${header.length} columns, over the limit of ${LIMITS.columns}.`;
      throw new InputError(problem, "Check that each row is on a line of its own.", origin.source);
    }
    header.forEach((cell, at) => {
      const name = isMissing(cell) ? `column ${at + 1}` : unguardFormula(cellText(cell));
      this.positions.set(name, [...(this.positions.get(name) ?? []), at]);
    });
    this.columns = [...this.positions.keys()];
  }

  add(row: Row, line: number): void {
    if (isMissing(row[0]) && row.every(isMissing)) countIn(this.setAside, "blank");
    else if (row.length !== this.header.length && !this.fits(row)) this.refuseRagged(row, line);
    else if (this.repeatsHeader(row)) countIn(this.setAside, "repeated header");
    else if (!this.started && holdsOnlyUnits(row)) countIn(this.setAside, "units");
    else {
      this.started = true;
      if (row.length < this.header.length) this.shortRows++;
      this.rows.push(row);
      this.lines.push(line);
    }
  }

  /** For a text that ends without a line break: a last row that alone is short was cut off. */
  requireWholeEnd(): void {
    const last = this.rows.at(-1);
    if (this.shortRows !== 1 || !last || last.length >= this.header.length) return;
    const problem = `The file ends within a row, after ${quote(last.at(-1))}.`;
    this.rows.pop();
    this.refuse(problem, "It may be cut off: export it again", this.lines.pop()!);
  }

  /** The rows added since the last call. */
  take(): Table {
    const { rows, lines, setAside } = this;
    this.rows = [];
    this.lines = [];
    this.setAside = new Map();
    const place = placesAt(lines, this.placeOf);
    const run = { origin: this.origin, place, setAside };
    return batchOfColumns(run, this.columns, rows.length, (name) => this.cells(name, rows, place));
  }

  /** Writers drop or add empty cells at the end. One cell alone is more likely a note. */
  private fits(row: Row): boolean {
    return extentOf(row) <= this.header.length && (row.length > 1 || this.header.length === 2);
  }

  /** As when files were joined end to end. */
  private repeatsHeader(row: Row): boolean {
    return row[0] === this.header[0] && this.header.every((name, at) => row[at] === name);
  }

  private refuseRagged(row: Row, line: number): void {
    const width = this.header.length;
    if (row.length > width) {
      const problem = `The row has ${row.length} cells and the header ${width}, so ${quote(row[extentOf(row) - 1])} has no column.`;
      this.refuse(problem, "Name every column and quote cells that hold the separator", line);
    } else {
      const problem = `The row holds only ${quote(row[0])}, and the header has ${width} columns.`;
      this.refuse(problem, "Complete or remove it", line);
    }
  }

  private refuse(problem: string, remedy: string, line: number): void {
    if (this.skipInvalid) countIn(this.setAside, "invalid");
    else throw new InputError(problem, `${remedy}, or use --skip-invalid.`, this.placeOf(line));
  }

  private cells(name: string, rows: Row[], place: (row: number) => string): unknown[] {
    const positions = this.positions.get(name)!;
    requireSameCells(name, positions, rows, place);
    const first = positions[0]!;
    return rows.map((row) => {
      const cell = row[first] ?? "";
      return typeof cell === "string" ? unguardFormula(cell) : cell;
    });
  }
}

/** A whole table given as rows of cells, with its header at or near the top. */
export function batchOfGrid(
  origin: Origin,
  rows: readonly Row[],
  within: string,
  skipInvalid: boolean,
): Table {
  const header = findHeader(rows.slice(0, SAMPLE_ROWS));
  const grid = new Grid(
    origin,
    rows[header] ?? [],
    (line) => `${within}, row ${line}`,
    skipInvalid,
  );
  for (let at = header + 1; at < rows.length; at++) grid.add(rows[at]!, at + 1);
  return grid.take();
}
