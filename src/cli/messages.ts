import { printable } from "../render/printable.js";
import { clearProgress } from "./progress.js";

/** Lines for the person at the terminal. They go to stderr, so that stdout holds only the result. */
export function printNotice(...lines: string[]): void {
  clearProgress();
  process.stderr.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** The result, already made safe by its writer. */
export function printResult(text: string): void {
  clearProgress();
  process.stdout.write(text);
}
