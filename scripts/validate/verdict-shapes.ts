import type { Verdict } from "../../src/analysis/report/types.js";
import type { ReportOptions } from "../../src/model/options/report.js";
import { logit, sigmoid } from "../../src/stats/logit.js";
import { drawNormal, type Random } from "../../src/stats/random.js";
import { drawSample, graderWith, twoDecimals } from "./graders.js";

type Row = Record<string, unknown>;

/** True logits or log chances become stated ones: times `times`, with `plus` added for passing. */
export interface Distortion {
  verdict: Verdict;
  times: number;
  plus: number;
}

/** A kind of data, other than one yes or no label for each probability. */
export interface Shape {
  name: string;
  rows(distortion: Distortion, random: Random): Row[];
  options?: ReportOptions;
  /** False where nothing passes, so that no grader is lenient or strict. */
  passes: boolean;
}

const ITEMS = 300;
const exactGrader = graderWith("exact", { state: (chance) => chance });

const isHard = (chance: number) => chance > 0.1 && chance < 0.9;

/** @param labels The label rows of an item with this true chance and this stated score. */
function binary(
  name: string,
  labels: (chance: number, score: number, random: Random) => Row[],
  items = ITEMS,
): Shape {
  const rows = ({ times, plus }: Distortion, random: Random) =>
    drawSample(exactGrader, items, random).probability.flatMap((chance, item) => {
      const probability = twoDecimals(sigmoid(times * logit(chance) + plus));
      return labels(chance, probability, random).map((label) => ({ item, probability, ...label }));
    });
  return { name, rows, passes: true };
}

function votes(raters: number, chance: number, random: Random): Row[] {
  return Array.from({ length: raters }, (_, rater) => ({
    rater: `rater-${rater}`,
    label: Number(random() < chance),
  }));
}

function shares(logs: number[]): number[] {
  const total = logs.reduce((sum, log) => sum + Math.exp(log), 0);
  return logs.map((log) => Math.exp(log) / total);
}

/** The last class is the one that passes, if any does. */
function distribution(name: string, classes: string[], spread: number, ordered: boolean): Shape {
  const rows = ({ times, plus }: Distortion, random: Random) =>
    Array.from({ length: ITEMS }, (_, item) => {
      const logs = classes.map(() => spread * drawNormal(random));
      let left = random();
      const label = classes[shares(logs).findIndex((chance) => (left -= chance) <= 0)];
      const stated = logs.map((log, at) => times * log + (at === logs.length - 1 ? plus : 0));
      return { item, probabilities: shares(stated), label };
    });
  const options = ordered ? { levels: classes } : { options: classes };
  return { name, rows, options, passes: ordered };
}

export const shapes: Shape[] = [
  binary("three raters", (chance, _, random) => votes(3, chance, random)),
  binary("five raters on hard items, one on the rest", (chance, _, random) =>
    votes(isHard(chance) ? 5 : 1, chance, random),
  ),
  binary("a crowd's share on hard items", (chance, _, random) => [
    { label: isHard(chance) ? twoDecimals(chance) : Number(random() < chance) },
  ]),
  binary(
    "band and 10% audit",
    (chance, score, random) => {
      const rate = isHard(score) ? 1 : 0.1;
      return random() < rate ? [{ label: Number(random() < chance), sample_rate: rate }] : [{}];
    },
    1000,
  ),
  distribution("three levels", ["low", "mid", "top"], 1.5, true),
  distribution("ten options", "abcdefghij".split(""), 1, false),
];
