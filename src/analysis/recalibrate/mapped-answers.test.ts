import { expect, test } from "vitest";
import { stretchedRows } from "../../testing/recalibration.js";
import { expectClose } from "../../testing/vectors.js";
import { report } from "../report/report.js";
import { applyMaps } from "./apply.js";
import { recalibrate } from "./recalibrate.js";
import type { Fit } from "./types.js";

const BASE = stretchedRows(600, 3);
const topOf = (p: number) => Math.max(p, Math.round(100 - 100 * p) / 100);
const KINDS: [string, (row: (typeof BASE)[0]) => object, object, string][] = [
  ["no passes", (row) => row, { pass: "no" }, "binary"],
  [
    "rating",
    ({ item, probability, label }) => ({ item, rating: 100 * probability, label }),
    {},
    "binary",
  ],
  [
    "rating on the labels' scale",
    ({ item, probability, label }) => ({
      item,
      rating: 1 + 4 * probability,
      label: label === "yes" ? 5 : 2,
    }),
    { pass: 4 },
    "binary",
  ],
  [
    "confidence in a yes or no",
    ({ item, probability: p, label }) => ({
      item,
      predicted: p >= 0.5,
      confidence: topOf(p),
      label,
    }),
    {},
    "binary",
  ],
  [
    "the same, where no passes",
    ({ item, probability: p, label }) => ({
      item,
      predicted: p >= 0.5,
      confidence: topOf(p),
      label,
    }),
    { pass: "no" },
    "binary",
  ],
  [
    "confidence in an option",
    ({ item, probability, label }) => ({
      item,
      predicted: "a",
      confidence: probability,
      label: label === "yes" ? "a" : "b",
    }),
    { options: "a,b,c" },
    "top-label",
  ],
  [
    "top label",
    ({ item, probability, label }) => ({
      item,
      predicted: "a",
      p_top: probability,
      label: label === "yes" ? "a" : "b",
    }),
    { options: "a,b,c" },
    "top-label",
  ],
  [
    "levels",
    ({ item, probability: p, label }) => ({
      item,
      probabilities: [0, 1 - p, p],
      label: label === "yes" ? "c" : "b",
    }),
    { levels: "a,b,c" },
    "ordinal",
  ],
  [
    "levels labelled pass or fail",
    ({ item, probability: p, label }) => ({
      item,
      probabilities: [0, 1 - p, p],
      label: label === "yes" ? "pass" : "fail",
    }),
    { levels: "a,b,c" },
    "ordinal",
  ],
];

test.each(KINDS)(
  "%s: report reads the rows with no flags, calibrated and ranked as before",
  async (_, rowOf, options, kind) => {
    const given = BASE.map(rowOf);
    const result = await recalibrate(given, options);
    const [group] = (await report((await applyMaps(given, result, options)).rows)).groups;
    expect(group).toMatchObject({ kind, items: 600, labelled: (result.groups[0] as Fit).reserved });
    expect(group.metrics.ece.value).toBeLessThan(0.1);

    const renamed = given.map((row, at) => ({ ...row, item: `new-${at}` }));
    const [before, after] = [
      await report(renamed, options),
      await report((await applyMaps(renamed, result, options)).rows),
    ];
    expectClose(after.groups[0].metrics.auroc.value, before.groups[0].metrics.auroc.value, 1e-9);
  },
);
