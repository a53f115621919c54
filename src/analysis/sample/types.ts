import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { Reading } from "../../model/reading.js";

/** The result of `sample`. */
export interface Sample {
  groups: GroupSample[];
  /** The items to label, in random order within each check. With `label` filled in, these are labels. */
  items: SheetRow[];
  /**
   * Items labelled in earlier rounds, whose chance of being labelled this round has raised. They need
   * no label, but must be passed along with the new ones.
   */
  raised: SheetRow[];
  reading: Reading;
  warnings: Warning[];
}

export interface GroupSample extends GroupKey {
  items: number;
  /** Items that had a label already. */
  labelled: number;
  picked: number;
  /** The picks by range of score. Grader failures are picked too, and are in no range. */
  ranges: { from: number; to: number; items: number; picked: number }[];
}

/** It holds no score, which would sway whoever labels it. Columns named by `show` come besides. */
export interface SheetRow extends Record<string, unknown> {
  item: string;
  check: string;
  label: null;
  /** The item's chance of being sent for labelling, in all rounds and by any route. */
  sample_rate: number;
}
