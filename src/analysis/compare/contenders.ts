import type { Group } from "../../model/dataset.js";
import { InputError, quote, quoteList } from "../../model/errors.js";
import { byCheck, groupBy } from "../pairing/groups.js";
import { fullName, goesBy, unknownName } from "../pairing/names.js";

/** One check's baseline, and its candidates. */
export interface Contest {
  baseline: Group;
  candidates: Group[];
  /** For each candidate that does not answer this check, one of its other groups. */
  absent: Group[];
}

interface Named {
  baseline: string | undefined;
  candidate: string[];
}

/** Who is compared with whom: the first input against the rest, unless names say otherwise. */
export function contestsOf(groups: Group[], named: Named, inputs: number): Contest[] {
  const baselines = new Set(chooseBaselines(groups, named, inputs));
  const rest = groups.filter((group) => !baselines.has(group));
  const fields = chooseCandidates(rest, named, inputs);
  if (fields.length === 0) {
    throw new InputError(
      `All the answers come from ${quoteList([...new Set(groups.map(fullName))])}, so there is nothing to compare.`,
      "Give the old grader's file and then the new one's.",
    );
  }
  const members = fields.map((field) => new Set(field));
  const contests = byCheck(groups).flatMap((ofCheck): Contest[] => {
    const [baseline, ...others] = ofCheck.filter((group) => baselines.has(group));
    if (baseline === undefined) return [];
    if (others.length > 0) throw severalBaselines([baseline, ...others]);
    const entered = members.map((field) => ofCheck.filter((group) => field.has(group)));
    const absent = fields.filter((_, at) => entered[at]!.length === 0).map(([first]) => first!);
    return [{ baseline, candidates: [...new Set(entered.flat())], absent }];
  });
  if (contests.some(({ candidates }) => candidates.length > 0)) return contests;
  const checksOf = (some: Iterable<Group>) =>
    quoteList([...new Set([...some].map(({ key }) => key.check))]);
  throw new InputError(
    `The graders have no check in common: one answers ${checksOf(baselines)}, and the other ${checksOf(fields.flat())}.`,
    "Give the checks the same names, for example with --set check=NAME.",
  );
}

function chooseBaselines(groups: Group[], { baseline }: Named, inputs: number): Group[] {
  if (baseline !== undefined) {
    const named = groups.filter((group) => goesBy(group, baseline));
    if (named.length === 0) throw unknownName("--baseline", baseline, groups);
    return named.filter(({ inputs: [input] }) => inputs === 1 || input === firstInput(named));
  }
  if (inputs > 1) return groups.filter(({ inputs: [input] }) => input === 0);
  const names = [...new Set(groups.map(fullName))];
  if (names.length === 1) return groups;
  throw new InputError(
    `The input holds answers from ${quoteList(names)}.`,
    `Say which is the old grader, as in --baseline ${shellWord(names[0]!)}, or give two files: the old and then the new.`,
  );
}

function shellWord(name: string): string {
  return /^[\w@./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
}

function firstInput(groups: readonly Group[]): number {
  return groups.reduce((first, { inputs: [input] }) => Math.min(first, input!), Infinity);
}

/** Each candidate's groups. A file is one candidate, even if it has a grader for each check. */
function chooseCandidates(
  rest: Group[],
  { baseline, candidate }: Named,
  inputs: number,
): Group[][] {
  if (candidate.length === 0) {
    const byInput = inputs > 1 && baseline === undefined;
    const keyOf = (group: Group) => `${group.inputs[0]} ${byInput ? "" : fullName(group)}`;
    return [...groupBy(rest, keyOf).values()].sort(([a], [b]) => a!.inputs[0]! - b!.inputs[0]!);
  }
  return candidate.map((name) => {
    const named = rest.filter((group) => goesBy(group, name));
    if (named.length === 0) throw unknownName("--candidate", name, rest);
    return named;
  });
}

function severalBaselines(groups: readonly Group[]): InputError {
  const names = [...new Set(groups.map(fullName))];
  const which = names.length > 1 ? names : groups.map(({ key }) => key.rubric);
  return new InputError(
    `Check ${quote(groups[0]!.key.check)} has more than one baseline: ${quoteList(which)}.`,
    "Name one with --baseline.",
  );
}
