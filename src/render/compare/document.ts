import type { Comparison } from "../../analysis/compare/types.js";
import type { Block, Document } from "../document.js";
import { listOf, shorten } from "../format.js";
import { inputPointer, inputSection } from "../input-section.js";
import { labelSourceNotes } from "../label-sources.js";
import { limitNotes, MOST_ROWS, mostSections } from "../limits.js";
import { figureTables } from "./figures.js";
import { answerOf, candidatesOf, nextStepOf } from "./headline.js";
import { planTables } from "./plan.js";
import { checkSection } from "./section.js";
import { namesOf } from "./words.js";

const MOST_SECTIONS = 60;
const GRAVITY = { keep: 0, inconclusive: 1, switch: 2 };

export function compareDocument(comparison: Comparison): Document {
  const candidates = candidatesOf(comparison.checks);
  // Several candidates stay side by side under their check.
  const checks =
    candidates.length > 1 && comparison.checks.length <= MOST_ROWS.summary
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
  const curves = checks.flatMap(({ evidence }) => [
    evidence?.baseline.curve ?? [],
    evidence?.candidate.curve ?? [],
  ]);
  const sections = mostSections(MOST_SECTIONS, curves.flat());
  return {
    title: `Switching from ${shorten(first!.baseline.name)} to ${names}`,
    answer: answerOf(checks),
    nextStep: nextStepOf(checks),
    blocks: [
      ...planTables(checks, sections),
      ...limitNotes(checks.length, "result", { sections }),
      ...figures.map((table): Block => ({ ...table, only: "summary" })),
      ...labelSourceNotes(labelled.flatMap(({ evidence }) => evidence?.labelSources ?? [])),
      ...inputPointer(comparison),
      ...checks.slice(0, sections).map(checkSection),
      inputSection(comparison),
    ],
  };
}
