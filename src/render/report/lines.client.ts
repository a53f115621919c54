import { FRAME } from "../charts/chart.js";
import { element } from "../element.js";
import {
  moveLine,
  startingLines,
  type TrialData,
  type TrialLine,
  trialInWords,
  trialLineInWords,
} from "./trial.js";

const { width, height, padding } = FRAME;
const FULL_WIDTH = padding.left + width + padding.right;
const KEY_STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowDown", -1],
  ["ArrowRight", 1],
  ["ArrowUp", 1],
  ["PageDown", -10],
  ["PageUp", 10],
  ["Home", -Infinity],
  ["End", Infinity],
]);

for (const figure of document.querySelectorAll<HTMLElement>("figure[data-script]")) {
  enhance(figure.querySelector(".plot")!, JSON.parse(figure.dataset.script!) as TrialData);
}

/** Puts a handle on each line of one chart, and says what the lines would do as they move. */
function enhance(plot: HTMLElement, data: TrialData): void {
  const start = startingLines(data);
  let lines = start;
  const stage = element("div", "stage");
  const trial = element("div", "trial");
  const readout = element("div", "");
  readout.setAttribute("aria-live", "polite");
  const reset = element("button", "", "Put the lines back");
  const hint = element("p", "hint", "Drag ↔ to try other lines.");

  const handles = start.map(({ name }, index) =>
    createHandle(name, data, {
      drag: (clientX) => show(moveLine(lines, { name, cell: cellAt(clientX, stage, data) })),
      step(by) {
        const cell = Math.max(0, Math.min(data.cells.length, lines[index]!.cell + by));
        show(moveLine(lines, { name, cell }));
      },
    }),
  );

  function show(next: TrialLine[]): void {
    lines = next;
    const moved = lines !== start;
    for (const [index, handle] of handles.entries()) {
      placeHandle(handle, lines[index]!, data, moved ? null : data.lines[index]!.line);
      handle.classList.toggle("moved", moved);
    }
    hint.hidden = moved;
    trial.hidden = !moved;
    if (!moved) return readout.replaceChildren();
    const heading = element("p", "");
    heading.append(
      element("span", "badge warning", "Uncertified"),
      " These lines promise nothing.",
    );
    readout.replaceChildren(
      heading,
      ...trialInWords(data, lines).map((text) => element("p", "", text)),
    );
  }

  reset.addEventListener("click", () => {
    show(start);
    handles[0]!.focus();
  });
  stage.append(plot.querySelector("svg")!, ...handles);
  trial.append(readout, reset);
  plot.append(stage, hint, trial);
  show(start);
}

function createHandle(
  name: TrialLine["name"],
  { cells }: TrialData,
  on: { drag(clientX: number): void; step(by: number): void },
): HTMLElement {
  const handle = element("div", `handle ${name === "fail" ? "fail" : "pass"}`);
  const fullHeight = padding.top + height + padding.bottom;
  Object.assign(handle, { tabIndex: 0, role: "slider", ariaLabel: `Try another ${name} line` });
  Object.assign(handle, { ariaValueMin: "0", ariaValueMax: String(cells.length) });
  handle.style.top = `${(100 * padding.top) / fullHeight}%`;
  handle.style.height = `${(100 * height) / fullHeight}%`;
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) on.drag(event.clientX);
  });
  handle.addEventListener("keydown", (event) => {
    const by = KEY_STEPS.get(event.key);
    if (by === undefined) return;
    event.preventDefault();
    on.step(by);
  });
  return handle;
}

/** Until it is moved, a handle sits on the band's own line, which may lie between two scores. */
function placeHandle(
  handle: HTMLElement,
  line: TrialLine,
  data: TrialData,
  score: number | null,
): void {
  const idle = line.name === "fail" && line.cell === 0 ? data.domain[0] : null;
  handle.style.left = `${100 * across(score ?? idle ?? scoreAt(line.cell, data), data)}%`;
  handle.ariaValueNow = String(line.cell);
  handle.ariaValueText = trialLineInWords(data, line);
}

function scoreAt(cell: number, { cells, domain }: TrialData): number {
  return cells[cell]?.[0] ?? domain[1];
}

/** Where a score lies, as a share of the drawing's width. */
function across(score: number, { domain: [lowest, end] }: TrialData): number {
  return (padding.left + (width * (score - lowest)) / (end - lowest)) / FULL_WIDTH;
}

function cellAt(clientX: number, stage: HTMLElement, data: TrialData): number {
  const box = stage.getBoundingClientRect();
  const pointer = (clientX - box.left) / box.width;
  const distances = Array.from({ length: data.cells.length + 1 }, (_, cell) =>
    Math.abs(across(scoreAt(cell, data), data) - pointer),
  );
  return distances.indexOf(Math.min(...distances));
}
