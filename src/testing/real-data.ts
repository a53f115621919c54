import { resolve } from "node:path";
import { describe } from "vitest";

const folder = process.env.CALIBRANT_DATA;

if (!folder) console.warn("Skipped: set CALIBRANT_DATA to the folder of real data to run these.");

/** A suite that runs only where the real data is. That data belongs to others, and is not shipped. */
export const describeReal = describe.skipIf(!folder) as (name: string, body: () => void) => void;

/** A file of recorded grader outputs, such as `llmbar/verdicts.csv`. */
export function realFile(name: string): string {
  return resolve(folder ?? "", name);
}

/** A sample of a tool's export, such as `inspect/model-graded.json`. */
export function formatSample(name: string): string {
  return realFile(`../reference/formats/${name}`);
}
