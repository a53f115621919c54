import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser } from "../../testing/browser.js";
import { calibrant, projectRoot, scratch } from "../../testing/cli.js";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

// The pages that `reports/` lacks.
test.each(["drift release-gate.csv --window week"])(
  "the page of %s has charts, is accessible, and fits a phone",
  async (command) => {
    const file = join(scratch(), "page.html");
    await calibrant([...command.split(" "), "--out", file], { cwd: join(projectRoot, "datasets") });
    const page = await browser.newPage({ viewport: { width: 375, height: 800 } });
    await page.goto(pathToFileURL(file).href);
    expect(await page.locator("figure svg").count()).toBeGreaterThanOrEqual(5);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
    expect(await accessibilityFaults(page)).toEqual([]);
  },
);
