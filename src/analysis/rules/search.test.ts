import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { calibrant, projectRoot } from "../../testing/cli.js";
import { rules } from "./rules.js";
import { search } from "./search.js";
import type { SearchStudy } from "./types.js";

type Row = {
  task: string;
  item: string;
  parent: string | null;
  probabilities: number[] | null;
  success: boolean;
};

const row = (
  item: string,
  parent: string | null,
  probabilities: number[] | null,
  success = false,
): Row => ({ task: "t", item, parent, probabilities, success });
const study = async (rows: object[], options = {}) =>
  (await rules(rows, { k: 1, ...options })) as SearchStudy;
const runOf = ({ runs }: SearchStudy, rule: string) => runs.find((run) => run.rule === rule)!;
const keptBy = ({ examples }: SearchStudy, rule: string) =>
  examples[0].paths.find((path) => path.rule === rule)!.kept;

const APP = [
  row("Home", null, null),
  row("Help", "Home", [0.7, 0.2, 0.1]),
  row("Settings", "Home", [0.2, 0.7, 0.1]),
  row("Notifications", "Settings", [0.2, 0.7, 0.1]),
  row("Privacy Policy", "Settings", [0.02, 0.08, 0.9], true),
];
const A_OR_C = [row("A", null, [0.1, 0.2, 0.7], true), row("C", null, [0.9, 0.08, 0.02])];
const NAVIGATION: Row[] = readFileSync(join(projectRoot, "datasets/navigation.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function live(rows: Row[], options = {}) {
  return search({
    start: rows[0],
    expand: async ({ item }) => rows.filter(({ parent }) => parent === item),
    score: async ({ probabilities }) => probabilities,
    isDone: async ({ success }) => success,
    ...options,
  });
}

test.each(["kg-rag", "expected"])(
  "%s goes from Home to Settings to Privacy Policy",
  async (rule) => {
    const result = await study(APP);
    expect(keptBy(result, rule)).toEqual([["Settings"], ["Privacy Policy"]]);
    expect(runOf(result, rule)).toMatchObject({ solved: 1, scored: 4 });
    const { path, scored } = await live(APP, { rule });
    expect([path!.map(({ item }) => item), scored]).toEqual([
      ["Home", "Settings", "Privacy Policy"],
      4,
    ]);
  },
);

test("offered A and C, KG-RAG keeps C and the expected level keeps A", async () => {
  const result = await study(A_OR_C);
  expect([keptBy(result, "kg-rag"), keptBy(result, "expected")]).toEqual([[["C"]], [["A"]]]);
  // One task proves nothing.
  expect(runOf(result, "kg-rag").difference!.successRate).toMatchObject({
    value: -1,
    high: expect.toSatisfy((high) => high > 0),
  });
});

test("only the final check decides success, and only for a kept candidate", async () => {
  const rows = [row("sure", null, [0, 0, 1]), row("doubted", null, [0.9, 0.1, 0], true)];
  expect(runOf(await study(rows), "expected").solved).toBe(0);
  expect(runOf(await study(rows, { k: 2 }), "expected").solved).toBe(1);
});

test("widening keeps more only when the best candidate is unsure", async () => {
  const offered = (best: number[]) => [
    row("best", null, best),
    row("right", null, [0.9, 0.1, 0], true),
  ];
  expect(runOf(await study(offered([0.1, 0.2, 0.7])), "widening").solved).toBe(1);
  expect(runOf(await study(offered([0.1, 0.2, 0.7]), { widenBelow: 0.4 }), "widening").solved).toBe(
    0,
  );
});

test("no rule exceeds the budget", async () => {
  const { runs } = await study(NAVIGATION, { k: [1, 5], budget: 7 });
  expect(runs.map(({ scored }) => scored)).toEqual(runs.map(() => 700));
  const endless = await search({
    start: 0,
    expand: (n) => [n + 1, n + 2],
    score: () => [0.5, 0.5],
    isDone: () => false,
  });
  expect(endless).toMatchObject({ solved: false, scored: 1000, stopped: "budget" });
});

test("a grader failure ranks last, and is counted", async () => {
  const rows = [
    row("Home", null, null),
    row("failed", "Home", null, true),
    row("poor", "Home", [1, 0, 0]),
  ];
  expect(await study(rows)).toMatchObject({ failures: 1, runs: Array(7).fill({ solved: 0 }) });
  expect(await live(rows)).toMatchObject({ failures: 1, stopped: "dead-end" });
});

test("ties favour neither row order nor names", async () => {
  const rows = Array.from({ length: 400 }, (_, task) =>
    [row("a", null, [0.5, 0.5], true), row("b", null, [0.5, 0.5])].map((one) => ({ ...one, task })),
  ).flat();
  const result = await study(rows);
  expect(await study(rows.toReversed())).toEqual(result);
  expect(Math.abs(runOf(result, "expected").solved - 200)).toBeLessThan(40);
});

test("the replay of a graph and the live search agree", async () => {
  // The nudge removes ties, which the two settle differently.
  const rows = NAVIGATION.slice(0, 1200).map((one, at) => ({
    ...one,
    probabilities:
      one.probabilities &&
      one.probabilities.map((p, level) => 0.999 * p + (level === 2 ? at * 1e-7 : 0)),
  }));
  const tasks = [...new Set(rows.map(({ task }) => task))].map((name) =>
    rows.filter(({ task }) => task === name),
  );
  const result = await study(rows, { k: 2 });
  for (const [name, options] of [
    ["kg-rag", { rule: "kg-rag" }],
    ["widening", { widenBelow: 0.5 }],
  ] as const) {
    const each = await Promise.all(tasks.map((task) => live(task, { k: 2, ...options })));
    expect(runOf(result, name)).toMatchObject({
      solved: each.filter(({ solved }) => solved).length,
      scored: each.reduce((sum, { scored }) => sum + scored, 0),
    });
  }
});

test("a chain of 30,000 needs no deep stack", async () => {
  const chain = Array.from({ length: 30_000 }, (_, at) =>
    row(`n${at}`, at ? `n${at - 1}` : null, [0.5, 0.5], at === 29_999),
  );
  expect(runOf(await study(chain), "expected")).toMatchObject({ solved: 1, scored: 29_999 });
});

test.each([
  [[...APP, row("Help", "Settings", [1, 0, 0])], /Item "Help" of task "t" is a duplicate/],
  [[...APP, row("Lost", "Attic", [1, 0, 0])], /"Lost".* is an orphan: its parent "Attic"/],
  [[...APP, row("x", "y", [1, 0, 0]), row("y", "x", [1, 0, 0])], /cycle of parents: "x", "y"/],
  [[row("x", "x", [1, 0])], /cycle/],
  [[...APP, row("x", "Home", [0.5, 0.5])], /has 2 levels, and others have 3/],
  [[row("x", null, [0.5, 0.2])], /sum to 0.7/],
  [[{ ...APP[1], parent: null, success: 0.9 }], /neither true nor false/],
  [[{ task: "t", item: "x", parent: null, probabilities: [1, 0] }], /No row has "success"/],
])("a faulty graph gets a message: %#", async (rows, message) => {
  await expect(study(rows)).rejects.toThrow(message);
});

test("names such as __proto__ and levels given by name work", async () => {
  const rows = [
    {
      task: "__proto__",
      item: "toString",
      parent: "",
      probabilities: { done: 0.8, far: 0.2 },
      success: "yes",
    },
    {
      task: "__proto__",
      item: "__proto__",
      parent: "",
      probabilities: { far: 0.9, done: 0.1 },
      success: "no",
    },
  ];
  expect(keptBy(await study(rows, { levels: "far,done" }), "expected")).toEqual([["toString"]]);
  await expect(study(rows)).rejects.toThrow(/--levels/);
});

test("a graph and labelled answers can both be piped in", async () => {
  const piped = async (rows: object[], ...flags: string[]) =>
    JSON.parse(
      (
        await calibrant(["rules", "--json", ...flags], {
          input: rows.map((one) => JSON.stringify(one)).join("\n"),
        })
      ).stdout,
    );
  expect((await piped(APP, "--k", "1")).runs).toEqual((await study(APP)).runs);
  expect(
    await piped([{ probabilities: [0.3, 0.3, 0.4], label: "c" }], "--levels", "a,b,c"),
  ).toMatchObject({ input: "answers" });
});
