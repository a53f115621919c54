import { readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";

export type Role = "answers" | "labels";

/** A setting that differs between answers and labels, with the flag that a message should name. */
export interface Choice {
  value: string | undefined;
  flag: string;
}

/** What opening one source depends on. */
export interface Settings {
  role: Role;
  format: string | undefined;
  delimiter: string | undefined;
  encoding: string | undefined;
  sheet: Choice;
  records: Choice;
  skipInvalid: boolean;
  /** Columns that `--map` names as a version or a rubric. */
  versionColumns: string[];
  /** Whether `--map` has a path from a document's root, such as `$.model`. */
  readsRoot: boolean;
}

/** `--format` and `--delimiter` describe the answers; label files are told by their content. */
export function settingsFor(options: object, role: Role): Settings {
  const given = resolveOptions(readOptions, options);
  const answers = role === "answers";
  const map = answers ? given.map : given.labelMap;
  return {
    role,
    readsRoot: map.some(({ value }) => value.startsWith("$.")),
    format: answers ? given.format?.toLowerCase() : undefined,
    delimiter: answers ? given.delimiter : undefined,
    encoding: given.encoding,
    sheet: answers
      ? { value: given.sheet, flag: "--sheet" }
      : { value: given.labelSheet, flag: "--label-sheet" },
    records: answers
      ? { value: given.records, flag: "--records" }
      : { value: given.labelRecords, flag: "--label-records" },
    skipInvalid: given.skipInvalid,
    versionColumns: map
      .filter(({ key }) => /(version|rubric)$/.test(key))
      .map(({ value }) => value),
  };
}
