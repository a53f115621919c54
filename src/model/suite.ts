import { digestOf } from "./digest.js";
import { InputError, quote } from "./errors.js";
import { names, oneOf } from "./options/option.js";
import { checkSettings, type PerCheck } from "./options/resolve.js";

/** What a grader is asked for one check. */
export interface Rubric {
  type: "noul" | "score" | "choice";
  question: string;
  /** No and yes; the levels, lowest first; or the options, in the order written. */
  classes: RubricClass[];
}

export interface RubricClass {
  name: string;
  description: string | null;
}

/** The keys under a check's name that make up its rubric. */
export interface RubricSettings {
  /** Without it, `levels` make a score, `options` a choice, and neither a noul. */
  type?: Rubric["type"] | "deterministic" | undefined;
  question?: string | undefined;
  levels?: string | readonly (string | number)[] | undefined;
  options?: string | readonly (string | number)[] | undefined;
  /** Descriptions by level or option, or under `yes` and `no`. */
  criteria?: Record<string, string | null> | undefined;
}

const TYPES = oneOf(["noul", "score", "choice", "deterministic"], "");
const NAMES = names("", "");
const CLASS_LISTS = {
  score: { key: "levels", most: 10 },
  choice: { key: "options", most: 255 },
} as const;
const YES_NO = new Map([
  ["true", "yes"],
  ["false", "no"],
]);

/** The names under `checks`, in the order written. */
export function checkNames(options: object): string[] {
  return Object.keys((options as PerCheck<object>).checks ?? {});
}

/** Whether a program, not a grader, decides this check. */
export function isDeterministic(options: object, check: string): boolean {
  return typeOf(checkSettings(options, check), check) === "deterministic";
}

/** A check's rubric. Null if the check is deterministic, or no question is written for it. */
export function rubricOf(options: object, check: string): Rubric | null {
  const settings = checkSettings(options, check);
  const type = typeOf(settings, check);
  const { question } = settings;
  if (type === "deterministic" || question === undefined) return null;
  if (typeof question !== "string" || question.trim() === "")
    throw invalid(check, `has the question ${quote(question)}.`, "Write it as text.");
  const classes = type === "noul" ? ["no", "yes"] : classNames(settings, type, check);
  const descriptions = descriptionsOf(settings.criteria, type, classes, check);
  return {
    type,
    question: question.trim(),
    classes: classes.map((name) => ({ name, description: descriptions.get(name) ?? null })),
  };
}

/**
 * Changes with any edit to what the grader is shown, the order of options included. What passes is
 * left out, as it changes no answer. The prefix keeps spreadsheets from taking it for a number.
 */
export function fingerprint({ type, question, classes }: Rubric): string {
  const shown = [type, question, classes.map(({ name, description }) => [name, description])];
  return `r-${digestOf(shown, 12)}`;
}

/** The fingerprint of a check's rubric, or null where it has none. */
export function fingerprintOf(options: object, check: string): string | null {
  const rubric = rubricOf(options, check);
  return rubric && fingerprint(rubric);
}

function typeOf(settings: Record<string, unknown>, check: string) {
  if (settings.type === undefined) {
    if (settings.levels !== undefined) return "score";
    return settings.options === undefined ? "noul" : "choice";
  }
  const type = TYPES.parse(settings.type);
  if (type !== undefined) return type;
  throw invalid(check, `has the type ${quote(settings.type)}.`, `It must be ${TYPES.expected}.`);
}

function classNames(
  settings: Record<string, unknown>,
  type: keyof typeof CLASS_LISTS,
  check: string,
): string[] {
  const { key, most } = CLASS_LISTS[type];
  const listed = NAMES.parse(settings[key]) ?? [];
  const remedy = `List 2 to ${most} different names, as in \`${key}: [A, B, C]\`, and describe them under \`criteria\`.`;
  const distinct = new Set(listed.map((name) => name.trim().toLowerCase()));
  const usable = distinct.size === listed.length && !distinct.has("");
  if (usable && listed.length >= 2 && listed.length <= most) return listed;
  const found = settings[key] === undefined ? `no ${key}` : `the ${key} ${quote(settings[key])}`;
  throw invalid(check, `is a ${type} with ${found}.`, remedy);
}

function descriptionsOf(
  criteria: unknown,
  type: Rubric["type"],
  classes: string[],
  check: string,
): Map<string, string | null> {
  const remedy = `Write \`NAME: description\` under \`criteria\`, for any of ${classes.join(", ")}.`;
  if (criteria === undefined) return new Map();
  if (typeof criteria !== "object" || criteria === null || Array.isArray(criteria))
    throw invalid(check, `has the criteria ${quote(criteria)}.`, remedy);
  const described = Object.entries(criteria).map(([key, description]: [string, unknown]) => {
    const name = type === "noul" ? (YES_NO.get(key) ?? key) : key;
    if (!classes.includes(name)) throw invalid(check, `has criteria for ${quote(key)}.`, remedy);
    if (typeof description !== "string" && description !== null)
      throw invalid(check, `describes ${quote(key)} as ${quote(description)}.`, remedy);
    return [name, description?.trim() || null] as const;
  });
  return new Map(described);
}

function invalid(check: string, problem: string, remedy: string): InputError {
  return new InputError(`Check ${quote(check)} ${problem}`, remedy);
}
