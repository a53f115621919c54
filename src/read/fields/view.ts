import type { NumberForm } from "../../model/scale.js";
import type { Origin } from "../batch.js";
import type { Field } from "./names.js";
import type { Plan } from "./plan.js";
import type { Cells, Rows } from "./rows.js";

/** Some of a batch's rows in long form: one answer, one label or both to a row. */
export interface View {
  origin: Origin;
  plan: Plan;
  /** Where these rows are in their batch. */
  rows: Rows;
  length: number;
  cells: Map<Field, Cells>;
  /** Where `probabilities` has a column per class. */
  classCells: Cells[] | undefined;
  /** The columns of `--by`, and those kept on request, in the order asked. */
  by: (Cells | undefined)[];
  kept: (Cells | undefined)[];
  numberForm: NumberForm | undefined;
  place: (row: number) => string;
  /** Stops at a malformed value, or with `--skip-invalid` notes its row in `rejected`. */
  reject(row: number, problem: string, remedy: string): void;
  rejected: number[];
}
