import { InputError, quote } from "../model/errors.js";
import { readOptions } from "../model/options/read.js";
import { checkSettings } from "../model/options/resolve.js";
import { checkNames, fingerprint, isDeterministic, rubricOf } from "../model/suite.js";
import type { Check } from "./grader.js";

/** The checks that a grader answers. One without a question is refused, never left out. */
export function judgedChecks(options: object): Check[] {
  const judged = checkNames(options).filter((name) => !isDeterministic(options, name));
  if (judged.length === 0) {
    const remedy =
      "Write them under `checks` in calibrant.yaml; `calibrant init` writes a starter.";
    throw new InputError("The suite has no checks for a grader.", remedy);
  }
  return judged.map((name) => {
    const rubric = rubricOf(options, name);
    if (rubric === null) {
      const remedy = "Write its `question`, or `type: deterministic` if a program decides it.";
      throw new InputError(`Check ${quote(name)} has no question.`, remedy);
    }
    const pass = readOptions.pass.parse(checkSettings(options, name).pass) ?? null;
    return { name, rubric, fingerprint: fingerprint(rubric), pass };
  });
}
