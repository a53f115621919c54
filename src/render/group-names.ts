import type { GroupKey } from "../model/dataset.js";
import { graderName, shorten, sliceName } from "./format.js";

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

/** Names each group by its check, with its qualifier in brackets. */
export function groupNamer(groups: readonly GroupKey[]): (group: GroupKey) => string {
  const qualifierOf = groupQualifier(groups);
  return (group) => {
    const qualifier = qualifierOf(group);
    return qualifier === "" ? shorten(group.check) : `${shorten(group.check)} (${qualifier})`;
  };
}
