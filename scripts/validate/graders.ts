import { logit, sigmoid } from "../../src/stats/logit.js";
import { normalTail } from "../../src/stats/normal.js";
import { drawNormal, type Random } from "../../src/stats/random.js";

/**
 * A simulated grader with known truth. Its evidence is normal with deviation 1, around 0 for bad
 * items and `separation` for good ones.
 */
export interface SimulatedGrader {
  name: string;
  goodShare: number;
  separation: number;
  /** The score it gives, from the true chance that the item is good and the evidence itself. */
  state: (chance: number, evidence: number) => number;
  /** Whether its scores are right, rounding aside. */
  calibrated: boolean;
  /** The share of labels that are flipped. The truth is then about the labels as given. */
  flipped: number;
  /** Runs per item. They share the item's label and most of its evidence. */
  repeats: number;
}

export const twoDecimals = (score: number) => Math.round(score * 100) / 100;
const stretched = (times: number) => (chance: number) =>
  twoDecimals(sigmoid(times * logit(chance)));
const SHARED_EVIDENCE = 0.9;

export const calibratedGrader: SimulatedGrader = {
  name: "calibrated",
  goodShare: 0.7,
  separation: 2.2,
  state: twoDecimals,
  calibrated: true,
  flipped: 0,
  repeats: 1,
};

export function graderWith(name: string, changes: Partial<SimulatedGrader>): SimulatedGrader {
  return { ...calibratedGrader, name, ...changes };
}

export const graders: SimulatedGrader[] = [
  calibratedGrader,
  graderWith("over-confident", { state: stretched(2), calibrated: false }),
  graderWith("under-confident", { state: stretched(0.5), calibrated: false }),
  graderWith("weak", { separation: 1 }),
  graderWith("useless", {
    separation: 0,
    state: (_, evidence) => twoDecimals(normalTail(-evidence)),
    calibrated: false,
  }),
  graderWith("coarse", { state: (chance) => Math.round(chance * 4) / 4, calibrated: false }),
  graderWith("3% bad", { goodShare: 0.97 }),
  graderWith("1% flipped", { flipped: 0.01, calibrated: false }),
  graderWith("five repeats", { repeats: 5 }),
];

export const SIZES = [50, 100, 300, 1000];

function scoreOf({ goodShare, separation, state }: SimulatedGrader, evidence: number): number {
  const chance = sigmoid(logit(goodShare) + separation * (evidence - separation / 2));
  return state(chance, evidence);
}

/** Labelled answers, as columns that the library takes. */
export function drawSample(grader: SimulatedGrader, items: number, random: Random) {
  const columns = { item: [] as string[], probability: [] as number[], label: [] as number[] };
  const run: number[] = [];
  const prefix = random().toString(36).slice(2, 8);
  for (let item = 0; item < items; item++) {
    const good = random() < grader.goodShare;
    const label = random() < grader.flipped ? !good : good;
    const shared = (good ? grader.separation : 0) + Math.sqrt(SHARED_EVIDENCE) * drawNormal(random);
    for (let repeat = 0; repeat < grader.repeats; repeat++) {
      const evidence = shared + Math.sqrt(1 - SHARED_EVIDENCE) * drawNormal(random);
      columns.item.push(`${prefix}-${item}`);
      columns.probability.push(scoreOf(grader, evidence));
      columns.label.push(Number(label));
      run.push(repeat);
    }
  }
  return grader.repeats > 1 ? { ...columns, run } : columns;
}

/** The share of all items that get one score and are labelled good, or bad. */
export interface PopulationCell {
  score: number;
  good: number;
  bad: number;
}

/** The grader's whole population by rising score, from integrating over the evidence. */
export function population(grader: SimulatedGrader): PopulationCell[] {
  const { goodShare, separation, flipped } = grader;
  const step = 0.0005;
  const within = (evidence: number) =>
    normalTail(evidence - step / 2) - normalTail(evidence + step / 2);
  const cells = new Map<number, PopulationCell>();
  for (let evidence = -7; evidence < 7 + separation; evidence += step) {
    const score = scoreOf(grader, evidence);
    const good = goodShare * within(evidence - separation);
    const bad = (1 - goodShare) * within(evidence);
    const cell = cells.get(score) ?? { score, good: 0, bad: 0 };
    cell.good += good * (1 - flipped) + bad * flipped;
    cell.bad += bad * (1 - flipped) + good * flipped;
    cells.set(score, cell);
  }
  return [...cells.values()].sort((a, b) => a.score - b.score);
}
