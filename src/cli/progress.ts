import { isatty } from "node:tty";
import { type Progress, progressChannel } from "../model/progress.js";
import { count } from "../render/format.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001b[K";

let drawn = false;

/** Draws progress on a terminal once work has run for a second. Returns how to stop. */
export function watchProgress(): () => void {
  if (!isatty(2)) return () => {};
  let nextDraw = QUIET_MS;
  const draw = (progress: unknown) => {
    if (performance.now() < nextDraw) return;
    nextDraw = performance.now() + REDRAW_MS;
    // Back to the start of the line, so that a prompt after Ctrl-C does not trail the bar.
    process.stderr.write(`${CLEAR_LINE}${progressLine(progress as Progress)}\r`);
    drawn = true;
  };
  progressChannel.subscribe(draw);
  return () => {
    progressChannel.unsubscribe(draw);
    clearProgress();
  };
}

/** Wipes the progress line, before anything else is printed. */
export function clearProgress(): void {
  if (drawn) process.stderr.write(CLEAR_LINE);
  drawn = false;
}

function progressLine({ task, done, total }: Progress): string {
  if (!total) return `${task}: ${count(done)}`;
  const filled = "#".repeat(Math.round(BAR_WIDTH * Math.min(1, done / total)));
  return `${task} [${filled.padEnd(BAR_WIDTH)}] ${count(done)} of ${count(total)}`;
}
