import type { Field } from "../read/fields/names.js";
import { readSettings } from "../read/fields/settings.js";
import { Viewer } from "../read/fields/views.js";
import { textOf } from "../read/fields/words.js";
import { InputError } from "../model/errors.js";
import { openInput } from "../read/open.js";
import { Times } from "../read/table/times.js";
import type { Label } from "./labels.js";

/** A row of a label file, with what a filled-in spreadsheet adds. */
export interface LabelRow extends Label {
  entry: string | null;
  note: string;
  place(): string;
}

const KEPT = ["fingerprint", "content_hash", "reason", "entry", "note"] as const;

/**
 * The rows of label files, one by one. A dataset will not do: it keeps one label per rater and
 * item, whatever the content, and none where the answer is missing.
 *
 * @param checks The checks that can be labelled. If there is one, rows need not name it.
 */
export async function readLabelFiles(
  paths: readonly string[],
  options: object,
  checks: readonly string[],
): Promise<LabelRow[]> {
  // A --where that is meant for the answers must not hide a label.
  const settings = readSettings({ ...options, where: [], by: [] } as object, KEPT);
  const viewer = new Viewer(settings);
  const reader = { role: "labels", checks, onlyFile: paths.length === 1 } as const;
  const rows: LabelRow[] = [];
  for await (const batch of openInput(paths, options, "labels")) {
    for (const view of batch.length === 0 ? [] : await viewer.viewsOf(batch, reader)) {
      if (!view.cells.has("item") || !view.cells.has("label")) {
        const remedy = "Name them, as in --label-map item=COLUMN --label-map label=COLUMN.";
        throw new InputError(
          "Labels need an item column and a label column.",
          remedy,
          batch.origin.source,
        );
      }
      const times = new Times(settings.dateOrder);
      const time = times.read(view);
      times.settle();
      for (let row = 0; row < view.length; row++) {
        const cell = (field: Field) => textOf(view.cells.get(field)?.[row]) || null;
        const kept = (name: (typeof KEPT)[number]) =>
          textOf(view.kept[KEPT.indexOf(name)]?.[row]) || null;
        rows.push({
          item: cell("item") ?? "",
          check: cell("check") ?? (checks.length === 1 ? checks[0]! : ""),
          label: cell("label"),
          rater: cell("rater"),
          time: time?.[row] ?? Number.NaN,
          rubric: cell("rubric"),
          fingerprint: kept("fingerprint"),
          contentHash: kept("content_hash"),
          source: cell("label_source"),
          reason: kept("reason"),
          entry: kept("entry"),
          note: kept("note") ?? "",
          place: () => view.place(row),
        });
      }
    }
  }
  return rows;
}
