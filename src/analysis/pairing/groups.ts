import type { Dataset, Group } from "../../model/dataset.js";
import { isDeterministic } from "../../model/suite.js";

/** Each check's groups, slice by slice, in the dataset's order. */
export function byCheck(groups: readonly Group[]): Group[][] {
  return [...groupBy(groups, ({ key }) => JSON.stringify([key.check, key.slice])).values()];
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Member, Key>(
  members: readonly Member[],
  keyOf: (member: Member) => Key,
): Map<Key, Member[]> {
  const groups = new Map<Key, Member[]>();
  for (const member of members) {
    const key = keyOf(member);
    if (groups.has(key)) groups.get(key)!.push(member);
    else groups.set(key, [member]);
  }
  return groups;
}

/** Those that a grader answered: a program's pass or fail has nothing to calibrate. */
export function gradedGroups({ groups }: Dataset, options: object): Group[] {
  return groups.filter(({ key }) => !isDeterministic(options, key.check));
}
