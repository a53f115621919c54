import { parseJsonCell } from "../read/containers/json-text.js";
import { isMissing, isObject, textOf } from "../read/formats/json.js";

export const LABEL_COLUMNS = ["check", "label", "labels", "rater", "label_source", "sample_rate"];

export interface LabelFields {
  label?: unknown;
  rater?: unknown;
  label_source?: unknown;
  sample_rate?: unknown;
}

/** Labels in the file of items. They are copied onto the answers, so that no join is needed. */
export class ItemLabels {
  private readonly labels = new Map<string, LabelFields>();
  /** False once some label cannot stand on one answer. Then none is copied: a part would mislead. */
  copied = true;

  constructor(private readonly checks: string[]) {}

  /** @param cells The row's `LABEL_COLUMNS`. */
  add(item: string, cells: unknown[]): void {
    const [check, label, labels, rater, label_source, sample_rate] = cells.map((cell) =>
      isMissing(cell) ? undefined : cell,
    );
    const byCheck = (typeof labels === "string" ? parseJsonCell(labels) : labels) ?? label;
    const only = textOf(check) ?? (this.checks.length === 1 ? this.checks[0] : undefined);
    const given = isObject(byCheck) ? Object.entries(byCheck) : [[only, label] as const];
    for (const [name, value] of given) {
      if (isMissing(value)) continue;
      const key = JSON.stringify([item, name]);
      const known = this.labels.get(key);
      const clashes = known !== undefined && (known.label !== value || known.rater !== rater);
      if (name === undefined || clashes) this.copied = false;
      this.labels.set(key, { label: value, rater, label_source, sample_rate });
    }
  }

  /** Every field is there, if only as undefined, so that it replaces what an earlier run copied. */
  of(item: string, check: string): LabelFields {
    const { label, rater, label_source, sample_rate } =
      (this.copied ? this.labels.get(JSON.stringify([item, check])) : undefined) ?? {};
    return { label, rater, label_source, sample_rate };
  }
}
