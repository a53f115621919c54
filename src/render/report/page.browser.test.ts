import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Locator } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser } from "../../testing/browser.js";
import { calibrant, projectRoot, scratch } from "../../testing/cli.js";
import { documentAround } from "../../testing/documents.js";
import { toHtml } from "../html.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
let browser: Browser;
let example: string;

beforeAll(async () => {
  browser = await launchBrowser();
  example = join(scratch(), "report.html");
  const args = [
    "datasets/release-gate.csv",
    "--config",
    "datasets/calibrant.yaml",
    "--out",
    example,
  ];
  await calibrant(["report", ...args], { cwd: projectRoot });
});
afterAll(() => browser.close());

async function open(options: BrowserContextOptions = {}, file = example) {
  const page = await browser.newPage(options);
  const events: string[] = [];
  page.on("request", (request) => request.isNavigationRequest() || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  await page.goto(pathToFileURL(file).href);
  return { page, events };
}

const UNFOLD = "for (const fold of document.querySelectorAll('details')) fold.open = true";

test.each<[string, BrowserContextOptions]>([
  ["light", {}],
  ["dark, on a phone", { ...PHONE, colorScheme: "dark" }],
])("with a line moved, axe-core finds no fault and nothing is refused: %s", async (_, options) => {
  const { page, events } = await open(options);
  await page.evaluate(UNFOLD);
  await page.getByRole("slider").first().press("ArrowRight");
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(events).toEqual([]);
});

test("without script, the first screen holds every check, and the charts are there", async () => {
  const { page } = await open({ javaScriptEnabled: false, viewport: { width: 1280, height: 720 } });
  const rows = page.locator("main > table tbody tr");
  const last = (await rows.last().boundingBox())!;
  expect(await rows.count()).toBe(5);
  expect(last.y + last.height).toBeLessThan(720);
  expect(await page.locator("section > .charts svg").count()).toBe(15);
  expect(await page.getByText("Drag").count()).toBe(0);
});

test("on a phone, chart text keeps its size", async () => {
  const { page } = await open(PHONE);
  await page.evaluate(UNFOLD);
  const sizes = await page
    .locator("svg text")
    .evaluateAll((texts: SVGTextElement[]) =>
      texts.map(
        (text) =>
          parseFloat(getComputedStyle(text).fontSize) *
          Math.hypot(text.getScreenCTM()!.a, text.getScreenCTM()!.b),
      ),
    );
  expect(Math.min(...sizes)).toBeGreaterThan(11);
});

test("a long name with markup stays text, and stays on a phone's screen", async () => {
  const name = `<img src=x onerror=console.log(1)>${"w".repeat(80)}`;
  const file = join(scratch(), "page.html");
  writeFileSync(file, await toHtml(documentAround(name)));
  const { page, events } = await open(PHONE, file);
  expect(await page.locator("h1").textContent()).toBe(name);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(events).toEqual([]);
});

async function gripOf(slider: Locator) {
  await slider.scrollIntoViewIfNeeded();
  const box = (await slider.boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + 32 };
}

async function scopeChart(options?: BrowserContextOptions) {
  const { page } = await open(options);
  const section = page.locator("section", { has: page.getByRole("heading", { name: "scope" }) });
  return {
    page,
    section,
    pass: section.getByRole("slider", { name: "pass line" }),
    trial: section.locator(".trial"),
  };
}

test("the keyboard moves a line, the result is marked uncertified, and it can be put back", async () => {
  const { section, pass, trial } = await scopeChart();
  const start = await pass.getAttribute("aria-valuetext");
  expect(await trial.isVisible()).toBe(false);
  await pass.press("Home");
  expect(await trial.innerText()).toMatch(/Uncertified[^]*Fail none[^]*passing 100% of bad items/);
  await section.getByRole("button").click();
  expect(await trial.isVisible()).toBe(false);
  expect(await pass.getAttribute("aria-valuetext")).toBe(start);
});

test("the mouse drags a line", async () => {
  const { page, pass, trial } = await scopeChart();
  const { x, y } = await gripOf(pass);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 300, y, { steps: 3 });
  await page.mouse.up();
  expect(await trial.innerText()).toContain("Pass none");
});

test("a finger drags a line", async () => {
  const { page, pass, trial } = await scopeChart(PHONE);
  const { x, y } = await gripOf(pass);
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 5, y }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => trial.innerText()).toContain("passing 100% of bad items");
});
