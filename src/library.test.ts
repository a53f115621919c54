import { expect, test } from "vitest";
import * as library from "./library.js";

const { applyMaps, compare, explain, report, search, sql, ...others } = library;
const rows = [
  { item: "a", check: "scope", probability: 0.9, label: "yes" },
  { item: "b", check: "scope", probability: 0.2, label: "no" },
];
const misspelt = { maxFalsePas: 0.01 };

test.each<[string, () => Promise<unknown>]>([
  ...Object.entries(others).map(([name, run]) => [name, () => run(rows, misspelt)]),
  ["compare, one input", () => compare(rows, misspelt)],
  ["compare, two inputs", () => compare(rows, rows, misspelt)],
  ["applyMaps", () => applyMaps(rows, "maps.json", misspelt)],
  ["search", () => search(misspelt)],
  ["explain", async () => explain([0.5, 0.5], misspelt)],
  ["sql", async () => sql("answers", misspelt)],
])("%s refuses a misspelt option", async (_, run) => {
  await expect(run()).rejects.toThrow('"maxFalsePas" is not a setting');
});

test.each([
  [misspelt, /is not a setting/],
  [{ checks: { scope: misspelt } }, /^Check "scope": "maxFalsePas" is not a setting/],
  [{ "max-false-pass": 0.01 }, /Write maxFalsePass/],
  [{ config: "calibrant.yaml" }, /reads no config file/],
])("report refuses %j", async (options, message) => {
  await expect(report(rows, options)).rejects.toThrow(message);
});

test("another command's option passes, and columns are not taken for options", async () => {
  const { groups } = await report(rows, { margin: 0.1, checks: { scope: { maxFalsePass: 0.01 } } });
  expect(groups[0].band.targets.maxFalsePass).toBe(0.01);
  const columns = { item: ["a", "b"], check: ["scope", "scope"], probability: [0.8, 0.3] };
  expect((await compare(rows, columns)).checks[0].items.paired).toBe(2);
});
