// Checks the verdicts, intervals and labels needed of `compare`, on graders near 88% agreement.
import { compare } from "../../src/analysis/compare/compare.js";
import type { CheckComparison } from "../../src/analysis/compare/types.js";
import type { Estimate } from "../../src/stats/estimate.js";
import { seededRandom } from "../../src/stats/random.js";
import {
  bandAndAudit,
  drawAnswers,
  drawItems,
  type Skill,
  sharesOf,
  skill,
  usualWorld,
  type World,
} from "./pairs.js";
import type { Finding, Study } from "./study.js";

const OLD = skill(0.88);
const random = seededRandom(4);

type Rows = object[];

function drawPair(size: number, candidate: Skill, world: World = usualWorld) {
  const items = drawItems(world, size, random);
  return [
    drawAnswers(items, OLD, world, random),
    drawAnswers(items, candidate, world, random),
  ] as const;
}

async function compared([old, next]: readonly [Rows, Rows]): Promise<CheckComparison> {
  return (await compare(old, next)).checks[0]!;
}

function fromBand([old, next]: ReturnType<typeof drawPair>): [Rows, Rows] {
  return [bandAndAudit(old, random), next.map((row) => ({ ...row, label: null }))];
}

/** Three raters, each wrong one time in ten, which shrinks every difference by a fifth. */
function withRaters([old, next]: ReturnType<typeof drawPair>): [Rows, Rows] {
  const votes = old.map(
    ({ label }) => [0, 1, 2].filter(() => random() < 0.1 !== (label === 1)).length / 3,
  );
  const relabel = (rows: typeof old) => rows.map((row, at) => ({ ...row, label: votes[at] }));
  return [relabel(old), relabel(next)];
}

function withoutErrors([old, next]: ReturnType<typeof drawPair>): [Rows, Rows] {
  return [old, next.filter(({ probability, label }) => Number(probability >= 0.5) === label)];
}

const loose: World = { goodShare: 0.7, shared: 0.5 };
const mostlyGood: World = { goodShare: 0.95, shared: 0.8 };
const atMargin = skill(0.85);
const never = { atMost: 0 };
const seldom = { atMost: 0.05 };

type Case = [
  setting: string,
  draw: () => readonly [Rows, Rows],
  verdict: "switch" | "keep",
  limit: Partial<Finding>,
  samples: number,
];

const CASES: Case[] = [
  ...[100, 300, 1000].map(
    (size): Case => [
      `at the margin, ${size} items`,
      () => drawPair(size, atMargin),
      "switch",
      seldom,
      1000,
    ],
  ),
  [
    "at the margin, never right where the old is wrong, 100 items",
    () => drawPair(100, atMargin, { goodShare: 0.7, shared: 1 }),
    "switch",
    seldom,
    1000,
  ],
  [
    "at the margin, loosely correlated, 300 items",
    () => drawPair(300, atMargin, loose),
    "switch",
    seldom,
    1000,
  ],
  [
    "at the margin, band and audit labels, 2,000 items",
    () => fromBand(drawPair(2000, atMargin)),
    "switch",
    seldom,
    500,
  ],
  [
    "at the margin, three raters, 300 items",
    () => withRaters(drawPair(300, skill(0.88 - 0.03 / 0.8))),
    "switch",
    seldom,
    600,
  ],
  [
    "at the margin on bad items only, 1,000 items",
    () => drawPair(1000, { good: 0.95, bad: 0.73 }),
    "switch",
    seldom,
    300,
  ],
  ...[50, 300, 1000].map(
    (size): Case => [
      `passes everything, 95% good, ${size} items`,
      () => drawPair(size, { good: 1, bad: 0 }, mostlyGood),
      "switch",
      never,
      400,
    ],
  ),
  [
    "9 points worse, its errors left out, 300 items",
    () => withoutErrors(drawPair(300, skill(0.79))),
    "switch",
    { atMost: 0.01 },
    300,
  ],
  ...[usualWorld, loose].flatMap((world): Case[] => {
    const kind = world === loose ? ", loosely correlated" : "";
    return [
      [
        `10 points better${kind}, 300 items`,
        () => drawPair(300, skill(0.98), world),
        "switch",
        { atLeast: 0.95 },
        400,
      ],
      [
        `9 points worse${kind}, 300 items`,
        () => drawPair(300, skill(0.79), world),
        "keep",
        { atLeast: 0.8 },
        400,
      ],
      [
        `equal${kind}, 1,000 items`,
        () => drawPair(1000, OLD, world),
        "switch",
        { atLeast: 0.7 },
        400,
      ],
    ];
  }),
];

async function* verdicts(effort: number): AsyncIterable<Finding> {
  for (const [setting, draw, verdict, limit, samples] of CASES) {
    const { given } = await sharesOf(Math.ceil(samples * effort), async () => ({
      given: (await compared(draw())).verdict === verdict,
    }));
    yield { setting, measure: verdict, ...given, ...limit };
  }
}

const FIGURES = ["agreement", "missed", "blocked", "brier", "ece", "auroc"] as const;

async function* coverage(effort: number): AsyncIterable<Finding> {
  const candidate = { good: 0.9, bad: 0.7 };
  // So many items that their figures stand for the truth.
  const truth = (await compared(drawPair(200_000, candidate))).evidence!.metrics;
  const draws: [string, () => readonly [Rows, Rows]][] = [
    ["50 items", () => drawPair(50, candidate)],
    ["300 items", () => drawPair(300, candidate)],
    ["band and audit labels, 1,000 items", () => fromBand(drawPair(1000, candidate))],
  ];
  for (const [setting, draw] of draws) {
    const covered = await sharesOf(Math.ceil(500 * effort), async () => {
      const { metrics } = (await compared(draw())).evidence!;
      const covers = (estimate: Estimate, wanted: number) =>
        estimate.value === null ? null : estimate.low <= wanted && wanted <= estimate.high;
      return Object.fromEntries(
        FIGURES.map((name) => [
          name,
          covers(metrics[name].difference, truth[name].difference.value!),
        ]),
      );
    });
    for (const name of FIGURES)
      yield { setting, measure: `${name} difference covered`, ...covered[name]!, atLeast: 0.95 };
  }
}

/** Follows the advice, with a true difference drawn anywhere from 8 points worse to 5 better. */
async function* labelsNeeded(effort: number): AsyncIterable<Finding> {
  for (const size of [40, 150, 400]) {
    const shares = await sharesOf(Math.ceil(400 * effort), async () => {
      const candidate = skill(0.8 + 0.13 * random());
      const [old, next] = drawPair(size, candidate);
      const { labelsNeeded: needed } = await compared([old, next]);
      if (needed === null) return { all: null, quarter: null };
      const more = drawPair(needed, candidate);
      const settles = async (added: number) =>
        (
          await compared([
            [...old, ...more[0].slice(0, added)],
            [...next, ...more[1].slice(0, added)],
          ])
        ).verdict !== "inconclusive";
      return { all: await settles(needed), quarter: await settles(Math.ceil(needed / 4)) };
    });
    const setting = `inconclusive at ${size} items`;
    yield { setting, measure: "settled by the labels asked for", ...shares.all, atLeast: 0.8 };
    yield { setting, measure: "settled by a quarter of them", ...shares.quarter, atMost: 0.8 };
  }
}

export const study: Study = async function* (effort) {
  yield* verdicts(effort);
  yield* coverage(effort);
  yield* labelsNeeded(effort);
};
