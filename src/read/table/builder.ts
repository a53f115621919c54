import { orderByKey, sequence } from "../../stats/order.js";
import { clearFailures } from "../fields/failures.js";
import type { Cells } from "../fields/rows.js";
import { NUMBER_RULES, type NumberField, readNumbers } from "../fields/number-fields.js";
import type { Settings } from "../fields/settings.js";
import type { View } from "../fields/view.js";
import { detached } from "../fields/words.js";
import { Chunks, codesFor, missingNumbers } from "./chunks.js";
import { Contexts } from "./contexts.js";
import { Dictionary } from "./dictionary.js";
import { DistributionColumn } from "./distributions.js";
import { ItemNames } from "./item-names.js";
import {
  type Codes,
  ERRED,
  type File,
  HAS_CONFIDENCE,
  HAS_DISTRIBUTION,
  HAS_PREDICTED,
  HAS_PROBABILITY,
  HAS_RATING,
  rejectRow,
  type Table,
  type TextField,
} from "./table.js";
import type { Times } from "./times.js";

const TEXT_FIELDS: TextField[] = ["predicted", "label", "rater", "label_source", "run"];
const NUMBER_BITS: Partial<Record<NumberField, number>> = {
  probability: HAS_PROBABILITY,
  rating: HAS_RATING,
  confidence: HAS_CONFIDENCE,
};

/** The rows that one view gave, from `start` on. */
type Stretch = Pick<View, "place"> & { start: number };

/** Gathers views into one table, keeping nothing of their cells but what the fields need. */
export class TableBuilder {
  readonly contexts = new Contexts();
  private length = 0;
  private readonly context = new Chunks<Codes>();
  private readonly holds = new Chunks<Uint8Array>();
  private readonly item = new Chunks<Uint32Array>();
  private readonly itemNames = new ItemNames();
  private readonly numbers = new Map<NumberField | "time", Chunks<Float64Array>>();
  private readonly texts = TEXT_FIELDS.map(() => new Dictionary());
  private readonly distributions = new DistributionColumn();
  private readonly by: Dictionary[];
  private readonly kept = new Map<string, unknown[]>();
  private readonly rejected: number[] = [];
  private readonly stretches: Stretch[] = [];

  constructor(private readonly settings: Settings) {
    this.by = settings.by.map(() => new Dictionary());
  }

  add(view: View, file: File, times: Times): void {
    const { length: start } = this;
    const context = this.contexts.encode(view, file);
    const holds = new Uint8Array(view.length);
    for (const row of clearFailures(view)) holds[row] = ERRED;

    for (const field of Object.keys(NUMBER_RULES) as NumberField[]) {
      const values = readNumbers(view, field);
      this.addNumbers(field, values);
      if (values && NUMBER_BITS[field]) markNumbers(holds, values, NUMBER_BITS[field]);
    }
    this.addNumbers("time", times.read(view));
    for (const [index, field] of TEXT_FIELDS.entries()) {
      const cells = view.cells.get(field);
      const codes = cells && this.texts[index]!.add(start, cells, view.length);
      if (codes && field === "predicted") markCodes(holds, codes, HAS_PREDICTED);
    }
    if (view.classCells || view.cells.has("probabilities")) {
      markCodes(holds, this.distributions.add(start, view), HAS_DISTRIBUTION);
    }

    if (view.cells.has("item"))
      this.item.add(start, this.itemNames.add(view.cells.get("item")!, view.length));
    view.by.forEach((cells, index) => cells && this.by[index]!.add(start, cells, view.length));
    this.settings.keep.forEach((column, index) => {
      // An error may come from within an answer object, and so stand in no column.
      const cells = column === "error" ? view.cells.get(column) : view.kept[index];
      if (cells) this.keep(column, cells);
    });
    for (const row of view.rejected) this.rejected.push(start + row);
    this.context.add(start, context);
    this.holds.add(start, holds);
    this.stretches.push({ start, place: view.place });
    this.length += view.length;
  }

  finish(files: File[], malformedFails: boolean): Table {
    const { length } = this;
    const contexts = this.contexts.all;
    const item = this.item.join(length, (size) => new Uint32Array(size)) ?? new Uint32Array(length);
    const items = this.itemNames.identify(item);
    const numbers = [...this.numbers].map(([field, chunks]) => [
      field,
      chunks.join(length, missingNumbers),
    ]);
    const texts = TEXT_FIELDS.map((field, index) => [field, this.texts[index]!.finish(length)]);
    const table: Table = {
      length,
      malformedFails,
      files,
      contexts,
      context:
        this.context.join(length, (size) => codesFor(contexts.length, size)) ?? new Uint8Array(0),
      holds: this.holds.join(length, (size) => new Uint8Array(size)) ?? new Uint8Array(0),
      fate: new Uint8Array(length),
      item,
      items,
      order: items.count === 0 ? sequence(length) : orderByKey(item),
      numbers: Object.fromEntries(numbers) as Table["numbers"],
      texts: Object.fromEntries(texts) as Table["texts"],
      distributions: this.distributions.finish(length),
      by: this.by.map((dictionary) => dictionary.finish(length)),
      kept: this.kept,
      placeOf: placeAmong(this.stretches),
    };
    for (const row of this.rejected) rejectRow(table, row);
    return table;
  }

  private addNumbers(field: NumberField | "time", values: Float64Array | undefined): void {
    if (!values?.some((value) => !Number.isNaN(value))) return;
    if (!this.numbers.has(field)) this.numbers.set(field, new Chunks());
    this.numbers.get(field)!.add(this.length, values);
  }

  private keep(column: string, cells: Cells): void {
    const kept = this.kept.get(column) ?? [];
    for (let row = 0; row < cells.length; row++) kept[this.length + row] = detached(cells[row]);
    this.kept.set(column, kept);
  }
}

/** A value can prove faulty only once all rows are read, so the way to each row's place is kept. */
function placeAmong(stretches: readonly Stretch[]): Table["placeOf"] {
  return (row) => {
    const { start, place } = stretches.findLast((stretch) => stretch.start <= row)!;
    return place(row - start);
  };
}

function markNumbers(holds: Uint8Array, values: Float64Array, bit: number): void {
  for (let row = 0; row < holds.length; row++) if (!Number.isNaN(values[row])) holds[row]! |= bit;
}

function markCodes(holds: Uint8Array, codes: Codes, bit: number): void {
  for (let row = 0; row < holds.length; row++) if (codes[row] !== 0) holds[row]! |= bit;
}
