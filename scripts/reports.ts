// Usage: npm run reports [-- --screenshot] [-- --folder FOLDER]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { bundle, COMMAND_FILE } from "./bundle.js";

const CONFIG = "--config datasets/calibrant.yaml";

/** Each command, run from the project's root, and the files of `reports/` that it writes. */
const REPORTS = [
  { command: `report datasets/release-gate.csv ${CONFIG}`, files: ["report.html", "report.md"] },
  {
    command: `compare datasets/release-gate-old-judge.csv datasets/release-gate.csv ${CONFIG} --review-cost 2`,
    files: ["compare.html"],
  },
  {
    command: `drift datasets/release-gate.csv datasets/release-gate-next.csv ${CONFIG}`,
    files: ["drift.html"],
  },
  { command: `recalibrate datasets/release-gate.csv ${CONFIG}`, files: ["recalibrate.html"] },
  { command: "rules datasets/navigation.jsonl", files: ["rules.html"] },
];

/** A failed gate, drift or a call for review is a result to show, not a fault. */
const RESULT_STATUSES = new Set<number | null>([0, 1, 3]);

const root = fileURLToPath(new URL("..", import.meta.url));
const { values } = parseArgs({
  options: { folder: { type: "string" }, screenshot: { type: "boolean" } },
});
const folder = resolve(values.folder ?? join(root, "reports"));

await writeReports();
if (values.screenshot) await takeScreenshot();

async function writeReports(): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const build = mkdtempSync(join(tmpdir(), "calibrant-reports-"));
  try {
    await bundle(build);
    for (const { command, files } of REPORTS) {
      for (const file of files) {
        const args = [
          join(build, COMMAND_FILE),
          ...command.split(" "),
          "--out",
          join(folder, file),
        ];
        const { status, stderr } = spawnSync(process.execPath, args, {
          cwd: root,
          encoding: "utf8",
        });
        if (!RESULT_STATUSES.has(status)) throw new Error(`calibrant ${command}\n${stderr}`);
      }
    }
  } finally {
    rmSync(build, { recursive: true, force: true });
  }
}

/** The README's picture: the page down to the first check's charts. */
async function takeScreenshot(): Promise<void> {
  const { launchBrowser } = await import("../src/testing/browser.js");
  const browser = await launchBrowser();
  try {
    const width = 1160;
    const page = await browser.newPage({
      viewport: { width, height: 800 },
      deviceScaleFactor: 1.5,
    });
    await page.goto(pathToFileURL(join(folder, "report.html")).href);
    const charts = (await page.locator(".charts").first().boundingBox())!;
    const clip = { x: 0, y: 0, width, height: Math.ceil(charts.y + charts.height) };
    await page.screenshot({ path: join(folder, "report.png"), fullPage: true, clip });
  } finally {
    await browser.close();
  }
}
