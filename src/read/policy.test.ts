import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot, scratch } from "../testing/cli.js";
import { loadPolicy } from "./policy.js";
import { publishedSchema } from "./policy-schema.js";

const withCheck = (check: unknown) => ({ format: 1, checks: { scope: check } }) as never;
const lines = { failBelow: 0.2, passAt: 0.9 };

test("the published schema is current (if not: npm run schema)", () => {
  const published = readFileSync(join(projectRoot, "schemas/policy.schema.json"), "utf8");
  expect(JSON.parse(published)).toEqual(publishedSchema());
});

test("a policy written by hand needs only the lines, under any name, with or without a BOM", () => {
  const text = `\ufeff{"format":1,"checks":{"__proto__":{"failBelow":null,"passAt":0}}}`;
  const { checks } = loadPolicy(join(scratch({ "p.json": text }), "p.json"));
  expect(Object.entries(checks)).toEqual([["__proto__", { failBelow: null, passAt: 0 }]]);
});

test.each([
  [{ format: 2, checks: {} }, /format 2.*Upgrade/],
  [{ checks: {} }, /not a policy/],
  [{ format: 1, checks: {} }, /no checks/],
  [{ format: 1, checks: { a: lines }, default: "pass" }, /unknown key "default"/],
  [withCheck({ failBelow: 0.2, pass_at: 0.9 }), /"scope" has the unknown key "pass_at"/],
  [withCheck({ failBelow: 0.2 }), /lacks passAt \(null turns a line off\)/],
  [withCheck({ failBelow: 0.9, passAt: 0.2 }), /crossed lines/],
  [withCheck({ failBelow: "0.2", passAt: 0.9 }), /failBelow "0.2".*number/],
  [withCheck({ ...lines, version: 1.1 }), /version 1.1.*string/],
  [withCheck({ type: "deterministic", passAt: 1 }), /unknown key "passAt"/],
  [withCheck(null), /"scope" is null/],
  [JSON.parse('{"format":1,"checks":{"__proto__":{"passAt":1}}}'), /lacks failBelow/],
])("refuses %j", (policy, message) => {
  expect(() => loadPolicy(policy as never)).toThrow(message);
});
