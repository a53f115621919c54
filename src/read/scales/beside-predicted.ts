import { InputError, quote, quoteList } from "../../model/errors.js";
import { NO, YES } from "../../model/scale.js";
import { probabilityOf } from "../fields/names.js";
import type { Family } from "../groups/partition.js";
import type { Table } from "../table/table.js";
import type { Rules } from "./rules.js";
import type { Vocabulary } from "./vocabulary.js";

/** With fewer of either answer, every no may score below every yes by chance. */
const FEWEST_TO_DOUBT = 5;

/**
 * What `probability` is the chance of, beside `predicted`: one fixed class, or (null) whichever
 * was predicted. Only two classes leave room for doubt.
 * @param classOfCode Each predicted code's class; negative if it has none.
 */
export function classBehindProbability(
  table: Table,
  family: Family,
  vocabulary: Vocabulary,
  classOfCode: Int32Array,
  rules: Rules,
): number | null {
  const said = new Set(
    family.contexts.map(({ probabilityColumn, file, kind }) =>
      kind === "binary"
        ? "yes"
        : file.origin.standard
          ? "predicted"
          : probabilityOf(probabilityColumn),
    ),
  );
  const meaning =
    rules.probabilityIs ??
    (said.size === 1 ? [...said][0] : undefined) ??
    rules.pinnedProbabilityIs;
  if (meaning === "yes" && vocabulary.yesNo) return YES;
  const source = family.contexts[0]!.file.origin.source;
  if (
    meaning === "yes" &&
    rules.kind !== "top-label" &&
    ["yes", "true"].some((key) => vocabulary.index.has(key))
  )
    throw new InputError(
      `In check ${quote(rules.check)}, the probability is that of yes, but the classes are ${quoteList(vocabulary.classes)}.`,
      "To judge the probability alone, leave the answers unread with --map predicted=.",
      source,
    );
  if (meaning === "predicted" || rules.kind === "top-label" || vocabulary.classes.length !== 2)
    return null;

  const count = [0, 0];
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const row of family.rows) {
    const at = classOfCode[table.texts.predicted.codes![row]!]!;
    const probability = table.numbers.probability![row]!;
    if (at < 0 || Number.isNaN(probability)) continue;
    count[at]!++;
    low[at] = Math.min(low[at]!, probability);
    high[at] = Math.max(high[at]!, probability);
  }
  const unsettled = (fit: "both" | "neither") =>
    new InputError(
      `In check ${quote(rules.check)}, the probability could be that of ${vocabulary.yesNo ? "yes" : "one class"} or that of the predicted answer, and its values fit ${fit}.`,
      `Say which: ${vocabulary.yesNo ? "--probability-is yes" : "--positive CLASS"} or --probability-is predicted.`,
      source,
    );
  // Of two answers, the one given is the likelier. A chance of yes is lower wherever no was said.
  if (Math.min(...low) >= 0.5) {
    const separated = vocabulary.yesNo && high[NO]! < low[YES]!;
    if (separated && Math.min(...count) >= FEWEST_TO_DOUBT) throw unsettled("both");
    return null;
  }
  for (const at of vocabulary.yesNo ? [YES] : [0, 1]) {
    if (high[1 - at]! <= low[at]! && low[1 - at]! < 0.5 && (vocabulary.yesNo || low[at]! >= 0.5))
      return at;
  }
  // With yes alone, the two readings are one.
  if (vocabulary.yesNo && low[NO] === Infinity) return YES;
  throw unsettled("neither");
}
