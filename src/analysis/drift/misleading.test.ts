// Data that could lead `drift` to a sure and wrong answer.
import { describe, expect, test } from "vitest";
import type { Policy } from "../../model/policy.js";
import { logit, sigmoid } from "../../stats/logit.js";
import { drawNormal, seededRandom } from "../../stats/random.js";
import { gradedRows, spreadRows, unlabelled, wrongOn } from "../../testing/graded-rows.js";
import { drift } from "./drift.js";

const ITEMS: [number, number] = [0, 500];
const day = (number: number) => new Date(Date.UTC(2026, 0, 1 + number)).toISOString();

async function only(rows: object[], options = {}) {
  const [check] = (await drift(rows, options)).checks;
  const alarms = check!.changes.filter(({ alarm }) => alarm).map(({ measure }) => measure);
  return { ...check!, alarms, codes: check!.findings.map(({ code }) => code) };
}

function policyOf(check: object): Policy {
  return { format: 1, checks: { default: { failBelow: 0.2, passAt: 0.8, ...check } } };
}

describe("an unchanged grader", () => {
  const random = seededRandom(1);
  const noisy = (version: string) =>
    spreadRows(2000, { version }).map((row) => ({
      ...row,
      probability: sigmoid(logit(row.probability) + drawNormal(random)),
    }));

  test("that is noisy raises no alarm, and its flips are pointed out", async () => {
    const rows = [...noisy("1"), ...noisy("2")];
    for (const options of [{}, { policy: policyOf({}) }]) {
      expect(await only(rows, options)).toMatchObject({ alarms: [], codes: ["flips-unexplained"] });
    }
    expect((await only(rows, { rerunFlips: 0.05 })).alarms).toEqual(["flips"]);
  });

  test("that errs on other items each time raises none, unless it reverses most answers", async () => {
    const run = (version: string, wrong: number, offset: number) =>
      unlabelled(gradedRows(ITEMS, wrongOn(wrong, offset), { version }));
    expect((await only([...run("1", 3, 0), ...run("2", 3, 10)])).alarms).toEqual([]);
    expect((await only([...run("1", 7, 0), ...run("2", 7, 10)])).alarms).toEqual(["flips"]);
  });

  test("run again on only its band and an audit sample shows no shift", async () => {
    const again = noisy("2");
    const rows = noisy("1").flatMap((row, at) => {
      const rate = Math.abs(row.probability - 0.5) < 0.2 ? 1 : 0.1;
      const labelled = { ...row, label: Number(random() < at / 2000), sample_rate: rate };
      return random() < rate ? [labelled, again[at]!] : [];
    });
    const policy = policyOf({ failBelow: 0.3, passAt: 0.7 });
    const { alarms } = await only(rows, { policy, maxFalsePass: 0.5, maxFalseFail: 0.5 });
    expect(alarms).toEqual([]);
  });

  test("run again on only its band shows none either, and the labels are set aside", async () => {
    const again = noisy("2");
    const rows = noisy("1").flatMap((row, at) =>
      Math.abs(row.probability - 0.8) < 0.1 ? [{ ...row, label: at % 2 }, again[at]!] : [row],
    );
    const { alarms, codes } = await only(rows);
    expect(alarms).toEqual([]);
    expect(codes).toContain("labels-unusable");
  });

  test("that is run five times a day and then once flips no more", async () => {
    const rows = Array.from({ length: 20 }, (_, at) =>
      Array.from({ length: at < 10 ? 5 : 1 }, (_run, run) =>
        noisy("1")
          .filter((_row, item) => item % 5 === 0)
          .map((row) => ({ ...row, time: day(at), run: `${at}-${run}` })),
      ),
    ).flat(2);
    expect((await only(rows, { window: "day" })).alarms).toEqual([]);
  });

  // The band is a third of the items, and half wrong. The rest is right, and a tenth is audited.
  const audited = (late: number) =>
    Array.from({ length: 6000 }, (_, item) => {
      const [inBand, when] = [item % 3 === 0, Math.floor(item / 300)];
      const label = item % 2;
      const probability = inBand ? (item % 4 < 2 ? 0.4 : 0.6) : label * 0.9 + 0.05;
      const drawn = inBand || (Math.floor(item / 6) % 10 === 0 && when < 20 - late);
      const labelled = drawn && { label, sample_rate: inBand ? 1 : 0.1 };
      return { item, time: day(when), probability, ...labelled };
    });

  test("does not seem to fall while its audit sample waits for labels", async () => {
    const waiting = await only(audited(3), { window: "day" });
    expect(waiting.alarms).toEqual([]);
    expect(waiting.findings[0]!.message).toContain("since 2026-01-18");
    const firstSet = audited(0)
      .slice(0, 600)
      .map(({ item, probability }) => ({
        item: `first-${item}`,
        time: day(-1),
        probability,
        label: item % 2,
      }));
    expect((await only([...firstSet, ...audited(0)], { window: "day" })).codes).toEqual([]);
  });
});

