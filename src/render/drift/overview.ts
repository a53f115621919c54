import type { CheckDrift, GraderDrift } from "../../analysis/drift/types.js";
import { sectionId } from "../cells.js";
import type { Block, Cell } from "../document.js";
import { capitalise, NO_VALUE, shorten } from "../format.js";
import { checkName } from "../group-names.js";
import { bandInWords } from "../band/words.js";
import {
  CAUSES,
  changeInWords,
  formatsOf,
  hasBrokenLine,
  leadingChange,
  MEASURE_NAMES,
  openFall,
  statusBadge,
  whenInWords,
} from "./words.js";

export type Result = GraderDrift | CheckDrift;

/** What the whole page shows, which changes how each result is told. */
export interface Setting {
  overTime: boolean;
  severalGraders: boolean;
}

export function nameOf(result: Result, { severalGraders }: Setting): string {
  const name = "check" in result ? checkName(result) : "All checks together";
  return severalGraders ? `${name} (${shorten(result.grader)})` : name;
}

export function overview(
  results: readonly Result[],
  setting: Setting,
  isLinked: (result: Result, at: number) => boolean,
): Block {
  const hasPolicy = results.some((result) => "policy" in result && result.policy);
  const rows = results.map((result, at): Cell[] => {
    const name = nameOf(result, setting);
    return [
      isLinked(result, at) ? { link: name, to: sectionId(at) } : name,
      { text: statusBadge(result), detail: result.cause ? CAUSES[result.cause].brief : "" },
      changeCell(result, setting.overTime),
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
      text: "No clear change",
      detail: `${MEASURE_NAMES[measure]}: between ${ends.join(" and ")}`,
    };
  }
  const [before, after] = [first, last].map((figures) =>
    formatsOf(measure).figure(figures[measure]!.value),
  );
  return {
    text: openFall(result) ? "A fall is not ruled out" : "No clear change",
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
