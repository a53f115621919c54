// Checks the false-alarm rate and the power of `drift`, on graders near 88% agreement.
import { drift } from "../../src/analysis/drift/drift.js";
import type { Drift } from "../../src/analysis/drift/types.js";
import { drawNormal, seededRandom } from "../../src/stats/random.js";
import {
  bandAndAudit,
  drawAnswers,
  drawItems,
  type Item,
  sharesOf,
  skill,
  usualWorld,
  type World,
} from "./pairs.js";
import type { Finding, Study } from "./study.js";

const USUAL = 0.88;
const DAY = 86_400_000;
const random = seededRandom(5);
const seldom = { atMost: 0.05 };

function answers(items: readonly Item[], agreement: number, fields: object, world = usualWorld) {
  return drawAnswers(items, skill(agreement), world, random).map((row) =>
    Object.assign(row, fields),
  );
}

interface Suite {
  size: number;
  /** The share of the second version's items that the first also had. */
  kept: number;
  fall?: number;
  world?: World;
}

/** Two versions on ten checks of the same items. Any fall is on the first check. */
function twoVersions({ size, kept, fall = 0, world = usualWorld }: Suite) {
  const [first, others] = [drawItems(world, size, random), drawItems(world, size, random)];
  const second = first.map((item, at) => (at < kept * size ? item : others[at]!));
  // An item that is hard for one check is hard for all: the worst case for the test over all checks.
  return Array.from({ length: 10 }, (_, check) => [
    ...answers(first, USUAL, { check: `c${check}`, version: "1" }, world),
    ...answers(
      second,
      USUAL - (check === 0 ? fall : 0),
      { check: `c${check}`, version: "2" },
      world,
    ),
  ]).flat();
}

const loose: World = { goodShare: 0.7, shared: 0.5 };

/** No labels, and a second version that differs from the first by a few hundredths. */
function jittered() {
  const first = twoVersions({ size: 300, kept: 1 }).filter(
    (row) => (row as { version?: string }).version === "1",
  );
  const moved = (score: number) =>
    Math.min(1, Math.max(0, Number((score + 0.02 * drawNormal(random)).toFixed(2))));
  const second = first.map((row) => ({
    ...row,
    version: "2",
    probability: moved(row.probability),
  }));
  return [...first, ...second].map((row) => ({ ...row, label: null }));
}

/** No labels, a noisy grader, and two runs of each version to show its noise. */
function repeated() {
  const items = drawItems(loose, 300, random);
  return [0, 1, 2, 3].flatMap((run) =>
    answers(items, USUAL, { version: `${run >> 1}`, run, label: null }, loose),
  );
}

/** No labels and no repeats, so that nothing shows how noisy the grader is. */
function unlabelled(world: World) {
  const items = drawItems(world, 300, random);
  return ["1", "2"].flatMap((version) => answers(items, USUAL, { version, label: null }, world));
}

/** A second run on only the items that the first run's band and audit sent for labelling. */
function labelledOnly() {
  const items = drawItems(loose, 3000, random);
  const first = bandAndAudit(answers(items, USUAL, { version: "1" }, loose), random);
  const second = answers(items, USUAL, { version: "2" }, loose);
  return first.flatMap((row, at) => (row.label === null ? [] : [row, second[at]!]));
}

/** A pass line of 0.5 is wrong on 0.3 × 0.12 of the 0.652 that it passes: exactly its promise. */
async function* policyAtItsLimit(effort: number): AsyncIterable<Finding> {
  const maxFalsePass = (0.3 * 0.12) / (0.3 * 0.12 + 0.7 * 0.88);
  const policy = { format: 1, checks: { default: { failBelow: null, passAt: 0.5 } } } as const;
  for (const size of [60, 300]) {
    const { alarm } = await sharesOf(Math.ceil(1000 * effort), async () => {
      const rows = answers(drawItems(usualWorld, size, random), USUAL, {});
      return { alarm: (await drift(rows, { policy, maxFalsePass })).drifted };
    });
    yield {
      setting: `a line exactly at its promise, ${size} items`,
      measure: "any alarm",
      ...alarm,
      ...seldom,
    };
  }
}

