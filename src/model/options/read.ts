import { exportOptions } from "./exports.js";
import { type Given, names, oneOf, pairs, text, texts, toggle } from "./option.js";

/** What a check's answers and labels mean. Each can be set per check. */
export const scaleOptions = {
  pass: names("ANSWER", "what passes: yes or no, the lowest passing level, or options A,B"),
  levels: names("A,B,C", "the levels of an ordered check, lowest first"),
  options: names("A,B,C", "the options of an unordered check"),
  confidenceIs: texts("MEANING", "what `confidence` holds: probability or concentration"),
  probabilityIs: texts("MEANING", "beside `predicted`, what `probability` is of: yes or predicted"),
  positive: text("LABEL", "the label that `probability` is the chance of, if it is not yes"),
  notApplicable: names("A,B", "labels that mean the check does not apply"),
};

/** How input is read. Every command that takes answers has these. */
export const readOptions = {
  labels: texts("FILE...", "labels kept apart from the answers, joined on item and check"),
  map: pairs("FIELD=COLUMN", "read a field from this column; dotted paths reach into JSON"),
  labelMap: pairs("FIELD=COLUMN", "the same, for the label files"),
  set: pairs("FIELD=VALUE", "give every row this value"),
  where: pairs("COLUMN=VALUE", "keep only the rows with this value"),
  labelWhere: pairs("COLUMN=VALUE", "the same for the label files, in place of --where"),
  ...scaleOptions,
  numbers: texts("FORM", "how probabilities are written: percent, logits or logprobs"),
  columnPer: oneOf(["grader", "check"], "what each of several mapped answer columns is"),
  dateOrder: oneOf(["dmy", "mdy"], "how to read a date such as 03/04/2026"),
  by: names("COLUMN", "split every group by these columns"),
  format: text("NAME", "the input's format, where its name and shape do not tell"),
  encoding: text("NAME", "the text encoding, if not UTF-8, such as windows-1252"),
  delimiter: text("CHAR", "what separates cells, where it cannot be told, such as ; or tab"),
  sheet: text("NAME", "the sheet of a workbook that holds the answers"),
  labelSheet: text("NAME", "the same, for the label files"),
  records: text("PATH", "where the rows are in a JSON document, such as data.results"),
  labelRecords: text("PATH", "the same, for the label files"),
  ...exportOptions,
  skipInvalid: toggle("count malformed rows and go on, instead of stopping"),
};

export type ReadOptions = Given<typeof readOptions>;
