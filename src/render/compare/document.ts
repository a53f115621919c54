import type { Comparison } from "../../analysis/compare/types.js";
import type { Block, Document } from "../document.js";
import { listOf, shorten } from "../format.js";
import { labelSourceNotes } from "../label-sources.js";
import { figureTables } from "./figures.js";
import { answerOf, candidatesOf, nextStepOf } from "./headline.js";
import { limitNotes, MOST, readingSection } from "./parts.js";
import { planTables } from "./plan.js";
import { checkSection } from "./section.js";
import { namesOf } from "./words.js";

const GRAVITY = { keep: 0, inconclusive: 1, switch: 2 };

export function compareDocument(comparison: Comparison): Document {
  const candidates = candidatesOf(comparison.checks);
  // Several candidates stay side by side under their check.
  const checks =
    candidates.length > 1 && comparison.checks.length <= MOST.summaryRows
      ? comparison.checks
      : comparison.checks.toSorted((a, b) => GRAVITY[a.verdict] - GRAVITY[b.verdict]);
  const [first] = checks;
  const names = listOf(
    candidates.map(([own]) => shorten(own!.candidate.name)),
    3,
    "or",
  );
  const figures =
    checks.length === 1 && first!.evidence ? figureTables(first!.evidence, namesOf(first!)) : [];
  const labelled = checks.filter(({ items }) => items.labelled > 0);
  return {
    title: `Switching from ${shorten(first!.baseline.name)} to ${names}`,
    answer: answerOf(checks),
    nextStep: nextStepOf(checks),
    blocks: [
      ...planTables(checks),
      ...limitNotes(checks.length),
      ...figures.map((table): Block => ({ ...table, only: "summary" })),
      ...labelSourceNotes(labelled.flatMap(({ evidence }) => evidence?.labelSources ?? [])),
      ...checks.slice(0, MOST.sections).map(checkSection),
      readingSection(comparison),
    ],
  };
}
