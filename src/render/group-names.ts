import type { GroupKey } from "../model/dataset.js";
import { DEFAULT_CHECK } from "../read/fields/names.js";
import { graderName, shorten } from "./format.js";

/** Gives what tells a group from the others of its check; empty if nothing has to. */
export function groupQualifier(groups: readonly GroupKey[]): (group: GroupKey) => string {
  const severalGraders = new Set(groups.map(graderName)).size > 1;
  const rubricOf = new Map(groups.map(({ check, rubric }) => [check, rubric]));
  const severalRubrics = groups.some(({ check, rubric }) => rubric !== rubricOf.get(check));
  return (group) =>
    [
      ...(severalGraders ? [graderName(group)] : []),
      ...(severalRubrics && group.rubric !== null ? [`rubric ${shorten(group.rubric)}`] : []),
      ...(group.slice === null ? [] : [sliceName(group.slice)]),
    ].join(", ");
}

/** Names each group by its check and its qualifier. */
export function groupNamer(groups: readonly GroupKey[]): (group: GroupKey) => string {
  const qualifierOf = groupQualifier(groups);
  return (group) => qualified(group.check, qualifierOf(group));
}

/** `scope`, or `scope (region=EU)`. */
export function checkName({ check, slice }: { check: string; slice?: GroupKey["slice"] }): string {
  return qualified(check, slice ? sliceName(slice) : "");
}

function qualified(check: string, qualifier: string): string {
  if (check === DEFAULT_CHECK) return qualifier || "Unnamed check";
  return qualifier === "" ? shorten(check) : `${shorten(check)} (${qualifier})`;
}

/** `region=EU, tier=free`. */
function sliceName(slice: Record<string, string>): string {
  return Object.entries(slice)
    .map(([column, value]) => `${shorten(column)}=${shorten(value)}`)
    .join(", ");
}
