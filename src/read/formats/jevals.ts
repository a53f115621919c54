import { type ExportRow, type Format, type JsonObject, Skipped } from "./format.js";
import { isMissing, isObject, objectOf, textOf } from "./json.js";
import { byCheck } from "./naming.js";

interface Result {
  check: string;
  row: ExportRow;
  result: JsonObject;
}

const FLAT_SCORE = ".score";
const NOISE = 1e-6;

/** What `jevals run --out` writes, nested or flat. */
export const jevals: Format = {
  name: "jevals",
  recognises: (record) =>
    "index" in record &&
    (isObject(record.results)
      ? Object.values(record.results).some((result) => "passed" in objectOf(result))
      : flatChecks(record).length > 0),
  open() {
    const results: Result[] = [];
    return {
      *read(record) {
        const found = resultsIn(record);
        if (found.length === 0) yield new Skipped("a row with no results");
        const asked = found.filter(([, { skipped }]) => skipped !== true).length;
        const { latency_ms, cost_usd: cost } = objectOf(record.usage);
        // Usage covers all of a row's checks.
        const cost_usd = typeof cost === "number" ? cost / asked : undefined;
        for (const [check, result] of found) {
          const row = { item: record.index, check, latency_ms, cost_usd, score: result.score };
          const error = textOf(result.error);
          if (error !== undefined) yield { ...row, error };
          else if (result.skipped === true) yield new Skipped("a check that jevals skipped");
          else if (isMissing(result.score)) yield { ...row, error: "the check has no score" };
          else results.push({ check, row, result });
        }
      },
      end: () => byCheck(results).flatMap(answerRows),
    };
  },
};

function flatChecks(record: JsonObject): string[] {
  return Object.keys(record)
    .filter((column) => column.endsWith(FLAT_SCORE))
    .map((column) => column.slice(0, -FLAT_SCORE.length))
    .filter((check) => `${check}.passed` in record);
}

function resultsIn(record: JsonObject): [string, JsonObject][] {
  if (isObject(record.results))
    return Object.entries(record.results).map(([check, result]) => [check, objectOf(result)]);
  return flatChecks(record).map((check) => {
    const [score, answer, probability] = ["score", "answer", "p"].map(
      (part) => record[`${check}.${part}`],
    );
    return [check, { score, answer, probability }];
  });
}

/** The file does not say what type a check is. All of its results together do. */
function answerRows(entries: Result[]): ExportRow[] {
  const results = entries.map(({ result }) => result);
  const answerOf = yesNo(results) ?? choice(results) ?? levels(results);
  return entries.map(({ row, result }) => ({
    ...row,
    ...(answerOf?.(result) ?? { rating: result.score }),
  }));
}

type AnswerOf = ((result: JsonObject) => ExportRow) | undefined;

/** `score` is P(yes), or 1 minus it where yes is bad. Anything else combines several questions. */
function yesNo(results: JsonObject[]): AnswerOf {
  if (results.some(({ answer, probability }) => !isMissing(answer) || isMissing(probability)))
    return undefined;
  const scoreIs = (of: (p: number) => number) =>
    results.every(({ score, probability }) => same(Number(score), of(Number(probability))));
  if (scoreIs((p) => p)) return ({ probability }) => ({ probability });
  return scoreIs((p) => 1 - p) ? ({ probability }) => ({ probability, pass: "no" }) : undefined;
}

function levels(results: JsonObject[]): AnswerOf {
  const leveled = ({ evidence }: JsonObject) =>
    "level" in objectOf(evidence) && "probabilities" in objectOf(evidence);
  if (!results.every(leveled)) return undefined;
  return ({ evidence }) => ({
    answer: { type: "score", probabilities: objectOf(evidence).probabilities },
  });
}

function choice(results: JsonObject[]): AnswerOf {
  if (results.some((result) => isMissing(result.answer) || massesOf(result).size === 0))
    return undefined;
  const judged = results.some(({ passed }) => typeof passed === "boolean");
  const pass = judged ? acceptableOptions(results) : undefined;
  if (pass === null) return undefined;
  return ({ answer, evidence }) => {
    const { probabilities, confidence } = objectOf(evidence);
    return { answer: { type: "choice", choice: answer, probabilities, confidence }, pass };
  };
}

/** The options whose probabilities add up to `score` in every result, or null if none do. */
function acceptableOptions(results: JsonObject[]): string[] | null {
  const masses = results.map(massesOf);
  const passed = new Set(results.filter((one) => one.passed).map(({ answer }) => String(answer)));
  const left = (options: Set<string>, at: number) =>
    [...options].reduce(
      (rest, one) => rest - (masses[at]!.get(one) ?? 0),
      Number(results[at]!.score),
    );
  // An option that was never the answer shows only in what it adds to the scores.
  const unseen = [...masses[0]!.keys()].filter(
    (option) =>
      masses.some((mass) => mass.get(option)! > 0) &&
      masses.every((mass, at) => mass.get(option)! <= left(passed, at) + NOISE),
  );
  const options = new Set([...passed, ...unseen]);
  const fits = options.size > 0 && results.every((_, at) => same(left(options, at), 0));
  return fits ? [...options].sort() : null;
}

function massesOf({ evidence }: JsonObject): Map<string, number> {
  const entries = Object.entries(objectOf(objectOf(evidence).probabilities));
  return new Map(entries.map(([option, mass]) => [option, Number(mass)]));
}

function same(a: number, b: number): boolean {
  return Math.abs(a - b) < NOISE;
}
