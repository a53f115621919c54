import { drawNormal, type Random } from "../../src/stats/random.js";
import { softmax } from "../../src/stats/softmax.js";
import { streamFor } from "./simulate.js";

// An app is a tree of screens, three taps deep. A task's three milestones are the three right taps,
// and the grader sees the number completed through normal noise, of a size that it knows.
const TASKS = 100;
const MENUS = [
  ["settings", "account", "help"],
  ["privacy", "alerts", "storage"],
  ["view", "edit", "reset"],
];
const NOISE = { least: 0.3, most: 0.8 };

/** The simulated candidate graph, as JSON Lines. */
export function navigationFile(): string {
  const rows = Array.from({ length: TASKS }, (_, index) => {
    const task = `sim-${String(index + 1).padStart(3, "0")}`;
    return taskRows(task, streamFor("navigation", task));
  });
  return rows
    .flat()
    .map((row) => `${JSON.stringify(row)}\n`)
    .join("");
}

function taskRows(task: string, random: Random): object[] {
  const goal = MENUS.map((menu) => menu[Math.floor(random() * menu.length)]!);
  const below = (taps: string[]): object[] =>
    (MENUS[taps.length] ?? []).flatMap((tap) => {
      const path = [...taps, tap];
      const wrongAt = path.findIndex((one, depth) => one !== goal[depth]);
      const completed = wrongAt < 0 ? path.length : wrongAt;
      const row = {
        task,
        item: path.join("/"),
        parent: taps.join("/") || "home",
        probabilities: drawAnswer(completed, random),
        success: completed === MENUS.length,
      };
      return [row, ...below(path)];
    });
  return [{ task, item: "home", parent: null, probabilities: null, success: false }, ...below([])];
}

function drawAnswer(completed: number, random: Random): number[] {
  const noise = NOISE.least + (NOISE.most - NOISE.least) * random();
  const seen = completed + noise * drawNormal(random);
  const logits = Array.from(
    { length: MENUS.length + 1 },
    (_, level) => -(((level - seen) / noise) ** 2) / 2,
  );
  return softmax(logits).map((probability) => Math.round(probability * 100) / 100);
}
