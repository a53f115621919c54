import type { GroupReport } from "../../analysis/report/types.js";
import { DEFAULT_CHECK } from "../../read/fields/names.js";
import { sectionId } from "../cells.js";
import { graderName } from "../format.js";
import { checkName, groupNamer, groupQualifier } from "../group-names.js";
import { isMiscalibrated } from "./verdict.js";

/** A group as the report lists it. */
export interface Entry {
  group: GroupReport;
  /** Of its section. */
  id: string;
  /** An unnamed check goes by its qualifier, if it has one. */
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
    id: sectionId(index),
    ...(group.check === DEFAULT_CHECK
      ? { check: nameOf(group), qualifier: "" }
      : { check: checkName({ check: group.check }), qualifier: qualifierOf(group) }),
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
