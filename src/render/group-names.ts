import type { GroupKey } from "../model/dataset.js";
import { graderName, shorten, sliceName } from "./format.js";

/** Names each group by its check, and by whatever else tells it from the others. */
export function groupNamer(groups: readonly GroupKey[]): (group: GroupKey) => string {
  const severalGraders = new Set(groups.map(graderName)).size > 1;
  const rubricOf = new Map(groups.map(({ check, rubric }) => [check, rubric]));
  const severalRubrics = groups.some(({ check, rubric }) => rubric !== rubricOf.get(check));
  return (group) => {
    const qualifiers = [
      ...(severalGraders ? [graderName(group)] : []),
      ...(severalRubrics && group.rubric !== null ? [`rubric ${shorten(group.rubric)}`] : []),
      ...(group.slice === null ? [] : [sliceName(group.slice)]),
    ];
    return shorten(group.check) + (qualifiers.length === 0 ? "" : ` (${qualifiers.join(", ")})`);
  };
}