async function* versions(effort: number): AsyncIterable<Finding> {
  const unchanged: [string, () => object[], number][] = [
    ["10 checks, the same 300 items", () => twoVersions({ size: 300, kept: 1 }), 400],
    ["10 checks, 300 fresh items", () => twoVersions({ size: 300, kept: 0 }), 400],
    [
      "10 checks, 300 items of which half are fresh",
      () => twoVersions({ size: 300, kept: 0.5 }),
      200,
    ],
    ["10 checks, 40 fresh items", () => twoVersions({ size: 40, kept: 0 }), 400],
    [
      "10 checks, 500 fresh items, band and audit labels",
      () => bandAndAudit(twoVersions({ size: 500, kept: 0 }), random),
      200,
    ],
    ["10 checks, no labels, re-run jitter", jittered, 100],
    ["a noisy grader with repeats, no labels", repeated, 400],
    ...[0.99, 0.95, 0.8, 0].map((shared): [string, () => object[], number] => [
      `no repeats or labels, ${100 * shared}% of the noise fixed by the item`,
      () => unlabelled({ ...usualWorld, shared }),
      200,
    ]),
    ["run again on its band and audit alone", labelledOnly, 200],
  ];
  for (const [setting, draw, samples] of unchanged) {
    const { alarm } = await sharesOf(Math.ceil(samples * effort), async () => ({
      alarm: (await drift(draw())).drifted,
    }));
    yield { setting: `unchanged, ${setting}`, measure: "any alarm", ...alarm, ...seldom };
  }
  for (const world of [usualWorld, loose]) {
    const { pinned } = await sharesOf(Math.ceil(200 * effort), async () => {
      const { checks } = await drift(twoVersions({ size: 300, kept: 1, fall: 0.1, world }));
      return { pinned: checks.every(({ check, drifted }) => drifted === (check === "c0")) };
    });
    const setting = `a 10-point fall on 1 of 10 checks, 300 paired items${world === loose ? ", loosely correlated" : ""}`;
    yield { setting, measure: "found on that check alone", ...pinned, atLeast: 0.8 };
  }
  const { alarm } = await sharesOf(Math.ceil(100 * effort), async () => {
    const items = drawItems(usualWorld, 300, random);
    const later = random() < 0.5 ? items : drawItems(usualWorld, 300, random);
    const failing = answers(later, USUAL, { version: "2" }).map((row, at) =>
      at === 0 ? row : { ...row, probability: null },
    );
    return {
      alarm: (await drift([...answers(items, USUAL, { version: "1" }), ...failing])).drifted,
    };
  });
  yield { setting: "299 failures in 300", measure: "alarm", ...alarm, atLeast: 1 };
}

interface Traffic {
  daily: number;
  /** The items of one day, given those of the day before. */
  next: (yesterday: Item[]) => Item[];
}

const fresh = (daily: number): Traffic => ({
  daily,
  next: () => drawItems(usualWorld, daily, random),
});
const fixedSet = (daily: number): Traffic => ({ daily, next: (items) => items });
const rolling = (daily: number): Traffic => ({
  daily,
  next: (items) => [...items.slice(daily / 5), ...drawItems(usualWorld, daily / 5, random)],
});

