import type { Group, GroupKey } from "../../model/dataset.js";
import { InputError, quote, quoteList } from "../../model/errors.js";
import type { Source } from "../../read/input.js";
import { groupBy } from "./groups.js";

/** Whose answers a group holds. */
export interface Identity extends Pick<GroupKey, "grader" | "version" | "rubric"> {
  /** No longer than it takes to tell this from the others in the result. */
  name: string;
}

/** `jev 1.13.0`. A version says more than the name of the file that it came in. */
export function fullName({ key: { grader, version }, graderNamed }: Group): string {
  if (version === null) return grader;
  return graderNamed ? `${grader} ${version}` : version;
}

/** Whether a name that the user gave picks out this group. */
export function goesBy(group: Group, name: string): boolean {
  const { grader, version, rubric } = group.key;
  // `vendor/model` also goes by `model`.
  const ends = [grader, version].map((full) => full?.split(/[/|]/).at(-1));
  return [grader, version, rubric, fullName(group), `${grader}@${version}`, ...ends].includes(name);
}

/** Tells apart groups of one check by grader and version, then by rubric, then by input. */
export function identify(groups: readonly Group[], sources: readonly Source[]): Identity[] {
  const paths = sources.map((source, at) =>
    typeof source === "string" ? source : `input ${at + 1}`,
  );
  const files = paths.map((path) => path.replace(/^.*[/\\]/, ""));
  const inputs = new Set(files).size === files.length ? files : paths;
  const rubrics = groupBy(groups, fullName);
  const named = groups.map((group) => {
    const { rubric } = group.key;
    const edited = rubrics.get(fullName(group))!.some(({ key }) => key.rubric !== rubric);
    return edited ? `${fullName(group)}, rubric ${rubric ?? "unnamed"}` : fullName(group);
  });
  return groups.map(({ key: { grader, version, rubric }, inputs: [input] }, at) => {
    const name = named[at]!;
    const isShared = named.indexOf(name) !== named.lastIndexOf(name);
    return { name: isShared ? `${name} (${inputs[input!]})` : name, grader, version, rubric };
  });
}

export function unknownName(flag: string, name: string, groups: readonly Group[]): InputError {
  const known = [...new Set(groups.map(fullName))];
  return new InputError(
    `${flag} is ${quote(name)}, but no grader, version or rubric has that name.`,
    `Name one of ${quoteList(known)}.`,
  );
}
