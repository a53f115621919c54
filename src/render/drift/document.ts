import type { CheckDrift, Drift } from "../../analysis/drift/types.js";
import { groupBy } from "../../analysis/pairing/groups.js";
import { sectionId } from "../cells.js";
import { type Block, type Document, spansOf } from "../document.js";
import { count, listOf, plural, shorten } from "../format.js";
import { checkName } from "../group-names.js";
import { inputPointer, inputSection } from "../input-section.js";
import { labelSourceNotes } from "../label-sources.js";
import { limitNotes, MOST_ROWS } from "../limits.js";
import { answerOf, nextStepOf, promiseInWords } from "./headline.js";
import { nameOf, overview, type Result, type Setting } from "./overview.js";
import { findingText, resultBlocks } from "./section.js";
import { hasBrokenLine, isWelcome, statusBadge } from "./words.js";

const MOST_SECTIONS = 60;
const GRAVITY = { drifted: 0, improved: 2, steady: 3, "not-compared": 4 };

export function driftDocument(drift: Drift): Document {
  const gravity = (check: CheckDrift) =>
    GRAVITY[check.status] + Number(isWelcome(check)) - Number(hasBrokenLine(check)) / 2;
  const checks = drift.checks.toSorted((a, b) => gravity(a) - gravity(b));
  const compared = checks.filter(({ status }) => status !== "not-compared");
  const results = [...compared.slice(0, MOST_ROWS.page), ...drift.overall];
  const graders = [
    ...new Set((compared.length > 0 ? compared : checks).map(({ grader }) => shorten(grader))),
  ];
  const setting = { overTime: drift.window !== null, severalGraders: graders.length > 1 };
  const hasSection = (result: Result, at: number) => at < MOST_SECTIONS || !("check" in result);
  const brief = [...compared.slice(0, MOST_ROWS.summary), ...drift.overall];
  const tables: Block[] = [
    { ...overview(results, setting, hasSection), only: "page" },
    { ...overview(brief, setting, () => false), only: "summary" },
  ];
  return {
    title: `Drift report: ${listOf(graders, 3)}${drift.window ? `, by ${drift.window}` : ""}`,
    answer: answerOf(drift, checks),
    nextStep: nextStepOf(drift, checks),
    blocks: [
      ...(results.length === 0 ? [] : tables),
      ...remarks(checks),
      { type: "paragraph", muted: true, text: promiseInWords(drift) },
      ...limitNotes(compared.length, "result", { sections: MOST_SECTIONS }),
      ...labelSourceNotes(compared.flatMap(({ labelSources }) => labelSources)),
      ...inputPointer(drift),
      ...results.flatMap((result, at) =>
        hasSection(result, at) ? [section(result, at, setting)] : [],
      ),
      inputSection(drift),
    ],
  };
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

function section(result: Result, at: number, setting: Setting): Block {
  const { periods } = result;
  const latest = periods.at(-1);
  const size = latest
    ? ` ${plural(periods.length, setting.overTime ? "window" : "version")}; the latest has ${plural(latest.items, "item")}, ${count(latest.labelled)} labelled`
    : "";
  return {
    type: "section",
    only: "page",
    id: sectionId(at),
    title: nameOf(result, setting),
    subtitle: [statusBadge(result), size],
    blocks: resultBlocks(result, setting.overTime),
  };
}
