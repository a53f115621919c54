import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate } from "../../gate/gate.js";
import { toCsv } from "../../render/csv.js";
import { calibrant, calibrantJson, projectRoot, scratch } from "../../testing/cli.js";
import { stretchedRows } from "../../testing/recalibration.js";
import { convert } from "../convert.js";
import { report } from "../report/report.js";
import { thresholds } from "../thresholds/thresholds.js";
import { applyMaps } from "./apply.js";
import { recalibrate } from "./recalibrate.js";

const FORMAT_1 = join(projectRoot, "src/analysis/recalibrate/fixtures/maps-format-1.json");
const ANSWER = {
  item: "pr-2",
  check: "scope",
  grader: "kestrel",
  version: "2.0",
  probability: 0.9,
};
const csvOf = (rows: object[]) => toCsv(Object.keys(rows[0]), rows.map(Object.values));

/** Fits on the rows, applies to the same rows, and reports on what comes out. */
async function roundTrip(given: object[]) {
  const result = await recalibrate(given);
  const { rows } = await applyMaps(given, result);
  return { fit: result.groups[0] as any, result, rows, group: (await report(rows)).groups[0] };
}

test("a format-1 file still gives the same answers, version and marks", async () => {
  const given = [
    { ...ANSWER, item: "pr-1" },
    ANSWER,
    { ...ANSWER, item: "pr-3", probability: null },
  ];
  const { rows } = await applyMaps(
    given.map((row) => ({ ...row, label: "yes" })),
    FORMAT_1,
  );
  expect(rows).toMatchObject([
    { item: "pr-1", label: null, fitted_map: "yes", version: "2.0+map-80c63424" },
    { item: "pr-2", label: "yes", fitted_map: "no", probability: expect.closeTo(0.75, 6) },
    { item: "pr-3", probability: null, error: "no answer" },
  ]);
});

test.each([
  [{ version: "2.00" }, /version "2.00", and the map is for version "2.0"/],
  [{ version: null }, /no version/],
  [{ grader: "owl" }, /grader "owl"/],
  [{ check: "tone" }, /maps are for "scope"/],
  [{ version: "2.0+map-80c63424" }, /recalibrated already/],
  [{ probability: undefined, rating: 4 }, /are rating, and the map is for binary/],
])("a map refuses answers with %j", async (change, message) => {
  await expect(applyMaps([{ ...ANSWER, ...change }], FORMAT_1)).rejects.toThrow(message);
});

test("a map refuses another rubric, whether stated or edited in the config", async () => {
  const rows = stretchedRows(400, 2);
  const withRubric = (rubric: string) => rows.map((row) => ({ ...row, rubric }));
  await expect(applyMaps(withRubric("b"), await recalibrate(withRubric("a")))).rejects.toThrow(
    /rubric "b"/,
  );
  const asking = (question: string) => ({ checks: { default: { question } } });
  await expect(
    applyMaps(rows, await recalibrate(rows, asking("Fine?")), asking("Good?")),
  ).rejects.toThrow(/another question/);
});

test.each([
  [(file: any) => (file.format = 2), /Upgrade/],
  [(file: any) => (file.maps[0].curve.temperature = -1), /temperature -1, which is out of range/],
  [(file: any) => (file.maps[0].of = "distribution"), /take no map of/],
  [
    (file: any) => (file.maps[0].curve = { method: "isotonic", from: [0, 1], to: [1, 0] }),
    /do not rise/,
  ],
  [(file: any) => delete file.maps[0].fitted, /lacks maps.0.fitted/],
])("a damaged file is refused: %#", async (damage, message) => {
  const file = JSON.parse(readFileSync(FORMAT_1, "utf8"));
  damage(file);
  await expect(applyMaps([ANSWER], file)).rejects.toThrow(message);
});

test("no band rests on the labels that fitted the map, even when they are joined again", async () => {
  const rows = stretchedRows(1000, 2);
  const cwd = scratch({
    "all.csv": csvOf(rows),
    "labels.csv": csvOf(rows.map(({ item, label }) => ({ item, label }))),
  });
  const result: any = await calibrantJson(["recalibrate", "all.csv", "--save", "maps.json"], cwd);
  expect(result).toEqual(
    await recalibrate(join(cwd, "all.csv")).then((own) => ({ ...own, reading: result.reading })),
  );
  await calibrant(["recalibrate", "all.csv", "--apply", "maps.json", "--out", "new.csv"], { cwd });
  const labels = join(cwd, "labels.csv");
  const { reserved } = result.groups[0];
  for (const options of [{}, { labels }]) {
    expect((await report(join(cwd, "new.csv"), options)).groups[0]).toMatchObject({
      items: 1000,
      labelled: reserved,
    });
    expect((await thresholds(join(cwd, "new.csv"), options)).checks.default).toMatchObject({
      evidence: { labelled: reserved },
    });
  }
  const converted = (await convert(join(cwd, "new.csv"))).rows;
  expect((await report(converted, { labels })).groups[0].labelled).toBe(reserved);
  const unmarked = converted.map((row) => ({ ...row, fitted_map: undefined }));
  expect((await report(unmarked, { labels })).groups[0].labelled).toBe(0);
});

