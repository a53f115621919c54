import { rules } from "../../src/analysis/rules/rules.js";
import type { RulesResult } from "../../src/analysis/rules/types.js";
import type { Estimate } from "../../src/stats/estimate.js";
import { drawNormal, hashText, type Random, seededRandom } from "../../src/stats/random.js";
import { softmax } from "../../src/stats/softmax.js";
import type { Study } from "./study.js";

const SAMPLES = 600;
const SIZES = [30, 100, 300];
/** A sample so large that its figures stand for the truth. */
const POPULATION = 100_000;
const LEVELS = [0, 1, 2, 3];

function drawAnswer(level: number, random: Random): number[] {
  const seen = level + 0.8 * drawNormal(random);
  return softmax(LEVELS.map((one) => -((one - seen) ** 2))).map(
    (chance) => Math.round(100 * chance) / 100,
  );
}

function drawAnswers(items: number, random: Random): object[] {
  return Array.from({ length: items }, (_, item) => {
    const level = Math.floor(LEVELS.length * Math.sqrt(random()));
    return { item, probabilities: drawAnswer(level, random), label: level };
  });
}

/** One choice among three candidates, of which the highest level succeeds. */
function drawTasks(tasks: number, random: Random): object[] {
  // Names settle ties, so each sample needs its own.
  const prefix = random();
  return Array.from({ length: tasks }, (_, task) =>
    [1, 2, 3].map((level) => ({
      task: `${prefix}-${task}`,
      item: level,
      parent: null,
      probabilities: drawAnswer(level, random),
      success: level === 3,
    })),
  ).flat();
}

function estimatesIn(result: RulesResult): Map<string, Estimate> {
  const shown = ({ rule }: { rule: string }) => ["top", "kg-rag", "proximity"].includes(rule);
  if (result.input === "graph") {
    return new Map(
      result.runs
        .filter(shown)
        .map((run) => [`${run.rule} difference in tasks solved`, run.difference!.successRate]),
    );
  }
  return new Map(
    result.groups[0]!.rules.filter(shown).flatMap(({ rule, concordance, difference }) => [
      [`${rule} concordance`, concordance],
      [`${rule} difference`, difference],
    ]),
  );
}

export const study: Study = async function* (effort) {
  const samples = Math.ceil(SAMPLES * effort);
  for (const [unit, draw] of [
    ["items", drawAnswers],
    ["tasks", drawTasks],
  ] as const) {
    const random = seededRandom(hashText(`rules ${unit}`));
    const measure = async (size: number) =>
      estimatesIn(await rules(draw(size, random), { levels: LEVELS, k: 1 }));
    const truth = await measure(POPULATION);
    for (const size of SIZES) {
      const covered = new Map<string, number>();
      for (let sample = 0; sample < samples; sample++) {
        for (const [name, estimate] of await measure(size)) {
          const value = truth.get(name)!.value!;
          const covers = estimate.value !== null && estimate.low <= value && value <= estimate.high;
          covered.set(name, (covered.get(name) ?? 0) + Number(covers));
        }
      }
      for (const [name, count] of covered) {
        yield {
          setting: `${size} ${unit}`,
          measure: `${name} covered`,
          value: count / samples,
          atLeast: 0.92,
          samples,
        };
      }
    }
  }
};
