import type { CheckDrift, Drift, GraderDrift } from "../../analysis/drift/types.js";
import { groupBy } from "../../analysis/pairing/names.js";
import { checkName, limitNotes, MOST, readingSection } from "../compare/parts.js";
import { type Block, type Cell, type Document, spansOf } from "../document.js";
import { capitalise, count, listOf, NO_VALUE, plural, shorten } from "../format.js";
import { labelSourceNotes } from "../label-sources.js";
import { answerOf, nextStepOf, promiseInWords } from "./headline.js";
import { findingText, resultBlocks } from "./section.js";
import { bandInWords } from "../band/words.js";
import {
  CAUSES,
  changeInWords,
  formatsOf,
  hasBrokenLine,
  isWelcome,
  leadingChange,
  MEASURE_NAMES,
  openFall,
  statusBadge,
  whenInWords,
} from "./words.js";

type Result = GraderDrift | CheckDrift;

const GRAVITY = { drifted: 0, improved: 2, steady: 3, "not-compared": 4 };

export function driftDocument(drift: Drift): Document {
  const gravity = (check: CheckDrift) =>
    GRAVITY[check.status] + Number(isWelcome(check)) - Number(hasBrokenLine(check)) / 2;
  const checks = drift.checks.toSorted((a, b) => gravity(a) - gravity(b));
  const compared = checks.filter(({ status }) => status !== "not-compared");
  const results = [...compared.slice(0, MOST.pageRows), ...drift.overall];
  const graders = [
    ...new Set((compared.length > 0 ? compared : checks).map(({ grader }) => shorten(grader))),
  ];
  const view = { overTime: drift.window !== null, severalGraders: graders.length > 1 };
  const hasSection = (result: Result, at: number) => at < MOST.sections || !("check" in result);
  const brief = [...compared.slice(0, MOST.summaryRows), ...drift.overall];
  const tables: Block[] = [
    { ...overview(results, view, hasSection), only: "page" },
    { ...overview(brief, view, () => false), only: "summary" },
  ];
  return {
    title: `Drift report: ${listOf(graders, 3)}${drift.window ? `, by ${drift.window}` : ""}`,
    answer: answerOf(drift, checks),
    nextStep: nextStepOf(drift, checks),
    blocks: [
      ...(results.length === 0 ? [] : tables),
      ...remarks(checks),
      { type: "paragraph", muted: true, text: promiseInWords(drift) },
      ...limitNotes(compared.length),
      ...labelSourceNotes(compared.flatMap(({ labelSources }) => labelSources)),
      ...results.flatMap((result, at) =>
        hasSection(result, at) ? [section(result, at, view)] : [],
      ),
      readingSection(drift),
    ],
  };
}

interface View {
  overTime: boolean;
  severalGraders: boolean;
}

function nameOf(result: Result, { severalGraders }: View): string {
  const name = "check" in result ? checkName(result) : "All checks together";
  return severalGraders ? `${name} (${shorten(result.grader)})` : name;
}

function overview(
  results: readonly Result[],
  view: View,
  isLinked: (result: Result, at: number) => boolean,
): Block {
  const hasPolicy = results.some((result) => "policy" in result && result.policy);
  const rows = results.map((result, at): Cell[] => {
    const name = nameOf(result, view);
    return [
      isLinked(result, at) ? { link: name, to: `check-${at + 1}` } : name,
      { text: statusBadge(result), detail: result.cause ? CAUSES[result.cause].brief : "" },
      changeCell(result, view.overTime),
      ...(hasPolicy ? [policyCell(result)] : []),
    ];
  });
  const labels = ["Check", "Result", "What changed", ...(hasPolicy ? ["Policy"] : [])];
  return { type: "table", columns: labels.map((label) => ({ label })), rows };
}

function changeCell(result: Result, overTime: boolean): Cell {
  if ("findings" in result && result.findings.some(({ alarm }) => alarm))
    return "Its answers have stopped";
  const change = leadingChange(result);
  if (change)
    return {
      text: capitalise(changeInWords(change, overTime)),
      detail: whenInWords(result, change, overTime),
    };
  const [first, last] = [result.periods[0]?.figures ?? {}, result.periods.at(-1)?.figures ?? {}];
  const measure = (["agreement", "passed", "score"] as const).find(
    (name) => first[name] && last[name],
  );
  if (measure === undefined || first === last) return NO_VALUE;
  if (overTime) {
    const values = result.periods.flatMap(({ figures }) => figures[measure]?.value ?? []);
    const ends = [Math.min(...values), Math.max(...values)].map(formatsOf(measure).figure);
    return {
      text: "Nothing shown",
      detail: `${MEASURE_NAMES[measure]}: between ${ends.join(" and ")}`,
    };
  }
  const [before, after] = [first, last].map((figures) =>
    formatsOf(measure).figure(figures[measure]!.value),
  );
  return {
    text: openFall(result) ? "A fall is not ruled out" : "Nothing shown",
    detail: `${MEASURE_NAMES[measure]}: ${before} → ${after}`,
  };
}

function policyCell(result: Result): Cell {
  const policy = "policy" in result ? result.policy : null;
  if (!policy || policy.lines.length === 0) return NO_VALUE;
  const words = { holds: "holds", broken: "broken", "cannot-tell": "cannot tell" };
  const text = capitalise(
    policy.lines.map(({ side, verdict }) => `${side} line: ${words[verdict]}`).join("; "),
  );
  const redrawn = policy.band && hasBrokenLine(result as CheckDrift);
  return redrawn
    ? { text, detail: `Use instead: ${bandInWords(policy.band!).toLowerCase()}` }
    : text;
}

const MOST_REMARKS = 8;

/** Checks with the same finding share a line. */
function remarks(checks: readonly CheckDrift[]): Block[] {
  const compared = checks.filter(({ status }) => status !== "not-compared");
  const found = compared.flatMap((check) => check.findings.map((finding) => ({ check, finding })));
  const items = [...groupBy(found, ({ finding }) => finding.message).values()]
    .slice(0, MOST_REMARKS)
    .map((same) => {
      const names =
        same.length === compared.length
          ? []
          : [
              {
                strong: `${listOf(
                  same.map(({ check }) => checkName(check)),
                  3,
                )}: `,
              },
            ];
      return [...names, ...spansOf(findingText(same[0]!.finding))];
    });
  const idle = groupBy(
    checks.filter(({ status }) => status === "not-compared"),
    ({ grader }) => grader,
  );
  for (const [grader, own] of [...idle].slice(0, MOST_REMARKS)) {
    items.push([
      `There is nothing to compare ${shorten(grader)} with on ${listOf(own.map(checkName), 3)}.`,
    ]);
  }
  return items.length > 0 ? [{ type: "list", items }] : [];
}

function section(result: Result, at: number, view: View): Block {
  const { periods } = result;
  const latest = periods.at(-1);
  const size = latest
    ? ` ${plural(periods.length, view.overTime ? "window" : "version")}; the latest has ${plural(latest.items, "item")}, ${count(latest.labelled)} labelled`
    : "";
  return {
    type: "section",
    only: "page",
    id: `check-${at + 1}`,
    title: nameOf(result, view),
    subtitle: [statusBadge(result), size],
    blocks: resultBlocks(result, view.overTime),
  };
}
