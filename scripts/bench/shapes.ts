import { sigmoid } from "../../src/stats/logit.js";
import { drawNormal, mix, type Random, seededRandom } from "../../src/stats/random.js";

export type Cells = Record<string, string | number | boolean | null>;

/** Gives the row at an index. Every shape is simulated. */
type Shape = (row: number, random: Random) => Cells;

const DAY_MS = 86_400_000;
const FILLER = "The reply cites the plan, changes two files and adds a test. ".repeat(16);

const rounded = (value: number) => Math.round(value * 100) / 100;

/** An item's truth on a check, the same in every shape and on every repeat. */
function truth(item: number, check: number) {
  const random = seededRandom(mix(item, check));
  const evidence = 1.6 * drawNormal(random) + 0.8;
  return { evidence, label: Number(random() < sigmoid(evidence)) };
}

/** One yes-or-no answer per item and check, each check miscalibrated in its own way. */
function binary(row: number, checks = 20, noise = 0) {
  const [item, check] = [Math.floor(row / checks), row % checks];
  const { evidence, label } = truth(item, check);
  const probability = sigmoid((evidence + noise) * (0.6 + (1.2 * check) / checks));
  const names = { item: `item-${item}`, check: `check-${check}`, grader: "judge-a", version: "v1" };
  return { ...names, probability, label };
}

function twoDecimals(row: number, checks?: number, noise?: number) {
  const cells = binary(row, checks, noise);
  return { ...cells, probability: rounded(cells.probability) };
}

function drawDistribution(classes: number, random: Random): { chances: number[]; drawn: number } {
  const odds = Array.from({ length: classes }, () => Math.exp(3 * drawNormal(random)));
  const total = odds.reduce((sum, value) => sum + value);
  let left = random() * total;
  const drawn = odds.findIndex((value) => (left -= value) < 0);
  return {
    chances: odds.map((value) => Number((value / total).toFixed(4))),
    drawn: Math.max(0, drawn),
  };
}

function distribution(classes: number): Shape {
  return (row, random) => {
    const { item, check } = binary(row);
    const { chances, drawn } = drawDistribution(classes, random);
    return { item, check, probabilities: JSON.stringify(chances), label: `c${drawn}` };
  };
}

/** The names of `distribution`'s classes. */
export function classNames(classes: number): string {
  return Array.from({ length: classes }, (_, index) => `c${index}`).join();
}

/** `times` rows for each item and check, told apart by what `vary` adds. */
function several(times: number, vary: (turn: number) => Cells): Shape {
  return (row, random) => ({
    ...twoDecimals(Math.floor(row / times), 20, 0.3 * drawNormal(random)),
    ...vary(row % times),
  });
}

const answerOnly = (row: number) => ({ ...twoDecimals(row), label: null });

export const shapes = {
  full: (row) => binary(row),
  "2dp": (row) => twoDecimals(row),
  ordinal: distribution(4),
  "255-options": distribution(255),
  "top-label": (row, random) => {
    const { item, check } = binary(row);
    const [predicted, probability] = [Math.floor(random() * 10), rounded(0.3 + 0.7 * random())];
    const label = random() < probability ? predicted : (predicted + 1) % 10;
    return { item, check, predicted: `c${predicted}`, probability, label: `c${label}` };
  },
  verdict: (row) => {
    const { item, check, probability, label } = binary(row);
    return { item, check, predicted: probability >= 0.5 ? "yes" : "no", label };
  },
  rating: (row) => {
    const { item, check, probability, label } = binary(row);
    return { item, check, rating: 1 + Math.round(4 * probability), label };
  },
  "200-checks": (row) => twoDecimals(row, 200),
  "1000-checks": (row) => twoDecimals(row, 1000),
  "2-versions": several(2, (turn) => ({ version: `v${turn + 1}` })),
  "50-versions": several(50, (turn) => ({ version: `v${turn + 1}` })),
  "2-graders": several(2, (turn) => ({ grader: turn === 0 ? "judge-a" : "judge-b" })),
  repeats: several(5, (run) => ({ run })),
  raters: (row, random) => {
    const cells = twoDecimals(Math.floor(row / 3));
    return {
      ...cells,
      rater: `r${row % 3}`,
      label: random() < 0.1 ? 1 - cells.label : cells.label,
    };
  },
  audited: (row, random) => {
    const cells = binary(row);
    const rate = Math.abs(cells.probability - 0.5) < 0.2 ? 1 : 0.05;
    return random() < rate
      ? { ...cells, sample_rate: rate }
      : { ...cells, label: null, sample_rate: null };
  },
  "long-text": (row) => ({ ...twoDecimals(row), transcript: FILLER + row }),
  timed: (row, random) => {
    const time = new Date(Date.UTC(2026, 0, 1) + Math.floor(random() * 60 * DAY_MS));
    return { ...twoDecimals(row), time: time.toISOString() };
  },
  unlabelled: answerOnly,
  labels: (row) => {
    const { item, check, label } = binary(row);
    return { item, check, label };
  },
  "billion-counted": (row) => {
    const [probability, label] = [(row % 101) / 100, Math.floor(row / 101) % 2];
    const count = Math.round(495_050 * (label ? probability : 1 - probability)) + 1;
    return { check: `check-${Math.floor(row / 202)}`, probability, label, count };
  },
  states: (row) => ({ item: `item-${row}`, state: `Simulated change ${row}.` }),
  graph: (row, random) => {
    const node = row % 40;
    return {
      task: `task-${Math.floor(row / 40)}`,
      item: `node-${node}`,
      parent: node === 0 ? null : `node-${Math.floor((node - 1) / 3)}`,
      probabilities: JSON.stringify(drawDistribution(4, random).chances),
      success: node > 12 && random() < 0.1,
    };
  },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof shapes;
