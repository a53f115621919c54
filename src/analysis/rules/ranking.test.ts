import { expect, test } from "vitest";
import { rulesDocument } from "../../render/rules/document.js";
import { expectClose, loadVector } from "../../testing/vectors.js";
import { report } from "../report/report.js";
import { rules } from "./rules.js";
import type { RankingResult } from "./types.js";

const { input } = loadVector("ordinal-5");
const FIVE = { levels: "a,b,c,d,e" };
const ROWS = (input.P as number[][]).map((probabilities, item) => ({
  item,
  probabilities,
  label: "abcde"[input.y[item]],
}));

async function ranked(rows: object[], options: object = FIVE): Promise<any> {
  const [group] = ((await rules(rows, options)) as RankingResult).groups;
  return { ...group, ...Object.fromEntries(group.rules.map((one) => [one.rule, one])) };
}

test("concordance is (1 + Somers' D) / 2", async () => {
  // scipy 1.18: somersd(label, rule), on the ordinal-5 vector.
  const { expected, top, progress } = await ranked(ROWS);
  expectClose(
    [expected, top, progress].map(({ concordance }) => concordance.value),
    [0.827875272, 0.827802756, 0.623611313],
    1e-8,
  );
  expect(progress.difference.high).toBeLessThan(0);
  expect(top.difference.low < 0 && top.difference.high > 0).toBe(true);
});

test("on labels that say only pass or fail, it is the AUROC, interval and all", async () => {
  const rows = ROWS.map((row) => ({ ...row, label: row.label === "e" ? "pass" : "fail" }));
  expectClose(
    (await ranked(rows)).top.concordance,
    (await report(rows, FIVE)).groups[0].metrics.auroc,
    1e-9,
  );
});

test("a count is that many items, and repeats are one", async () => {
  const rows = ROWS.slice(0, 40);
  const copies = (key: string) =>
    rows.flatMap((row) => [1, 2, 3].map((copy) => ({ ...row, [key]: `${row.item}-${copy}` })));
  const figures = async (given: object[]) => {
    const { "kg-rag": own, disagreements } = await ranked(given);
    return { own, disagreements };
  };
  expectClose(
    await figures(rows.map((row) => ({ ...row, count: 3 }))),
    await figures(copies("item")),
    1e-9,
  );
  expectClose(await figures(copies("run")), await figures(rows), 1e-9);
});

test("C over A is found, and needs no label", async () => {
  const rows = [
    { item: "A", probabilities: [0.1, 0.2, 0.7] },
    { item: "B", probabilities: [0.2, 0.1, 0.7] },
    { item: "C", probabilities: [0.9, 0.08, 0.02] },
  ];
  const group = await ranked(rows, { levels: "none,some,all" });
  expect(group.reversals).toMatchObject([{ failure: { item: "C" }, success: { item: "A" } }]);
  expect([group["kg-rag"].reversed, group.expected.reversed]).toEqual([1, 0]);
  // They differ on A or C and on B or C, and agree on A or B.
  expect(group.disagreements).toContainEqual({ rules: ["expected", "kg-rag"], share: 2 / 3 });
  expect(group.expected.concordance).toEqual({ value: null, reason: "there are no labels" });
});

test("row order changes nothing, also where pairs are sampled", async () => {
  expect(await ranked(ROWS.toReversed())).toEqual(await ranked(ROWS));
});

test("one item gives reasons and a page, not NaN", async () => {
  const result = await rules(ROWS.slice(0, 1), FIVE);
  expect(rulesDocument(result).answer).toMatch(/every label came out the same way/);
});

test("answers without ordered levels get a remedy", async () => {
  await expect(rules([{ probability: 0.4, label: 1 }])).rejects.toThrow(/--levels/);
});
