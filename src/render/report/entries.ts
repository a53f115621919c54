import type { GroupReport } from "../../analysis/report/types.js";
import { graderName, shorten } from "../format.js";
import { groupNamer, groupQualifier } from "../group-names.js";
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
  const [qualifierOf, nameOf] = [groupQualifier(groups), groupNamer(groups)];
  return groups.toSorted(worstFirst).map((group, index) => ({
    group,
    id: `group-${index + 1}`,
    check: shorten(group.check),
    qualifier: qualifierOf(group),
    name: nameOf(group),
  }));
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
