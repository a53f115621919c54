import type { GroupReport } from "../../analysis/report/types.js";
import { graderName, shorten, sliceName } from "../format.js";
import { isMiscalibrated } from "./verdict.js";

/** A group as the report lists it. */
export interface Entry {
  group: GroupReport;
  /** Of its section. */
  id: string;
  check: string;
  /** What tells it from other groups of the same check; empty if nothing has to. */
  qualifier: string;
  name: string;
}

/** Worst first. */
export function entriesOf(groups: readonly GroupReport[]): Entry[] {
  const severalGraders = gradersOf(groups).length > 1;
  const rubricOf = new Map(groups.map(({ check, rubric }) => [check, rubric]));
  const severalRubrics = groups.some(({ check, rubric }) => rubric !== rubricOf.get(check));
  return groups.toSorted(worstFirst).map((group, index) => {
    const check = shorten(group.check);
    const qualifier = [
      ...(severalGraders ? [graderName(group)] : []),
      ...(severalRubrics && group.rubric !== null ? [`rubric ${shorten(group.rubric)}`] : []),
      ...(group.slice === null ? [] : [sliceName(group.slice)]),
    ].join(", ");
    const name = qualifier === "" ? check : `${check} (${qualifier})`;
    return { group, id: `group-${index + 1}`, check, qualifier, name };
  });
}

export function gradersOf(groups: readonly GroupReport[]): string[] {
  return [...new Set(groups.map(graderName))];
}

/** What to call a row of the table: a check, unless some check has several. */
export function unitOf(groups: readonly GroupReport[]): "check" | "group" {
  return new Set(groups.map(({ check }) => check)).size === groups.length ? "check" : "group";
}

function worstFirst(a: GroupReport, b: GroupReport): number {
  return (
    doubt(b) - doubt(a) ||
    b.band.shares.reviewed - a.band.shares.reviewed ||
    (a.metrics.agreement.value ?? 0) - (b.metrics.agreement.value ?? 0)
  );
}

function doubt(group: GroupReport): number {
  if (isMiscalibrated(group)) return 2;
  return group.verdict === "calibrated" ? 0 : 1;
}
