import type { Group } from "../../model/dataset.js";
import { InputError, quote, quoteList } from "../../model/errors.js";

/** A band holds for one grader, version and rubric, and only the user knows which will run. */
export function requireOnePerCheck(groups: readonly Group[]): void {
  // Groups come in order of check.
  const repeated = groups.find(({ key }, index) => key.check === groups[index - 1]?.key.check);
  if (repeated === undefined) return;
  const { check } = repeated.key;
  const rivals = groups.filter(({ key }) => key.check === check);
  for (const field of ["grader", "version", "rubric"] as const) {
    const values = [...new Set(rivals.map(({ key }) => key[field] ?? ""))];
    if (values.length === 1) continue;
    const problem = `Check ${quote(check)} has answers from ${values.length} ${field}s, ${quoteList(values)}, and a policy pins one.`;
    if (field === "grader" && rivals.some((group) => !group.graderNamed)) {
      const remedy =
        "A file that names no grader counts as its own. If they are one grader, name it with --set grader=NAME.";
      throw new InputError(problem, remedy);
    }
    const example = `${field}=${values.at(-1)}`;
    const typed = /^[\w.=/:@+-]+$/.test(example) ? example : JSON.stringify(example);
    throw new InputError(problem, `Say which, as in --where ${typed}`);
  }
}
