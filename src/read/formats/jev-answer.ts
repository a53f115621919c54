import { quote } from "../../model/errors.js";
import { denoise } from "../../stats/denoise.js";
import type { JsonObject } from "./format.js";
import { isMissing, isObject, objectOf, objectsOf, restoreNumber } from "./json.js";

/** A typed answer, in one spelling. Probabilities are each from 0 to 1, but not yet summed. */
export type ReadAnswer =
  | { kind: "binary"; probability: number }
  | {
      kind: "ordinal";
      /** Lowest level first. */
      probabilities: number[];
      /** The levels' names, or "0", "1", … where the answer gives no distinct texts. */
      levels: string[];
      confidence: number | null;
    }
  | {
      kind: "categorical";
      /** By option, sorted by name: Jev's own order changes from call to call. */
      options: string[];
      probabilities: number[];
      /** Kept as returned: after rounding it need not be the strict maximum. */
      predicted: string | null;
      confidence: number | null;
    }
  /** A Choice without probabilities. */
  | { kind: "verdict"; predicted: string; confidence: number | null }
  /** A Score without probabilities: the expected level. */
  | { kind: "rating"; rating: number; confidence: number | null }
  /** The grader gave no answer. */
  | { kind: "failure"; reason: string }
  /** The value is nonsense. `problem` is a sentence. */
  | { kind: "malformed"; problem: string };

const READERS = new Map<unknown, (answer: JsonObject) => ReadAnswer>([
  ["noul", readYesNo],
  ["boolean", readYesNo],
  ["predicate", readYesNo],
  ["score", readScore],
  ["choice", readChoice],
  ["refusal", () => failure("the grader refused to answer")],
]);

/** Whether a value is an answer of a type that `readAnswerObject` knows. */
export function isAnswerObject(value: unknown): value is JsonObject {
  return isObject(value) && READERS.has(typeOf(value));
}

/** Reads one answer of Jev's, as it or Vercel, OpenRouter or OpenAI Decisions spell it. */
export function readAnswerObject(value: unknown): ReadAnswer {
  if (isMissing(value)) return failure("no answer");
  if (!isObject(value)) return malformed(`The answer is ${quote(value)}, not an object.`);
  if (Object.keys(value).length === 0) return failure("no answer");
  const read = READERS.get(typeOf(value));
  if (read === undefined)
    return malformed(`The answer ${quote(value)} is no noul, score or choice.`);
  if (!isMissing(value.confidence) && !isProbability(value.confidence))
    return notProbability("confidence", value.confidence);
  return read(value);
}

/** Loggers often drop `type`, which the other keys imply. */
function typeOf(answer: JsonObject): unknown {
  if (answer.type !== undefined) return answer.type;
  if ("noul" in answer) return "noul";
  if (!("probabilities" in answer)) return undefined;
  return "choice" in answer ? "choice" : "score" in answer ? "score" : undefined;
}

function readYesNo(answer: JsonObject): ReadAnswer {
  const probability = answer.noul ?? answer.probability;
  if (isMissing(probability)) return failure("the answer has no probability");
  if (!isProbability(probability)) return notProbability("probability", probability);
  return { kind: "binary", probability };
}

function readScore(answer: JsonObject): ReadAnswer {
  const confidence = confidenceOf(answer);
  if (isMissing(answer.probabilities)) {
    const { score } = answer;
    if (isMissing(score)) return failure("the answer has no score");
    if (typeof score === "number" && Number.isFinite(score) && score >= 0)
      return { kind: "rating", rating: score, confidence };
    return malformed(`The answer's score is ${quote(score)}, which is no level.`);
  }
  const entries = entriesOf(answer.probabilities).sort(([a], [b]) => Number(a) - Number(b));
  if (entries.some(([level], index) => level !== String(index)))
    return malformed(`The levels in ${quote(answer.probabilities)} are not 0, 1, 2 and so on.`);
  const probabilities = entries.map(([, probability]) => probability);
  if (!areProbabilities(probabilities)) return notDistribution(answer);
  return { kind: "ordinal", probabilities, levels: levelNames(answer, entries), confidence };
}

function levelNames(answer: JsonObject, entries: [string, unknown][]): string[] {
  const numbers = entries.map(([level]) => level);
  const listed = objectsOf(answer.probabilities);
  const legend = new Map(Object.entries(answer.legend ?? {}));
  const names = numbers.map(
    (level) => legend.get(level) ?? listed.find(({ value }) => value === Number(level))?.label,
  );
  const distinct = new Set(names).size === names.length;
  return distinct && names.every((name) => typeof name === "string") ? names : numbers;
}

function readChoice(answer: JsonObject): ReadAnswer {
  const confidence = confidenceOf(answer);
  const predicted = isMissing(answer.choice) ? null : optionName(answer.choice);
  if (predicted === undefined)
    return malformed(`The answer's choice is ${quote(answer.choice)}, which is no option.`);
  if (isMissing(answer.probabilities)) {
    if (predicted === null) return failure("the answer has no choice");
    return { kind: "verdict", predicted, confidence };
  }
  const entries = entriesOf(answer.probabilities).sort(([a], [b]) => (a < b ? -1 : 1));
  const options = entries.map(([option]) => option);
  const probabilities = entries.map(([, probability]) => probability);
  if (!areProbabilities(probabilities)) return notDistribution(answer);
  if (new Set(options).size < options.length)
    return malformed(`An option appears twice in ${quote(answer.probabilities)}.`);
  if (predicted !== null && !options.includes(predicted))
    return malformed(`The choice ${quote(predicted)} is not among the answer's options.`);
  return { kind: "categorical", options, probabilities, predicted, confidence };
}

/** Probabilities by key, from an object, a plain list, or OpenAI's list of `{value, probability}`. */
function entriesOf(probabilities: unknown): [string, unknown][] {
  if (!Array.isArray(probabilities))
    return Object.entries(objectOf(probabilities)).map(([key, value]) => [
      key,
      restoreNumber(value),
    ]);
  return probabilities.map((entry: unknown, index) =>
    isObject(entry)
      ? [optionName(entry.value) ?? String(index), entry.probability]
      : [String(index), entry],
  );
}

function optionName(value: unknown): string | undefined {
  const named = typeof value === "string" || typeof value === "number";
  return named || typeof value === "boolean" ? String(value) : undefined;
}

function confidenceOf(answer: JsonObject): number | null {
  return isProbability(answer.confidence) ? answer.confidence : null;
}

function isProbability(value: unknown): value is number {
  return typeof value === "number" && denoise(value) >= 0 && denoise(value) <= 1;
}

function areProbabilities(values: unknown[]): values is number[] {
  return values.length > 0 && values.every(isProbability);
}

function notProbability(name: string, value: unknown): ReadAnswer {
  return malformed(`The answer's ${name} is ${quote(value)}, not a number from 0 to 1.`);
}

function notDistribution({ probabilities }: JsonObject): ReadAnswer {
  return malformed(`The probabilities ${quote(probabilities)} are not numbers from 0 to 1.`);
}

function failure(reason: string): ReadAnswer {
  return { kind: "failure", reason };
}

function malformed(problem: string): ReadAnswer {
  return { kind: "malformed", problem };
}
