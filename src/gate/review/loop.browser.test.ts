import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { GateResult } from "../../model/gate-result.js";
import type { GradedCheck, Policy } from "../../model/policy.js";
import { accessibilityFaults, launchBrowser } from "../../testing/browser.js";
import { calibrant, calibrantJson, cliPath, scratch } from "../../testing/cli.js";
import { folderWithQueue, jsonLines, readJsonLines, startReview } from "../../testing/gate.js";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function openReview(cwd: string): Promise<{ page: Page; stop: () => Promise<unknown> }> {
  const server = await startReview(cwd, "sim-a");
  onTestFinished(async () => {
    await server.stop();
  });
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.locator("#choices button").first().waitFor();
  return { page, stop: () => server.stop() };
}

const shows = (page: Page, text: string) => page.getByText(text).first().waitFor();

/** Simulated changes. Of every ten, two are bad and score low, and the two at 0.5 go either way. */
function changes(prefix: string, size: number) {
  return Array.from({ length: size }, (_, index) => {
    const place = index % 10;
    const truth = place < 3 ? "no" : "yes";
    const probability = place < 2 ? 0.05 : place < 4 ? 0.5 : 0.95;
    const state = `Simulated change, to be labelled ${truth}`;
    return {
      item: `${prefix}-${index}`,
      check: "scope",
      grader: "kestrel",
      version: "2.0",
      probability,
      state,
      label: truth,
    };
  });
}

test("thresholds, gate, label, gate again, thresholds again", async () => {
  const cwd = scratch({
    "calibrant.yaml": "checks:\n  scope:\n    question: The change is in scope.\n",
    "old.jsonl": jsonLines(changes("old", 300)),
    "new.jsonl": jsonLines(changes("new", 100).map((row) => ({ ...row, label: null }))),
  });
  const scope = () =>
    (JSON.parse(readFileSync(join(cwd, "calibrant-policy.json"), "utf8")) as Policy).checks
      .scope as GradedCheck;
  const runGate = (): Promise<GateResult> =>
    calibrantJson(["gate", "new.jsonl", "--audit-rate", "0.1"], cwd);
  await calibrant(["thresholds", "old.jsonl"], { cwd });
  const first = await runGate();
  expect(first.counts).toEqual({ fail: 20, review: 20, pass: 60 });
  expect(first.waiting.audit).toBeGreaterThan(0);

  const total = first.waiting.review + first.waiting.audit;
  const { page } = await openReview(cwd);
  await shows(page, "The change is in scope.");
  for (let done = 1; done <= total; done++) {
    await page.keyboard.press(
      (await page.locator("#content").innerText()).includes("yes") ? "1" : "2",
    );
    await shows(page, `${done} of ${total} labelled`);
  }
  await shows(page, "Everything is labelled.");

  expect(await runGate()).toMatchObject({
    counts: { fail: 30, review: 0, pass: 70 },
    waiting: { review: 0, audit: 0 },
  });
  expect(readJsonLines(join(cwd, "calibrant-queue.jsonl"))).toHaveLength(total);
  await calibrant(["thresholds", "old.jsonl", "new.jsonl", "--labels", "calibrant-labels.jsonl"], {
    cwd,
  });
  expect(scope().evidence).toMatchObject({
    items: 400,
    labelled: 300 + total,
    pass: { status: "certified", errors: 0 },
  });
  expect(scope().passAt).toBeGreaterThan(0.5);
});

test("markup stays text; a note, skip and undo work by key; a lost server is reported", async () => {
  const markup = '<img src=x onerror="document.title=1"></pre></script>';
  const cwd = await folderWithQueue(2, () => markup);
  const { page, stop } = await openReview(cwd);
  expect(await page.locator("#content").innerText()).toContain(markup);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.content()).not.toContain("0.4321");

  await page.keyboard.type("nsee line 12\n2");
  await shows(page, "The score 0.4321");
  await page.keyboard.press("s");
  await shows(page, "You skipped 1.");
  await page.keyboard.press("u");
  await page.locator("#choices button").first().waitFor();
  await page.keyboard.press("u");
  await shows(page, "0 of 2 labelled");
  expect(readJsonLines(join(cwd, "calibrant-labels.jsonl"))).toMatchObject([
    { label: "no", note: "see line 12" },
    { label: null },
  ]);

  await stop();
  await page.keyboard.press("1");
  await shows(page, "no longer running");
});

test("is accessible, and fits a phone, in light and dark", async () => {
  const { page } = await openReview(
    await folderWithQueue(2, () => `Task\n@@ -1 +1 @@\n-old\n+${"new".repeat(200)}`),
  );
  await page.keyboard.press("1");
  await shows(page, "Saved for");
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  }
});

test("calibrant/decide runs in a browser", async () => {
  const code = readFileSync(join(dirname(cliPath), "decide.js"), "base64");
  const policy = JSON.stringify({
    format: 1,
    checks: { default: { failBelow: 0.2, passAt: 0.9 } },
  });
  const run = `import("data:text/javascript;base64,${code}").then(({ decide }) => decide(${policy}, { probability: 0.1 }))`;
  expect(await (await browser.newPage()).evaluate(run)).toMatchObject({ decision: "fail" });
});
