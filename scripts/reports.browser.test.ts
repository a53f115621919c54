import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser } from "../src/testing/browser.js";
import { projectRoot } from "../src/testing/cli.js";

const folder = join(projectRoot, "reports");
const pages = readdirSync(folder).filter((file) => file.endsWith(".html"));

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

describe.each(pages)("%s", (file) => {
  test.each([
    [1280, "light"],
    [1280, "dark"],
    [360, "light"],
    [360, "dark"],
  ] as const)(
    "is accessible, fits %d pixels and fetches nothing: %s",
    async (width, colorScheme) => {
      const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme });
      const events: string[] = [];
      page.on("request", (request) => request.isNavigationRequest() || events.push(request.url()));
      page.on("console", (message) => events.push(message.text()));
      page.on("pageerror", (error) => events.push(error.message));
      await page.goto(pathToFileURL(join(folder, file)).href);
      await page.evaluate(
        "for (const fold of document.querySelectorAll('details')) fold.open = true",
      );

      expect(await page.locator("figure svg").count()).toBeGreaterThan(1);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(events).toEqual([]);
      await page.close();
    },
  );
});