describe("a change", () => {
  test("that draws scores towards one half is found without labels", async () => {
    const timid = spreadRows(500, { version: "2" }).map((row) => ({
      ...row,
      probability: 0.25 + row.probability / 2,
    }));
    const { alarms } = await only([...spreadRows(500, { version: "1" }), ...timid]);
    expect(alarms).toEqual(["confidence"]);
  });

  test("for the better needs attention if it swaps passes and fails under the policy", async () => {
    // 30 good and 30 bad items are put right, so the shares passed and failed stay as they were.
    const wasWrong = (item: number) => item < 120 && item % 4 < 2;
    const rows = [
      ...gradedRows(ITEMS, wasWrong, { version: "1" }),
      ...gradedRows(ITEMS, () => false, { version: "2" }),
    ];
    expect((await only(rows)).status).toBe("improved");
    expect((await only(rows, { policy: policyOf({}) })).alarms).toEqual(["flips"]);
  });

  test("is not laid to the traffic on the word of a few steady items", async () => {
    const rows = Array.from({ length: 12 }, (_, at) => [
      ...gradedRows([0, 35], wrongOn(3), { time: day(at) }),
      ...gradedRows([500 * (at + 1), 500 * (at + 2)], wrongOn(at < 10 ? 3 : 4 + (at % 2)), {
        time: day(at),
      }),
    ]).flat();
    expect((await only(rows, { window: "day" })).cause).toBe("likely-grader");
  });
});

test("299 failures in 300 alarm under a policy, with no earlier version to show a jump", async () => {
  const rows = unlabelled(gradedRows([0, 300], () => false)).map((row, at) =>
    at === 0 ? row : { ...row, probability: null },
  );
  expect(await only(rows, { policy: policyOf({}) })).toMatchObject({
    drifted: true,
    findings: [{ message: "299 of its 300 calls failed." }],
  });
});

describe("failed calls that name no version", () => {
  const failed = (row: object) => ({ ...row, probability: null, version: null });
  const first = gradedRows([0, 300], wrongOn(3), { version: "1" });

  test.each([
    [299, 0],
    [299, 300],
    [40, 0],
  ])("are a jump in failures: %i of 300, from item %i", async (failures, from) => {
    const second = gradedRows([from, from + 300], wrongOn(3), { version: "2" });
    const rows = [...first, ...second.map((row, at) => (at < failures ? failed(row) : row))];
    expect((await only(rows)).alarms).toContain("failures");
  });

  test("are none if both versions have as many", async () => {
    const second = gradedRows([0, 300], wrongOn(3), { version: "2" });
    const rows = [first, second].flatMap((own, side) =>
      own.map((row, at) => (at % 10 === side ? failed(row) : row)),
    );
    expect((await only(rows)).alarms).toEqual([]);
  });

  test("count over time, though the first came before the pinned version", async () => {
    const rows = unlabelled(gradedRows([0, 1200], () => false)).map((row, at) => {
      const timed = { ...row, time: day(Math.floor(at / 100)), version: at < 300 ? "1" : "2" };
      return at === 5 || (at > 1000 && at % 2 === 0) ? failed(timed) : timed;
    });
    const { alarms } = await only(rows, { window: "day", policy: policyOf({ version: "2" }) });
    expect(alarms).toContain("failures");
  });
});

describe("a fall is not read backwards", () => {
  const fall = (earlier: string, later: string) => [
    ...gradedRows(ITEMS, wrongOn(3), { version: earlier }),
    ...gradedRows(ITEMS, wrongOn(6), { version: later }),
  ];

  test.each([
    ["old", "new"],
    ["before", "after"],
    ["2.0-rc1", "2.0"],
    ["a", "b"],
  ])("from %s to %s", async (earlier, later) => {
    expect((await only(fall(earlier, later))).alarms).toContain("agreement");
  });

  test("where nothing gives the order", async () => {
    await expect(drift(fall("owl", "kite"))).rejects.toThrow(/which of them came first/);
    expect((await only(fall("owl", "kite"), { baseline: "owl" })).drifted).toBe(true);
    expect((await only(fall("owl", "kite"), { baseline: "kite" })).status).toBe("improved");
  });
});
