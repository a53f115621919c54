import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundle } from "../../scripts/bundle.js";

/** Builds the command once for a whole test run, in a folder that also holds its scratch files. */
export async function setup(): Promise<() => void> {
  if (process.env.CALIBRANT_TEST_FOLDER) return () => {};
  const folder = mkdtempSync(join(tmpdir(), "calibrant-test-"));
  process.env.CALIBRANT_TEST_FOLDER = folder;
  // Only the tests that run the command need it, and they fail by themselves.
  await bundle(join(folder, "dist")).catch(() => {});
  return () => rmSync(folder, { recursive: true, force: true });
}
