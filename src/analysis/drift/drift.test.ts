import { describe, expect, test } from "vitest";
import type { Policy } from "../../model/policy.js";
import { driftDocument } from "../../render/drift/document.js";
import { wilson } from "../../stats/binomial.js";
import { gradedRows, spreadRows, unlabelled, wrongOn } from "../../testing/graded-rows.js";
import { expectClose } from "../../testing/vectors.js";
import { drift } from "./drift.js";
import type { GraderDrift } from "./types.js";

const SAME: [number, number] = [0, 500];
const FRESH: [number, number] = [500, 1000];
const first = gradedRows(SAME, wrongOn(3), { version: "1" });
const second = (items: [number, number], wrong: number) =>
  gradedRows(items, wrongOn(wrong), { version: "2" });

async function only(rows: object[], options = {}) {
  return (await drift(rows, options)).checks[0]!;
}

function alarms({ changes }: GraderDrift): string[] {
  return changes.filter(({ alarm }) => alarm).map(({ measure }) => measure);
}

function policyOf(check: object): Policy {
  return { format: 1, checks: { default: { failBelow: 0.2, passAt: 0.8, ...check } } };
}

describe("across versions, with labels", () => {
  test("a fall on the same items is paired, and laid to the grader", async () => {
    const result = await only([...first, ...second(SAME, 5)]);
    expect(result).toMatchObject({ drifted: true, cause: "grader" });
    expectClose(
      result.changes[0],
      { measure: "agreement", on: "same", before: 0.88, after: 0.8, outcome: "worse" },
      1e-12,
    );
  });

  test("a fall on fresh items is unpaired, and a mix is tested both ways", async () => {
    expect(await only([...first, ...second(FRESH, 7)])).toMatchObject({
      drifted: true,
      cause: "likely-grader",
    });
    const { changes } = await only([...first, ...second([300, 1000], 7)]);
    const tested = changes.filter(({ measure }) => measure === "agreement");
    expect(tested.map(({ on, items }) => [on, items])).toEqual([
      ["same", 200],
      ["fresh", 500],
    ]);
  });

  test("a sure change of under 3 points is no alarm, unless it is asked for", async () => {
    const many: [number, number] = [0, 5000];
    const rows = [
      ...gradedRows(many, () => false, { version: "1" }),
      ...gradedRows(many, (item) => item % 100 < 2 && item % 4 > 0, { version: "2" }),
    ];
    expect((await only(rows)).drifted).toBe(false);
    expect((await only(rows, { minChange: 0.005 })).drifted).toBe(true);
  });

  test("an improvement is reported as one, and alarms only if the policy's decisions move", async () => {
    const kinder = gradedRows(SAME, (item) => item % 4 === 0 && wrongOn(3)(item), { version: "2" });
    expect(await only([...first, ...kinder])).toMatchObject({ drifted: false, status: "improved" });
    const underPolicy = await drift([...first, ...kinder], { policy: policyOf({}) });
    expect(alarms(underPolicy.checks[0]!)).toContain("passed");
    expect(driftDocument(underPolicy).answer).toMatch(/improved.*moves decisions/);
  });

  test("more bad items, graded as well as before, is a change of traffic", async () => {
    const harder = second([500, 2000], 3).filter(({ label }, at) => label === 0 || at % 100 < 25);
    expect(await only([...first, ...harder])).toMatchObject({ drifted: true, cause: "traffic" });
  });

  test("small falls on many checks add up over all of them", async () => {
    const rows = Array.from({ length: 10 }, (_, check) => {
      const items: [number, number] = [check * 100, check * 100 + 100];
      const at = (version: string, wrong: number) =>
        gradedRows(items, wrongOn(wrong), { check: `c${check}`, version });
      return [...at("1", 3), ...at("2", 4)];
    }).flat();
    const { drifted, checks, overall } = await drift(rows);
    expect([drifted, overall[0]!.drifted, checks.some((check) => check.drifted)]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("a new mix of easy and hard checks is no fall over all", async () => {
    const rows = [
      ...gradedRows([0, 2000], wrongOn(1), { check: "easy", version: "1" }),
      ...gradedRows([2000, 2200], wrongOn(10), { check: "hard", version: "1" }),
      ...gradedRows([3000, 3200], wrongOn(1), { check: "easy", version: "2" }),
      ...gradedRows([4000, 6000], wrongOn(10), { check: "hard", version: "2" }),
    ];
    expect((await drift(rows)).drifted).toBe(false);
  });

  test("count tables are compared unpaired, at any size", async () => {
    const counts = (version: string, wrong: number) => [
      { version, probability: 0.9, label: 1, count: 1e9 - wrong },
      { version, probability: 0.9, label: 0, count: wrong },
    ];
    expect(alarms(await only([...counts("1", 1e8), ...counts("2", 1.4e8)]))).toContain("agreement");
    expect((await only([...counts("1", 1e8), ...counts("2", 1.1e8)])).drifted).toBe(false);
  });
});

describe("across versions, without labels", () => {
  const base = spreadRows(500, { version: "1" });

  test("a few hundredths of jitter is no drift, though it flips decisions", async () => {
    const result = await only([...base, ...spreadRows(500, { version: "2" }, { noise: 0.03 })]);
    expect(result.drifted).toBe(false);
    expect(result.periods[1]!.flips!.total).toBeGreaterThan(0);
  });

  test("a shift in scores is", async () => {
    const result = await only([...base, ...spreadRows(500, { version: "2" }, { shift: 0.1 })]);
    expect(alarms(result)).toEqual(expect.arrayContaining(["score", "passed"]));
    expect(result.cause).toBe("grader");
  });

  // A fifth of the items swap sides, half of them each way.
  const swapped = (fields: object, offset: number) =>
    spreadRows(500, fields).map((row, at) =>
      at % 5 === offset ? { ...row, probability: 1 - row.probability } : row,
    );

  test("flips that cancel out are found, unless repeats show as many", async () => {
    expect(alarms(await only([...base, ...swapped({ version: "2" }, 0)]))).toEqual(["flips"]);
    const noisy = [0, 1, 2, 3].flatMap((run) => swapped({ version: `${run >> 1}`, run }, run));
    const result = await only(noisy);
    expect(result.drifted).toBe(false);
    expectClose(result.periods[1]!.flips!.rerun, 0.4, 1e-12);
  });

  test("a shift on fresh items is the traffic's, if the same items have not moved", async () => {
    const added = spreadRows(500, { version: "2" }, { shift: -0.3 }).map((row) => ({
      ...row,
      item: `new-${row.item}`,
    }));
    expect((await only([...base, ...added])).cause).toBe("unknown");
    expect((await only([...base, ...added, ...spreadRows(500, { version: "2" })])).cause).toBe(
      "traffic",
    );
  });

  test("a jump in failures is drift", async () => {
    const failing = unlabelled(second(FRESH, 3)).map((row, at) =>
      at % 10 === 0 ? { ...row, probability: null } : row,
    );
    expect(alarms(await only([...unlabelled(first), ...failing]))).toEqual(["failures"]);
  });
});

describe("which is compared with which", () => {
  const version = (name: string, wrong = 3, fields = {}) =>
    gradedRows(SAME, wrongOn(wrong), { grader: "owl", version: name, ...fields });
  const names = ({ periods }: GraderDrift) => periods.map(({ name }) => name);
  const three = [...version("1.10", 6), ...version("1.9", 6), ...version("1.2")];

  test("versions go in natural order, or in time order where they follow one another", async () => {
    expect(names(await only(three))).toEqual(["owl 1.2", "owl 1.9", "owl 1.10"]);
    const timed = [
      ...version("b", 3, { time: "2026-01-01" }),
      ...version("a", 3, { time: "2026-02-01" }),
    ];
    expect(names(await only(timed))).toEqual(["owl b", "owl a"]);
    expect(await drift(three.toReversed())).toEqual(await drift(three));
  });

  test("--baseline and the policy's pin both move the baseline", async () => {
    expect((await only(three)).drifted).toBe(true);
    expect(await only(three, { baseline: "1.9" })).toMatchObject({
      drifted: false,
      periods: { length: 2 },
    });
    const pinned = await only(three, { policy: policyOf({ version: "1.9" }) });
    expect(names(pinned)).toEqual(["owl 1.9", "owl 1.10"]);
    expect(pinned.findings.map(({ code }) => code)).toEqual(["not-pinned"]);
  });

  test("a rubric edit is followed like a version", async () => {
    const result = await only([
      ...version("1", 3, { rubric: "r1" }),
      ...version("1", 6, { rubric: "r2" }),
    ]);
    expect([result.drifted, ...names(result)]).toEqual([
      true,
      "owl 1, rubric r1",
      "owl 1, rubric r2",
    ]);
  });

  test("a check that the latest version lacks is a finding; one on another model is not", async () => {
    const kept = [...version("1", 3, { check: "a" }), ...version("2", 3, { check: "a" })];
    const { checks } = await drift([
      ...kept,
      ...version("1", 3, { check: "gone" }),
      ...version("0", 3, { check: "other" }),
    ]);
    expect(checks.map(({ check, status }) => [check, status])).toEqual([
      ["a", "steady"],
      ["gone", "drifted"],
      ["other", "not-compared"],
    ]);
  });

  test("failed calls that name no version are no version of their own", async () => {
    const failed = { item: "x", grader: "owl", error: "timeout" };
    const { checks, warnings } = await drift([...version("1"), ...version("2"), failed]);
    expect(names(checks[0]!)).toEqual(["owl 1", "owl 2"]);
    expect(warnings.map(({ code }) => code)).toContain("failures-without-version");
  });

  test.each([
    [() => drift(first), /nothing to compare/],
    [() => drift(three, { baseline: "1.1" }), /no grader, version or rubric has that name/],
    [() => drift(first, { window: "day" }), /needs the time/],
  ])("refusal %#", async (run, message) => {
    await expect(run()).rejects.toThrow(message);
  });
});

describe("a policy", () => {
  test("holds, is broken, or cannot be judged", async () => {
    const passLine = async (rows: object[]) =>
      (await only(rows, { policy: policyOf({}) })).policy!.lines[1]!.verdict;
    expect(await passLine(gradedRows(SAME, () => false))).toBe("holds");
    expect(await passLine(gradedRows(SAME, wrongOn(10)))).toBe("broken");
    expect(await passLine(gradedRows([0, 20], () => false))).toBe("cannot-tell");
  });

  test("that is broken raises an alarm, and comes with the band that would hold", async () => {
    const lenient = gradedRows(SAME, () => false).map((row) => ({
      ...row,
      probability: row.label ? 0.95 : 0.85,
    }));
    const result = await only(lenient, { policy: policyOf({}) });
    expect(alarms(result)).toEqual(["falsePass"]);
    expect(result.policy!.band!.passAt).toBeGreaterThan(0.85);
  });

  test("is held to the share of bad items that it was drawn for", async () => {
    const evidence = (share: number) => ({
      items: 400,
      labelled: 400,
      labelSources: ["human"],
      badShare: wilson(share, 400),
      missed: null,
    });
    const rows = gradedRows(SAME, () => false);
    expect(await only(rows, { policy: policyOf({ evidence: evidence(0.5) }) })).toMatchObject({
      drifted: true,
      cause: "traffic",
    });
    expect((await only(rows, { policy: policyOf({ evidence: evidence(0.28) }) })).drifted).toBe(
      false,
    );
  });

  test("with a check that has no answers is a finding", async () => {
    const policy = {
      format: 1,
      checks: { ...policyOf({}).checks, toString: { failBelow: null, passAt: 0.9 } },
    } as const;
    expect((await drift(first, { policy })).checks[1]).toMatchObject({
      check: "toString",
      drifted: true,
    });
  });
});

describe("over time", () => {
  const time = (day: number) => new Date(Date.UTC(2026, 0, 1 + day, 12)).toISOString();
  const log = (
    days: number,
    wrong: (day: number) => number,
    fields: (day: number) => object = () => ({}),
  ) =>
    Array.from({ length: days }, (_, day) =>
      gradedRows([day * 100, day * 100 + 100], wrongOn(wrong(day)), {
        time: time(day),
        ...fields(day),
      }),
    ).flat();
  const byDay = { window: "day" };

  test("a late fall is found, and dated", async () => {
    expect(
      (
        await only(
          log(60, () => 3),
          byDay,
        )
      ).status,
    ).toBe("steady");
    const result = await only(
      log(60, (day) => (day >= 56 ? 6 : 3)),
      byDay,
    );
    const [change] = result.changes;
    expect([change!.measure, result.periods[change!.from]!.name, change!.to]).toEqual([
      "agreement",
      "2026-02-26",
      59,
    ]);
    expect(
      (
        await only(
          log(60, (day) => (day >= 30 ? 6 : 3)),
          { ...byDay, baseline: "2026-02-05" },
        )
      ).drifted,
    ).toBe(false);
  });

  test("weeks start on Monday and months on the first, in UTC", async () => {
    const names = async (window: string) =>
      (
        await only(
          log(33, () => 3),
          { window },
        )
      ).periods.map(({ name, items }) => `${name} ${items}`);
    expect((await names("week")).slice(0, 2)).toEqual(["2025-12-29 400", "2026-01-05 700"]);
    expect(await names("month")).toEqual(["2026-01-01 3100", "2026-02-01 200"]);
  });

  test("the first day of a log is no error", async () => {
    const result = await drift(
      log(1, () => 3),
      { window: "day" },
    );
    expect(result.drifted).toBe(false);
    expect(driftDocument(result).answer).toMatch(/nothing to compare yet/);
  });

  test("items graded again are held to their own earlier answers", async () => {
    const daily = Array.from({ length: 20 }, (_, day) =>
      gradedRows([0, 200], wrongOn(day < 18 ? 3 : 6), { time: time(day) }),
    ).flat();
    const result = await only(daily, byDay);
    expect(result).toMatchObject({
      cause: "grader",
      changes: { 0: { measure: "agreement", on: "same", from: 18 } },
    });
  });

  test("an alias that resolves to a new version is a finding", async () => {
    const result = await only(
      log(
        6,
        () => 3,
        (day) => ({ version: day < 4 ? "owl-latest" : "owl-2" }),
      ),
      byDay,
    );
    expect(result.drifted).toBe(false);
    expect(result.findings).toMatchObject([
      { code: "alias", message: expect.stringContaining("2026-01-05") },
    ]);
  });

  test("a check that stops is a finding, and one that runs weekly is not", async () => {
    const on = (check: string, runs: (day: number) => boolean) =>
      log(
        20,
        () => 3,
        () => ({ check }),
      ).filter((_, at) => runs(Math.floor(at / 100)));
    const rows = [
      ...on("daily", () => true),
      ...on("stopped", (day) => day < 17),
      ...on("weekly", (day) => day % 7 === 0),
    ];
    const { checks } = await drift(rows, { window: "day" });
    expect(checks.map(({ drifted }) => drifted)).toEqual([false, true, false]);
  });
});