/** Grows a log a day at a time, and looks on each day from `firstLook`. The day of the first alarm, or null. */
async function firstAlarm(
  traffic: Traffic,
  {
    days,
    firstLook,
    fallsOn = Infinity,
    window,
  }: { days: number; firstLook: number; fallsOn?: number; window: NonNullable<Drift["window"]> },
): Promise<number | null> {
  const log = {
    item: [] as string[],
    probability: [] as number[],
    label: [] as unknown[],
    time: [] as number[],
  };
  let items = drawItems(usualWorld, traffic.daily, random);
  for (let day = 0; day < days; day++, items = traffic.next(items)) {
    for (const row of answers(items, day >= fallsOn ? USUAL - 0.1 : USUAL, {})) {
      log.item.push(row.item);
      log.probability.push(row.probability);
      log.label.push(row.label);
      // From a Monday.
      log.time.push(Date.UTC(2026, 0, 5) + day * DAY);
    }
    if (day >= firstLook && (await drift(log, { window })).drifted) return day;
  }
  return null;
}

/** 20 days of band and audit labels. On the last few, only the band has been labelled so far. */
function auditedLog(late: number) {
  return Array.from({ length: 20 }, (_, day) => {
    const time = Date.UTC(2026, 0, 5 + day);
    const rows = bandAndAudit(answers(drawItems(usualWorld, 200, random), USUAL, { time }), random);
    const waits = (row: object) =>
      day >= 20 - late && "sample_rate" in row && row.sample_rate !== 1;
    return rows.map((row) => (waits(row) ? { ...row, label: null, sample_rate: null } : row));
  }).flat();
}

async function* windows(effort: number): AsyncIterable<Finding> {
  const unchanged: [string, Traffic, "day" | "week", number][] = [
    ["30 fresh items a day, by day", fresh(30), "day", 60],
    ["20 fresh items a day, by week", fresh(20), "week", 70],
    ["the same 50 items each day", fixedSet(50), "day", 30],
    ["50 items a day, each graded on 5 days", rolling(50), "day", 30],
  ];
  for (const [traffic, draw, window, days] of unchanged) {
    const { alarm } = await sharesOf(Math.ceil(100 * effort), async () => ({
      alarm:
        (await firstAlarm(draw, { days, window, firstLook: window === "day" ? 1 : 7 })) !== null,
    }));
    yield {
      setting: `unchanged, ${traffic}, a look on each of ${days} days`,
      measure: "any alarm",
      ...alarm,
      ...seldom,
    };
  }
  for (const late of [0, 3]) {
    const { alarm, waits } = await sharesOf(Math.ceil(100 * effort), async () => {
      const { drifted, checks } = await drift(auditedLog(late), { window: "day" });
      return { alarm: drifted, waits: checks[0]!.findings.length > 0 };
    });
    const setting = `unchanged, band and audit labels, the audit ${late} days late`;
    yield { setting, measure: "any alarm", ...alarm, ...seldom };
    yield { setting, measure: "labels set aside", ...waits, ...(late === 0 && seldom) };
  }
  const falling: [string, Traffic, number][] = [
    ["100 fresh items a day", fresh(100), 10],
    ["100 fresh items a day", fresh(100), 180],
    ["the same 100 items each day", fixedSet(100), 60],
  ];
  for (const [traffic, draw, fallsOn] of falling) {
    const delays: number[] = [];
    for (let sample = 0; sample < Math.ceil(50 * effort); sample++) {
      const day = await firstAlarm(draw, {
        days: fallsOn + 30,
        firstLook: fallsOn,
        fallsOn,
        window: "day",
      });
      delays.push(day === null ? 31 : day - fallsOn + 1);
    }
    const setting = `a 10-point fall after ${fallsOn} days, ${traffic}`;
    delays.sort((a, b) => a - b);
    yield {
      setting,
      measure: "median days to the alarm",
      value: delays[delays.length >> 1]!,
      atMost: 5,
    };
    const soon = delays.filter((delay) => delay <= 7).length / delays.length;
    yield {
      setting,
      measure: "found within a week",
      value: soon,
      atLeast: 0.8,
      samples: delays.length,
    };
  }
}

export const study: Study = async function* (effort) {
  yield* versions(effort);
  yield* policyAtItsLimit(effort);
  yield* windows(effort);
};
