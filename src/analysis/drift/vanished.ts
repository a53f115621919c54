import type { Group } from "../../model/dataset.js";
import { type Policy, isGraded } from "../../model/policy.js";
import { countsOf } from "../measure/counts.js";
import { windowName } from "./calendar.js";
import type { CheckTrial } from "./series.js";
import type { Finding } from "./types.js";

const FEWEST_FAILED = 10;

export function vanished(message: string): Finding {
  return { code: "vanished", alarm: true, message };
}

/** With nothing earlier to show a jump in failures, most calls failing is an alarm by itself. */
export function outageFindings(groups: readonly Group[]): Finding[] {
  const counts = groups.map(countsOf);
  const calls = counts.reduce((sum, { answers }) => sum + answers, 0);
  const failed = counts.reduce((sum, { failures }) => sum + failures, 0);
  const isOut = failed >= FEWEST_FAILED && failed > calls / 2;
  return isOut ? [vanished(`${failed} of its ${calls} calls failed.`)] : [];
}

/** A check is gone once this many of its items are overdue, which chance cannot explain. */
const OVERDUE_ITEMS = 30;
/** A last window that is still filling may not have come to a check yet, until it is this full. */
const NEARLY_FULL = 0.8;

/** Adds a finding to each check whose answers have stopped while the grader's others go on. */
export function noteVanished(logs: readonly { trial: CheckTrial; windows: number[] }[]): void {
  const volumes = new Map<number, number>();
  for (const { windows, trial } of logs) {
    windows.forEach((number, at) =>
      volumes.set(number, (volumes.get(number) ?? 0) + trial.periods[at]!.items),
    );
  }
  const all = [...volumes.keys()].sort((a, b) => a - b);
  const place = new Map(all.map((number, at) => [number, at]));
  const running = [0];
  for (const number of all) running.push(running.at(-1)! + volumes.get(number)!);
  const current = logs.filter(({ windows }) => windows.at(-1) === all.at(-1));
  const present = new Set(current.map(({ trial }) => trial.check));

  for (const { windows, trial } of logs.filter((log) => !present.has(log.trial.check))) {
    const places = windows.map((number) => place.get(number)!);
    const gaps = places.map((at, nth) => at - (places[nth - 1] ?? -1) - 1);
    const next = places.at(-1)! + 1;
    const own = trial.periods.reduce((sum, { items }) => sum + items, 0);
    const others = running[next]! - running[places[0]!]! - own;
    const overdue = others > 0 ? (own * (running.at(-1)! - running[next]!)) / others : 0;
    const isDue = overdue >= Math.max(OVERDUE_ITEMS, (NEARLY_FULL * own) / windows.length);
    // A check that is run now and then has had gaps before.
    if (!isDue || gaps.some((gap) => all.length - next <= 2 * gap)) continue;
    const message = `Other checks have answers since ${windowName(all[next]!)}, and this one has none.`;
    trial.findings.unshift(vanished(message));
  }
}

/** The policy's checks that have no answers at all. */
export function unanswered(policy: Policy, trials: readonly CheckTrial[]): CheckTrial[] {
  const answered = new Set(trials.map(({ check }) => check));
  const message = "The policy has lines for this check, and there are no answers for it.";
  return Object.entries(policy.checks).flatMap(([check, rule]): CheckTrial | [] => {
    if (!isGraded(rule) || answered.has(check)) return [];
    return {
      check,
      slice: null,
      grader: rule.grader ?? trials[0]!.grader,
      periods: [],
      tests: [],
      minChange: 0,
      underPolicy: true,
      findings: [vanished(message)],
      labelSources: [],
      standing: () => null,
    };
  });
}
