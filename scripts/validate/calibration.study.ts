import { report } from "../../src/analysis/report/report.js";
import type { Metrics, Verdict } from "../../src/analysis/report/types.js";
import { logit, sigmoid } from "../../src/stats/logit.js";
import { hashText, seededRandom } from "../../src/stats/random.js";
import { repeat, shareOf } from "./band-truth.js";
import {
  drawSample,
  graders,
  graderWith,
  type PopulationCell,
  population,
  SIZES,
  type SimulatedGrader,
} from "./graders.js";
import type { Finding, Study } from "./study.js";
import { type Distortion, type Shape, shapes } from "./verdict-shapes.js";

const SAMPLES = 1000;
const MISCALIBRATED: Verdict[] = ["over-confident", "under-confident", "too-lenient", "too-strict"];

const shifted = (by: number) => (chance: number) => sigmoid(logit(chance) + by);
const moreGraders = [
  graderWith("too-lenient", { state: shifted(1), calibrated: false }),
  graderWith("too-strict", { state: shifted(-1), calibrated: false }),
  graderWith("sharp", { separation: 4 }),
];

/** From this size, items with like scores are merged. Only unrounded scores are changed by that. */
const LARGE = 12_000;
const unrounded = [
  graderWith("calibrated, unrounded", { state: (chance) => chance }),
  graderWith("slightly bold, unrounded", {
    state: (chance) => sigmoid(1.25 * logit(chance)),
    calibrated: false,
  }),
];

const FAULTS: Distortion[] = [
  { verdict: "over-confident", times: 2, plus: 0 },
  { verdict: "under-confident", times: 0.5, plus: 0 },
  { verdict: "too-lenient", times: 1, plus: 1 },
  { verdict: "too-strict", times: 1, plus: -1 },
];

/** The population's own figures, by the plain definitions. */
function truthOf(cells: PopulationCell[]) {
  const sum = (term: (cell: PopulationCell) => number) =>
    cells.reduce((total, cell) => total + term(cell), 0);
  const good = sum((cell) => cell.good);
  const passed = sum((cell) => (cell.score >= 0.5 ? cell.good + cell.bad : 0));
  const agreement = sum((cell) => (cell.score >= 0.5 ? cell.good : cell.bad));
  const chance = good * passed + (1 - good) * (1 - passed);
  const binOf = (score: number) => Math.max(1, Math.ceil(score * 10 - 1e-9));
  const gaps = Array.from({ length: 10 }, (_, bin) =>
    sum(({ score, good, bad }) => (binOf(score) === bin + 1 ? good - score * (good + bad) : 0)),
  );
  let badBelow = 0;
  const brier = sum(({ score, good, bad }) => good * (1 - score) ** 2 + bad * score ** 2);
  // These graders' scores rise with the true chance, so the best repair is that chance itself.
  const repaired = sum(({ good, bad }) => (good * bad) / (good + bad));
  return {
    ece: gaps.reduce((total, gap) => total + Math.abs(gap), 0),
    brier,
    agreement,
    kappa: (agreement - chance) / (1 - chance),
    auroc: sum((cell) => cell.good * ((badBelow += cell.bad) - cell.bad / 2)) / good / (1 - good),
    missed: sum((cell) => (cell.score >= 0.5 ? cell.bad : 0)) / (1 - good),
    miscalibration: brier - repaired,
    discrimination: good * (1 - good) - repaired,
    brierSkill: 1 - brier / (good * (1 - good)),
  } satisfies Partial<Record<keyof Metrics, number>>;
}

async function* findings(grader: SimulatedGrader, items: number, samples: number) {
  const setting = `${grader.name}, ${items} items`;
  const truth = Object.entries(truthOf(population(grader))) as [keyof Metrics, number][];
  const random = seededRandom(hashText(setting));
  const missed = new Map(truth.map(([name]) => [name, 0]));
  const verdicts: Verdict[] = [];
  let [eceSum, floorSum] = [0, 0];
  for (let sample = 0; sample < samples; sample++) {
    const { metrics, verdict } = (await report(drawSample(grader, items, random))).groups[0]!;
    verdicts.push(verdict);
    eceSum += metrics.ece.value!;
    floorSum += metrics.ece.value === null ? 0 : metrics.ece.floor;
    for (const [name, value] of truth) {
      const estimate = metrics[name];
      if (estimate.value === null) continue;
      if (value < estimate.low - 1e-9 || value > estimate.high + 1e-9) {
        missed.set(name, missed.get(name)! + 1);
      }
    }
  }
  const finding = (measure: string, value: number, limit = {}): Finding => ({
    setting,
    measure,
    value,
    ...limit,
  });
  const share = (wanted: Verdict[]) => verdicts.filter((v) => wanted.includes(v)).length / samples;
  for (const [name, count] of missed) {
    const promised = name === "ece" || name === "brier";
    yield finding(`${name} covered`, 1 - count / samples, { atLeast: 0.92, aim: !promised });
  }
  if (grader.calibrated) {
    yield finding("called miscalibrated", share(MISCALIBRATED), { atMost: 0.05 });
    yield finding("called calibrated", share(["calibrated"]));
    yield finding("mean ECE over its floor", eceSum / floorSum);
  } else {
    const own = MISCALIBRATED.filter((verdict) => verdict === grader.name);
    // The graders named for a verdict have a fault of a size that "calibrated" must rule out.
    const limit = own.length > 0 ? { atMost: 0.05, samples } : {};
    yield finding("called calibrated", share(["calibrated"]), limit);
    yield finding("called miscalibrated", share(MISCALIBRATED));
    if (own.length > 0) yield finding(`called ${grader.name}`, share(own));
  }
}

/** How often the verdict is a false alarm, and whether a true one points the right way. */
async function* verdictFindings(shape: Shape, samples: number): AsyncIterable<Finding> {
  const setting = shape.name;
  const random = seededRandom(hashText(setting));
  const verdictsOn = (distortion: Distortion, times: number) =>
    repeat(times, async () => {
      return (await report(shape.rows(distortion, random), shape.options)).groups[0]!.verdict;
    });
  const fair = await verdictsOn({ verdict: "calibrated", times: 1, plus: 0 }, samples);
  const falseAlarms = shareOf(fair, (verdict) => MISCALIBRATED.includes(verdict));
  yield { setting, measure: "called miscalibrated", value: falseAlarms, atMost: 0.05, samples };
  for (const [index, fault] of FAULTS.entries()) {
    if (fault.plus !== 0 && !shape.passes) continue;
    const verdicts = await verdictsOn(fault, samples / 10);
    // Faults are listed in opposite pairs.
    const wrong = [FAULTS[index ^ 1]!.verdict, "calibrated"];
    const found = shareOf(verdicts, (verdict) => verdict === fault.verdict);
    yield { setting, measure: `${fault.verdict} named`, value: found };
    yield {
      setting,
      measure: `${fault.verdict} called calibrated, or the opposite`,
      value: shareOf(verdicts, (verdict) => wrong.includes(verdict)),
      atMost: 0.05,
      samples: verdicts.length,
    };
  }
}

export const study: Study = async function* (effort) {
  const samples = Math.ceil(SAMPLES * effort);
  for (const shape of shapes) yield* verdictFindings(shape, samples);
  for (const grader of unrounded) yield* findings(grader, LARGE, Math.ceil(samples * 0.3));
  for (const grader of [...graders, ...moreGraders]) {
    for (const items of SIZES) yield* findings(grader, items, samples);
  }
};