test("an item's text is carried over, but not a column that held the raw answer", async () => {
  const given = [{ ...ANSWER, probability: undefined, output: 0.9, diff: "+ a line" }];
  const { columns, rows } = await applyMaps(given, FORMAT_1, { map: { probability: "output" } });
  expect(rows[0].diff).toBe("+ a line");
  expect(columns).not.toContain("output");
});

test("graders known only by their files' names each get their own map", async () => {
  const file = (stretch: number) =>
    csvOf(
      stretchedRows(600, stretch).map(({ item, probability, label }) => ({
        item,
        probability,
        label,
      })),
    );
  const cwd = scratch({ "bold.csv": file(3), "shy.csv": file(0.3), "other.csv": file(3) });
  const maps = await recalibrate([join(cwd, "bold.csv"), join(cwd, "shy.csv")]);
  const { rows } = await applyMaps(join(cwd, "shy.csv"), maps);
  expect((await report(rows)).groups[0].metrics.ece.value).toBeLessThan(0.1);
  await expect(applyMaps(join(cwd, "other.csv"), maps)).rejects.toThrow(/fit 2 maps/);
});

test("labels of items that the fit never saw all count", async () => {
  const { rows } = await applyMaps(
    stretchedRows(300, 2, "b"),
    await recalibrate(stretchedRows(400, 2)),
  );
  expect((await report(rows)).groups[0].labelled).toBe(300);
});

test.each([["2.0"], [null]])(
  "a policy fits raw or recalibrated answers, never both (version %s)",
  async (version) => {
    const raw = stretchedRows(3000, 2).map((row) => ({ ...row, version }));
    const { rows, result } = await roundTrip(raw);
    const fresh = [{ item: "new", grader: "kestrel", version, probability: 0 }];
    const mapped = (await applyMaps(fresh, result)).rows;
    const decision = async (answers: object[], from: object[]) =>
      (await gate(answers, { policy: await thresholds(from), auditRate: 0 })).decision;
    expect([await decision(fresh, raw), await decision(mapped, rows)]).toEqual(["fail", "fail"]);
    expect([await decision(mapped, raw), await decision(fresh, rows)]).toEqual([
      "review",
      "review",
    ]);
  },
);

test("rows without an item are known in the same input, and assumed fitted in any other", async () => {
  const given = stretchedRows(600, 2).map(({ probability, label }) => ({ probability, label }));
  const { fit, group, result } = await roundTrip(given);
  expect(group.labelled).toBe(fit.reserved);
  const labelsLeft = async (options: object) =>
    (await applyMaps(given.slice(1), result, options)).rows.filter((row) => row.label).length;
  expect([await labelsLeft({}), await labelsLeft({ newItems: true })]).toEqual([0, 599]);
});

test("a row with a count is split into its fitted and reserved items", async () => {
  const given = [0.9, 0.1].flatMap((probability) => [
    { probability, label: Number(probability > 0.5), count: 3000 },
    { probability, label: Number(probability < 0.5), count: 1000 },
  ]);
  const { fit, group } = await roundTrip(given);
  expect(group).toMatchObject({ items: 8000, labelled: fit.reserved });
  expect(group.metrics.ece.value).toBeLessThan(0.03);
});

test("labels from a band and an audit keep their weights", async () => {
  const all = stretchedRows(8000, 2);
  const given = all.map((row, at) => {
    const inBand = Math.abs(row.probability - 0.5) < 0.2;
    return {
      ...row,
      sample_rate: inBand ? 1 : 0.2,
      label: inBand || at % 5 === 0 ? row.label : "",
    };
  });
  const { group } = await roundTrip(given);
  const { low, high } = group.metrics.agreement as any;
  const truth = (await report(all)).groups[0].metrics.agreement.value!;
  expect(low < truth && truth < high).toBe(true);
});

test("--save and --out never write over an input", async () => {
  const cwd = scratch({
    "rows.json": JSON.stringify([ANSWER]),
    "maps.json": readFileSync(FORMAT_1),
  });
  for (const flags of [
    ["--save", "rows.json"],
    ["--apply", "maps.json", "--out", "maps.json"],
  ]) {
    const { status, stderr } = await calibrant(["recalibrate", "rows.json", ...flags], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining("one of the inputs")]);
  }
});
