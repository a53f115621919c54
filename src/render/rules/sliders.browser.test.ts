import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser } from "../../testing/browser.js";
import { calibrant, projectRoot, scratch } from "../../testing/cli.js";

const GATE = "datasets/release-gate.csv --config datasets/calibrant.yaml";
const COMMANDS = {
  search: "rules datasets/navigation.jsonl",
  ranking: `rules ${GATE}`,
  recalibrate: `recalibrate ${GATE}`,
};
let browser: Browser;
let folder: string;

beforeAll(async () => {
  [browser, folder] = [await launchBrowser(), scratch()];
  for (const [name, command] of Object.entries(COMMANDS)) {
    await calibrant([...command.split(" "), "--out", join(folder, `${name}.html`)], {
      cwd: projectRoot,
    });
  }
}, 60_000);
afterAll(() => browser.close());

async function open(name: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage(options);
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(pathToFileURL(join(folder, `${name}.html`)).href);
  return { page, complaints };
}

const lastColumn = (page: Page) => page.locator("#the-rules tbody td:last-child").allInnerTexts();

test("the sliders keep the sum at 1, and show the rules' values and rankings", async () => {
  const { page } = await open("search");
  expect(await lastColumn(page)).toEqual(["0.7", "−6", "0.9", "0.55", "0.1"]);
  // Levels 0 and 2 keep their ratio, which gives 0.6, 0.1, 0.3.
  await page.getByRole("slider", { name: "Level 1" }).fill("0.1");
  expect(await lastColumn(page)).toEqual(["0.6", "−6", "0.7", "0", "0.3"]);
  await page.getByRole("slider", { name: "Level 0" }).press("End");
  expect(await page.getByText("KG-RAG: ").innerText()).toBe(
    "KG-RAG: yours > C > A > B. Expected level: A > B > C > yours.",
  );
});

test("without script the worked examples are there, and no dead slider", async () => {
  const { page } = await open("search", { javaScriptEnabled: false });
  expect(await lastColumn(page)).toEqual(["0.9", "−8", "0.12", "0.82", "0.02"]);
  expect(await page.getByRole("slider").count()).toBe(0);
});

test.each(Object.keys(COMMANDS))("the %s page is accessible and fits a phone", async (name) => {
  const { page, complaints } = await open(name, { viewport: { width: 360, height: 740 } });
  await page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true");
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(complaints).toEqual([]);
});
