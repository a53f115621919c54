import type { Answers } from "../../model/dataset.js";
import { mode, topProbabilityOf } from "../../model/distribution.js";
import { InputError } from "../../model/errors.js";
import { type Answer, NO, YES } from "../../model/scale.js";
import { scorer } from "../../model/score.js";
import { denoise } from "../../stats/denoise.js";
import { LIMITS } from "../limits.js";
import { type Meaning, NO_ANSWER } from "../scales/meaning.js";
import { HAS_DISTRIBUTION, type Table } from "../table/table.js";
import { gather, gatherRows } from "./gather.js";

/** The answer in each of these rows. @param runRanks Each run's place among the dataset's runs. */
export function answersOf(
  table: Table,
  rows: Uint32Array,
  meaning: Meaning,
  runRanks: Int32Array,
): Answers {
  const { scale } = meaning;
  const { length } = rows;
  const width = scale.kind === "ordinal" || scale.kind === "categorical" ? scale.classes.length : 0;
  if (width * length > LIMITS.probabilities)
    throw new InputError(
      `${length} answers over ${width} classes are more than the limit of ${LIMITS.probabilities} probabilities.`,
      "Give each top answer and its probability instead.",
    );
  const numbers = meaning.number && table.numbers[meaning.number];
  const value = numbers ? gather(numbers, rows) : new Float64Array(length).fill(1);
  const predicted = new Int32Array(length);
  const distribution = width > 0 ? new Float64Array(width * length) : null;
  const scoreIsValue =
    scale.passing === null ||
    scale.kind === "rating" ||
    (scale.kind === "binary" && scale.passing[0] === "yes");
  const score = scoreIsValue ? value : new Float64Array(length);
  const spread = new Float64Array(meaning.needs & HAS_DISTRIBUTION ? scale.classes.length : 0);
  const answer: Answer = { predicted: 0, value: 0, distribution: spread };
  const read = answerReader(table, rows, meaning, spread);
  const scoreOf = scorer(scale);
  for (let at = 0; at < length; at++) {
    answer.value = value[at]!;
    const answered = read(at, answer);
    value[at] = answered ? answer.value : Number.NaN;
    predicted[at] = answered ? answer.predicted : NO_ANSWER;
    if (!scoreIsValue) score[at] = answered ? scoreOf(answer) : Number.NaN;
    if (answered)
      for (let index = 0; index < width; index++)
        distribution![at * width + index] = spread[index]!;
  }
  // A confidence that is a probability is the answer itself, and no second number.
  const isAnswer =
    meaning.number === "confidence" && !meaning.concentration && !scale.rankedByConfidence;
  const { confidence, time, latency_ms, cost_usd } = table.numbers;
  return {
    length,
    score,
    predicted,
    value,
    distribution,
    confidence: isAnswer ? null : numbersAt(confidence, rows),
    run: ranksAt(table.texts.run.codes, runRanks, rows),
    time: numbersAt(time, rows),
    latencyMs: numbersAt(latency_ms, rows),
    costUsd: numbersAt(cost_usd, rows),
  };
}

/** Gives the function that makes an answer of a row's number, and says whether it has one. */
function answerReader(table: Table, rows: Uint32Array, meaning: Meaning, spread: Float64Array) {
  const { scale, needs, chanceOf, concentration } = meaning;
  const holds = gather(table.holds, rows);
  const codes = table.texts.predicted.codes && gather(table.texts.predicted.codes, rows);
  const binary = scale.kind === "binary";
  const rating = scale.kind === "rating";
  const certain = scale.kind === "verdict" && !scale.rankedByConfidence;
  return (at: number, answer: Answer): boolean => {
    if ((holds[at]! & needs) !== needs) return false;
    let given = codes === null ? NO_ANSWER : meaning.predicted[codes[at]!]!;
    let { value } = answer;
    let subject = chanceOf ?? given;
    if (needs & HAS_DISTRIBUTION) {
      fillDistribution(table, rows[at]!, meaning, spread);
      if (given < 0 && !binary) given = mode(spread);
      subject = binary ? YES : given;
      value = spread[subject]!;
    }
    if (subject < 0 && !rating) return false;
    if (concentration) value = topProbabilityOf(value, scale.classes.length);
    if (binary || (certain && chanceOf !== null)) {
      value = subject === YES ? value : denoise(1 - value);
      if (given < 0) given = value >= 0.5 ? YES : NO;
    } else if (chanceOf !== null) {
      if (given < 0) return false;
      if (given !== chanceOf) value = denoise(1 - value);
    }
    answer.predicted = given;
    answer.value = certain ? 1 : value;
    return true;
  };
}

const SUM_NOISE = 1e-12;

function fillDistribution(
  { distributions }: Table,
  row: number,
  { shapes }: Meaning,
  spread: Float64Array,
): void {
  const classes = shapes[distributions!.shape[row]!]!;
  const start = distributions!.start[row]!;
  if (classes.length < spread.length) spread.fill(0);
  for (let at = 0; at < classes.length; at++)
    spread[classes[at]!] = distributions!.values[start + at]!;
  let sum = 0;
  for (let at = 0; at < spread.length; at++) sum += spread[at]!;
  if (Math.abs(sum - 1) > SUM_NOISE)
    for (let at = 0; at < spread.length; at++) spread[at] = denoise(spread[at]! / sum);
}

function numbersAt(column: Float64Array | undefined, rows: Uint32Array): Float64Array | null {
  if (column === undefined) return null;
  const values = gather(column, rows);
  return values.every(Number.isNaN) ? null : values;
}

function ranksAt(
  codes: Table["context"] | null,
  ranks: Int32Array,
  rows: Uint32Array,
): Int32Array | null {
  if (codes === null) return null;
  const values = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) values[at] = ranks[codes[rows[at]!]!]!;
  return values.every((rank) => rank < 0) ? null : values;
}

export function answersAt(answers: Answers, positions: Uint32Array): Answers {
  const at = <Column extends Float64Array | Int32Array>(column: Column | null) =>
    column && gather(column, positions);
  const { distribution } = answers;
  const value = gather(answers.value, positions);
  return {
    length: positions.length,
    score: answers.score === answers.value ? value : gather(answers.score, positions),
    predicted: gather(answers.predicted, positions),
    value,
    distribution:
      distribution && gatherRows(distribution, positions, distribution.length / answers.length),
    confidence: at(answers.confidence),
    run: at(answers.run),
    time: at(answers.time),
    latencyMs: at(answers.latencyMs),
    costUsd: at(answers.costUsd),
  };
}
