import type { Band } from "../../src/analysis/band/types.js";
import { drawBinomial } from "../../src/stats/draw-binomial.js";
import { hashText, type Random, seededRandom } from "../../src/stats/random.js";
import { bandOf, promiseFindings, repeat, shareOf, sumOf } from "./band-truth.js";
import {
  calibratedGrader,
  drawSample,
  graders,
  graderWith,
  type PopulationCell,
  population,
  SIZES,
} from "./graders.js";
import type { Finding, Study } from "./study.js";

const SAMPLES = 1000;
/** What a single fixed sequence of binomial tests decides of the calibrated grader's items. */
const TO_BEAT = new Map([
  [100, 0.11],
  [300, 0.46],
  [1000, 0.7],
]);
const SIDES = ["pass", "fail"] as const;

const randomFor = (setting: string) => seededRandom(hashText(setting));
const named = (name: string) => graders.find((grader) => grader.name === name)!;

/** A thousand equally common scores, each bad with the chance that `badAt` gives. */
function curve(badAt: (score: number) => number): PopulationCell[] {
  return Array.from({ length: 1000 }, (_, index) => {
    const bad = badAt(index / 1000);
    return { score: index / 1000, good: (1 - bad) / 1000, bad: bad / 1000 };
  });
}

/** Graders built to break the promises: their lines are all, or suddenly, just past the target. */
const hardCases = new Map([
  ["just past both targets", curve((score) => (score < 0.3 ? 0.799 : 0.0501))],
  ["a cliff at each target", curve((s) => (s < 0.2 ? 0.799 : s < 0.6 ? 0.4 : 0.0501))],
  ["slowly past the targets", curve((s) => (s < 0.4 ? 0.85 - s / 2 : 0.09 - s / 20))],
  [
    "errs most when surest",
    curve((s) => (s < 0.1 ? 0.7 : s < 0.3 ? 0.84 : s < 0.9 ? 0.046 : 0.08)),
  ],
]);

/** So many labelled items from a population, as a tally with counts. */
function drawTally(cells: readonly PopulationCell[], items: number, random: Random) {
  const rows = [];
  let [left, mass] = [items, sumOf(cells).all];
  for (const { score, good, bad } of cells) {
    for (const [label, share] of [bad, good].entries()) {
      const count = left && drawBinomial(random(), left, Math.min(1, share / mass));
      [left, mass] = [left - count, Math.max(mass - share, 1e-300)];
      if (count > 0) rows.push({ probability: score, label, count });
    }
  }
  return rows;
}

async function* everyGrader(samples: number): AsyncIterable<Finding> {
  for (const grader of graders) {
    const cells = population(grader);
    for (const size of SIZES) {
      const setting = `${grader.name}, ${size} items`;
      const random = randomFor(setting);
      const toBeat = grader === calibratedGrader ? TO_BEAT.get(size) : undefined;
      const draw = () =>
        grader.repeats > 1 ? drawSample(grader, size, random) : drawTally(cells, size, random);
      const bands = await repeat(toBeat ? 5 * samples : samples, () => bandOf(draw()));
      const findings = promiseFindings(setting, cells, bands, toBeat);
      yield* findings;
      if (toBeat && size === 300) yield { ...findings.at(-1)!, atLeast: 0.55, aim: true };
      yield* weaknessFindings(setting, cells, bands);
    }
  }
}

/** "Too weak" is false where some line meets the target and finds a tenth of its side's items. */
function weaknessFindings(setting: string, cells: PopulationCell[], bands: Band[]): Finding[] {
  const whole = sumOf(cells);
  return SIDES.map((side) => {
    const isUseful = (_: unknown, at: number) => {
      const { good, bad, all } = sumOf(side === "pass" ? cells.slice(at) : cells.slice(0, at + 1));
      return side === "pass"
        ? bad <= Math.min(0.05 * all, whole.bad / 2) && good >= whole.good / 10
        : good <= 0.2 * all && bad >= whole.bad / 10;
    };
    const value = shareOf(bands, (band) => band[side]!.tooWeak);
    const limit = cells.some(isUseful) ? { atMost: 0.05, samples: bands.length } : {};
    return { setting, measure: `${side} side called too weak`, value, ...limit };
  });
}

async function* hardestGraders(samples: number): AsyncIterable<Finding> {
  for (const [name, cells] of hardCases) {
    for (const size of [100, 300, 1000, 10_000]) {
      const setting = `${name}, ${size} items`;
      const random = randomFor(setting);
      const times = size > 1000 ? samples / 3 : samples;
      const bands = await repeat(times, () => bandOf(drawTally(cells, size, random)));
      yield* promiseFindings(setting, cells, bands).slice(0, 2);
    }
  }
}

async function* plentifulLabels(samples: number): AsyncIterable<Finding> {
  const sureAndWrong = population(calibratedGrader).map((cell) =>
    cell.score === 1 ? { score: 1, good: cell.good * 0.94, bad: cell.good * 0.06 } : cell,
  );
  const cases = [
    ["weak", population(named("weak")), 100_000],
    ["1% flipped", population(named("1% flipped")), 3000],
    ["6% wrong at a score of 1", sureAndWrong, 30_000],
  ] as const;
  for (const [name, cells, size] of cases) {
    const setting = `${name}, ${size} items`;
    const random = randomFor(setting);
    const bands = await repeat(samples / 3, () => bandOf(drawTally(cells, size, random)));
    yield* promiseFindings(setting, cells, bands);
    const value = shareOf(bands, ({ passAt }) => passAt !== null);
    yield { setting, measure: "pass line certified", value, atLeast: 0.8 };
  }
}

/** Collects as many more labels as a side asks for, and sees whether it is then certified. */
async function* forecasts(samples: number): AsyncIterable<Finding> {
  const fair = graderWith("fair", { separation: 1.6 });
  for (const grader of [
    ...["calibrated", "1% flipped", "3% bad"].map(named),
    fair,
    named("weak"),
  ]) {
    const cells = population(grader);
    for (const size of [50, 200]) {
      const setting = `${grader.name}, ${size} items`;
      const random = randomFor(`forecast for ${setting}`);
      for (const side of SIDES) {
        const outcomes = await repeat(samples / 2, async () => {
          const rows = drawTally(cells, size, random);
          const more = (await bandOf(rows))[side]!.labelsNeeded;
          if (more === null) return [];
          const later = await bandOf([...rows, ...drawTally(cells, more, random)]);
          return [later[side]!.status === "certified"];
        });
        const asked = outcomes.flat();
        if (asked.length < outcomes.length / 5) continue;
        const measure = `${side} line certified after the labels asked for`;
        const aim = grader !== calibratedGrader;
        yield { setting, measure, value: shareOf(asked, Boolean), atLeast: 0.6, aim };
      }
    }
  }
}

export const study: Study = async function* (effort) {
  const samples = Math.ceil(SAMPLES * effort);
  yield* everyGrader(samples);
  yield* hardestGraders(samples);
  yield* plentifulLabels(samples);
  yield* forecasts(samples);
};
