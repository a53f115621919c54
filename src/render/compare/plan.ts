import type { CheckComparison } from "../../analysis/compare/types.js";
import type { Contrast } from "../../analysis/pairing/forecasts.js";
import { bandInWords } from "../band/words.js";
import { sectionLink } from "../cells.js";
import type { Block, Cell, Column } from "../document.js";
import {
  count,
  dollars,
  inPoints,
  NO_VALUE,
  percent,
  plural,
  points,
  rangeOf,
  shorten,
} from "../format.js";
import { checkName } from "../group-names.js";
import { MOST_ROWS } from "../limits.js";
import { candidatesOf } from "./headline.js";
import { groundsInBrief, namesOf, verdictBadge } from "./words.js";

/** The migration plan: one row for each check and candidate. */
export function planTables(checks: readonly CheckComparison[], sections: number): Block[] {
  const several = candidatesOf(checks).length > 1;
  const priced = checks.some(
    ({ evidence }) => typeof evidence?.candidate.cost.usdPerThousand === "number",
  );
  const hasMissed = checks.some(({ evidence }) => evidence?.bounds.missed);
  const columns: Column[] = [
    { label: "Check" },
    { label: "Verdict" },
    { label: "Agreement", numeric: true },
    ...(hasMissed ? [{ label: "Bad missed", numeric: true }] : []),
    { label: "Band after a switch" },
    ...(priced ? [{ label: "Cost per 1,000", numeric: true, only: "page" as const }] : []),
  ];
  const rowOf =
    (page: boolean) =>
    (result: CheckComparison, index: number): Cell[] => {
      const { evidence, items } = result;
      const name = checkName(result);
      const who = several ? [shorten(result.candidate.name)] : [];
      const size = page ? [`${count(items.labelled)} labelled`] : [];
      const contrast = (figure: Contrast | undefined) => contrastCell(figure, page);
      return [
        {
          text: sectionLink(name, index, sections),
          detail: [...who, ...size].join(", "),
        },
        { text: verdictBadge(result), detail: groundsInBrief(result) },
        contrast(evidence?.metrics.agreement),
        ...(hasMissed ? [contrast(evidence?.metrics.missed)] : []),
        bandAfter(result, page),
        ...(priced ? [costCell(result)] : []),
      ];
    };
  const [old, next] = namesOf(checks[0]!);
  const arrow = `Figures run from ${old} to ${several ? "the candidate" : next}, on the same items.`;
  return [
    {
      type: "table",
      only: "page",
      columns,
      rows: checks.slice(0, MOST_ROWS.page).map(rowOf(true)),
    },
    {
      type: "table",
      only: "summary",
      columns,
      rows: checks.slice(0, MOST_ROWS.summary).map(rowOf(false)),
    },
    { type: "paragraph", muted: true, text: `${arrow} ${ruleInWords(checks, hasMissed)}` },
    ...unpairedNote(checks),
  ];
}

function contrastCell(figure: Contrast | undefined, withRange: boolean): Cell {
  const { baseline, candidate, difference } = figure ?? {};
  if (!baseline || !candidate || !difference) return NO_VALUE;
  if (baseline.value === null || candidate.value === null || difference.value === null)
    return NO_VALUE;
  const text = `${percent(baseline.value)} → ${percent(candidate.value)}`;
  return withRange ? { text, detail: `${rangeOf(difference, points)} points` } : text;
}

function bandAfter({ verdict, evidence }: CheckComparison, page: boolean): Cell {
  if (verdict === "keep" || !evidence || evidence.candidate.band.reason !== null) return NO_VALUE;
  const { baseline, candidate } = evidence;
  const alone = `Decides ${percent(candidate.decidedAlone)} alone${page ? ` (now ${percent(baseline.decidedAlone)})` : ""}`;
  return { text: bandInWords(candidate.band), detail: alone };
}

function costCell({ evidence }: CheckComparison): Cell {
  const [before, after] = [evidence?.baseline, evidence?.candidate].map(
    (side) => side?.cost.usdPerThousand,
  );
  return typeof before === "number" && typeof after === "number"
    ? `${dollars(before)} → ${dollars(after)}`
    : NO_VALUE;
}

function ruleInWords(checks: readonly CheckComparison[], hasMissed: boolean): string {
  const { agreement, missed } = checks[0]!.margins;
  if (checks.some(({ margins }) => margins.agreement !== agreement || margins.missed !== missed)) {
    return "A switch must be shown, at 95% confidence, to stay within each check's margins.";
  }
  const misses = hasMissed ? `, and to miss at most ${inPoints(missed)} more of the bad items` : "";
  return `A switch must be shown, at 95% confidence, to lose at most ${inPoints(agreement)} of agreement with the labels${misses}.`;
}

function unpairedNote(checks: readonly CheckComparison[]): Block[] {
  const uneven = checks.filter(
    ({ items }) => items.paired > 0 && items.onlyBaseline + items.onlyCandidate > 0,
  );
  if (uneven.length === 0) return [];
  const items = uneven
    .slice(0, 5)
    .map((result) => `${checkName(result)}: ${unpairedInWords(result)}`);
  if (uneven.length > items.length)
    items.push(`So have ${plural(uneven.length - items.length, "other check")}.`);
  return [
    { type: "paragraph", text: { strong: "Some items are unpaired, and in no figure." } },
    { type: "list", items },
  ];
}

function unpairedInWords(result: CheckComparison): string {
  const { paired, onlyBaseline, onlyCandidate } = result.items;
  const [old, next] = namesOf(result);
  return `${count(paired)} paired, ${count(onlyBaseline)} answered only by ${old}, and ${count(onlyCandidate)} only by ${next}.`;
}
