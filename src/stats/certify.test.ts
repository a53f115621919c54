import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose, loadVector } from "../testing/vectors.js";
import { binomialCdf } from "./binomial.js";
import { certifiedReach, fewestTrials, showsAlone, type Steps } from "./certify.js";
import { firstPassage } from "./first-passage.js";
import { TailWalk } from "./tail-walk.js";

const claim = { target: 0.05, risk: 0.05 };

function stepsOf(trials: number[], events: number[]): Steps {
  return { length: trials.length, trials: (at) => trials[at]!, events: (at) => events[at]! };
}

/** Every run of so many trials, as its running count of events and its chance at each rate. */
function* everyRun(rates: number[]) {
  for (let bits = 0; bits < 2 ** rates.length; bits++) {
    let [count, chance] = [0, 1];
    const events = rates.map((rate, trial) => {
      const event = (bits >> trial) & 1;
      chance *= event ? rate : 1 - rate;
      return (count += event);
    });
    yield { events, chance };
  }
}

describe("the threshold-risk-control vector", () => {
  const { expected } = loadVector("threshold-risk-control");
  const counts: { accepted: number[]; errors: number[] } = expected.counts!.value;
  const [trials, events] = [counts.accepted.toReversed(), counts.errors.toReversed()];

  test("the tails match, worked out afresh or along the path", () => {
    const walk = new TailWalk(0.1);
    const walked = trials.map((count, at) => walk.moveTo(count, events[at]!).tail);
    const afresh = trials.map((count, at) => binomialCdf(events[at]!, count, 0.1));
    expectClose(walked.reverse(), expected.pValues!.value, 1e-10);
    expectClose(afresh.reverse(), expected.pValues!.value, 1e-10);
  });

  test("it certifies more than Holm's two lines, and none whose own test fails", () => {
    // The p-values from the strictest line are 0.002, 0.001, 0.031, 0.067, 0.131.
    const reach = certifiedReach(stepsOf(trials, events), { target: 0.1, risk: 0.1 }, 0);
    expect([2, 3]).toContain(reach);
  });
});

test.each([
  [0.1, 29],
  [0.05, 59],
  [0.01, 299],
])("a target of %d takes %d trials without an event", (target, fewest) => {
  const strict = { target, risk: 0.05 };
  expect(fewestTrials(strict)).toBe(fewest);
  expect(certifiedReach(stepsOf([fewest], [0]), strict, 0)).toBe(0);
  expect(certifiedReach(stepsOf([fewest - 1], [0]), strict, 0)).toBe(-1);
});

test("one bad look does not block the later ones", () => {
  expect(certifiedReach(stepsOf([100, 1000, 2000], [8, 20, 400]), claim, 700)).toBe(1);
});

test("billions of trials take no longer to settle", () => {
  expect(certifiedReach(stepsOf([1e9, 2e9], [4.99e7, 1.001e8]), claim, 1e9)).toBe(0);
});

test("the shortcut for clear cases never disagrees with the exact tail", () => {
  const counts = fc.tuple(
    fc.integer({ min: 1, max: 5000 }),
    fc.double({ min: 0, max: 0.06, noNaN: true }),
  );
  fc.assert(
    fc.property(counts, ([trials, rate]) => {
      const events = Math.floor(trials * rate);
      expect(showsAlone(events, trials, claim)).toBe(binomialCdf(events, trials, 0.05) <= 0.05);
    }),
  );
});

test("the chance of a first passage is that of all runs that make one", () => {
  const checkpoints = [4, 7, 8, 12].map((trials) => ({ trials, level: 0.5 / Math.sqrt(trials) }));
  let chance = 0;
  for (const run of everyRun(Array<number>(12).fill(0.4))) {
    const passes = checkpoints.some(
      ({ trials, level }) => binomialCdf(run.events[trials - 1]!, trials, 0.4) <= level,
    );
    if (passes) chance += run.chance;
  }
  expect(chance).toBeGreaterThan(0.2);
  expect(firstPassage(checkpoints, 0.4)).toBeCloseTo(chance, 12);
});

test.each([0, 6, 13])(
  "over all runs, no false claim is likelier than the risk (%d)",
  (favoured) => {
    const loose = { target: 0.45, risk: 0.1 };
    const trials = Array.from({ length: 13 }, (_, trial) => trial + 1);
    const runs = [...everyRun(trials.map(() => loose.target))].map(({ events, chance }) => ({
      reach: certifiedReach(stepsOf(trials, events), loose, favoured),
      chance,
    }));
    // At the target every step is on the edge, so any claim at all is the worst case.
    const claimed = runs.reduce((sum, { reach, chance }) => (reach >= 0 ? sum + chance : sum), 0);
    expect(claimed).toBeLessThanOrEqual(loose.risk);
    expect(claimed).toBeGreaterThan(loose.risk * 0.7);
  },
);
