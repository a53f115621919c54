import { type Group, isLabelled } from "../../model/dataset.js";
import { reportProgress } from "../../model/progress.js";
import { rateOf } from "../../stats/difference.js";
import { mapInterval } from "../../stats/estimate.js";
import type { MeanSums } from "../../stats/mean.js";
import { positionsWhere, type Sample, sumsOf } from "../../stats/sample.js";
import { selectItems, selectWeights } from "../pairing/match.js";
import { type Measure, sampleOf, type Units } from "../pairing/measures.js";
import { byCheck } from "../pairing/names.js";
import { firstWindow, windowName, windowNumberer, windowUnits } from "./calendar.js";
import { labelFindings, pinFindings, vanished, versionFindings } from "./findings.js";
import { centred, type Keys, type Layout, layoutOf, pool } from "./pool.js";
import { scanRates, scanResiduals, type Track, trackOf, windowsOf } from "./scan.js";
import {
  type CheckTrial,
  labelSourcesOf,
  type Run,
  ruleFor,
  type Series,
  type SeriesTrials,
  settingsFor,
  type Trial,
} from "./series.js";
import { standingOf } from "./standing.js";
import { type Version, versionsOf } from "./step.js";
import {
  AS_IS,
  centredOn,
  inUnit,
  policyRate,
  rateInterval,
  type Test,
  type Unit,
} from "./tests.js";
import type { Change, MeasureName, Period, Window } from "./types.js";
import { frameOf, isPromise, MEASURES, WATCHES } from "./watched.js";

/** One check's log. */
interface Log {
  trial: CheckTrial;
  windows: number[];
  /** Null where its items cannot be matched with those of other checks. */
  agreement: (Sample & Keys) | null;
}

/** Each stretch of time against all before it, by tests that may be read at any time. */
export function overTime(run: Run, series: Series, window: Window): SeriesTrials {
  const { baseline, minChange } = settingsFor(run, "", null);
  const [numberOf, first] = [windowNumberer(window), firstWindow(window, baseline)];
  const ofChecks = byCheck(series.groups);
  const logs = ofChecks.flatMap((groups, done) => {
    reportProgress("Testing checks", done, ofChecks.length);
    const timed = groups
      .map((group) => ({ group, units: windowUnits(group, numberOf, first) }))
      .filter(({ units }) => units.id.length > 0)
      .sort((a, b) => a.units.window[0]! - b.units.window[0]!);
    return timed.length > 0 ? [logOf(run, series, timed)] : [];
  });
  noteVanished(logs);
  return {
    checks: logs.map(({ trial }) => trial),
    overall: overall(series.grader, logs, minChange),
  };
}

function logOf(run: Run, series: Series, timed: { group: Group; units: Units & Keys }[]): Log {
  const groups = timed.map(({ group }) => group);
  const units = timed.map((each) => each.units);
  const { check, slice } = groups[0]!.key;
  const rule = ruleFor(run, series, check);
  const settings = settingsFor(run, check, rule);
  const versions = versionsOf(groups, settings);
  const frame = frameOf(groups, rule);
  const layout = layoutOf(units);
  const windows = windowsOf(layout);
  const pooled = (measureOf: (version: Version) => Measure | null): Sample | null => {
    const parts = versions.map((version, at) => sampleOf(version, measureOf(version), units[at]));
    if (parts.length === 1 || parts.every((part) => part === null)) return parts[0]!;
    return pool(
      layout,
      parts.map((part, at) => part ?? units[at]!.id.length),
    );
  };

  const periods = periodsOf(windows, trackOf(layout, windows, pooled(labelledShare)!).all);
  const agreement = pooled((version) => WATCHES.agreement.of(version, frame));
  const tests = MEASURES.flatMap((measure) => {
    const { of, signed } = WATCHES[measure];
    const sample = measure === "agreement" ? agreement : pooled((version) => of(version, frame));
    if (sample === null) return [];
    const track = trackOf(layout, windows, sample);
    const unit = signed ? centredOn(0) : AS_IS;
    addFigures(periods, measure, track, unit);
    const promised = policyRate(measure, rule, settings);
    const shifts = promised && scanRates(track.fresh, settings.minChange, { promised });
    const held: Test[] = shifts ? [{ measure, on: "policy", part: 1, shifts }] : [];
    return isPromise(measure)
      ? held
      : [...held, ...testsOf(measure, track, settings.minChange, unit)];
  });

  const ends = units.map(({ window }) => window.at(-1)!);
  const last = ends.lastIndexOf(ends.reduce((a, b) => Math.max(a, b)));
  const standing = (changes: readonly Change[]) => {
    const since = Math.max(
      0,
      ...changes.filter(({ alarm }) => alarm).map(({ from }) => windows[from]!),
    );
    const recent = itemsSince(versions[last]!, units[last]!, since);
    return rule && standingOf(run.dataset, recent, rule, settings);
  };
  const trial: CheckTrial = {
    check,
    slice,
    grader: series.grader,
    periods,
    tests: windows.length > 1 ? tests : tests.filter(({ on }) => on === "policy"),
    minChange: settings.minChange,
    underPolicy: rule !== null,
    labelSources: labelSourcesOf(groups),
    findings: [
      ...versionFindings(
        groups,
        units.map(({ window }) => windowName(window[0]!)),
      ),
      ...pinFindings(groups[last]!, rule),
      ...labelFindings(versions.map(({ weights }) => weights)),
    ],
    standing: rule ? standing : () => null,
  };
  const named = groups.every(({ itemsNamed }) => itemsNamed);
  return {
    trial,
    windows,
    agreement: agreement && named ? { ...agreement, ...keysOf(layout) } : null,
  };
}

function keysOf({ id, window }: Layout): Keys {
  return { id, window };
}

/** Counts every item, failed or not, and those among them with a label. */
function labelledShare({ group: { items } }: Version): Measure {
  const value = (item: number) => Number(isLabelled(items, item));
  return { value, failure: value, labelled: false };
}

function periodsOf(windows: readonly number[], counts: readonly MeanSums[]): Period[] {
  return windows.map((number, at) => {
    const { units, mean } = counts[at]!;
    return {
      name: windowName(number),
      items: units,
      labelled: Math.round(units * mean) || 0,
      figures: {},
    };
  });
}

function addFigures(periods: Period[], measure: MeasureName, { all }: Track, unit: Unit): void {
  all.forEach((sums, at) => {
    if (sums.units > 0)
      periods[at]!.figures[measure] = mapInterval(rateInterval(rateOf(sums)), unit);
  });
}

function testsOf(measure: MeasureName, track: Track, minChange: number, unit: Unit): Test[] {
  const smallest = minChange / (unit(1) - unit(0)) - 1e-12;
  const recurs = track.residuals.length > 0 && measure !== "badShare";
  const part = recurs ? 0.5 : 1;
  const tests: Test[] = [{ measure, on: "fresh", part, shifts: scanRates(track.fresh, smallest) }];
  if (!recurs) return tests.map((test) => inUnit(test, unit));
  // Only those of the last window can speak for the grader as it is now.
  const seenAgain = track.residuals.at(-1)!.units;
  tests.push({ measure, on: "same", part, seenAgain, shifts: scanResiduals(track, smallest) });
  if (measure === "passed" || measure === "usualAnswer") {
    // Earlier windows show the re-run noise. One stray answer makes two flips: there, and back.
    const shifts = scanRates(track.moves, smallest, { inflation: 2 });
    tests.push({ measure: "flips", on: "same", part: 1, shifts });
  }
  return tests.map((test) => inUnit(test, unit));
}

function itemsSince({ group, weights }: Version, { item, window }: Units & Keys, since: number) {
  const recent = new Uint8Array(group.items.length);
  window.forEach((number, unit) => (recent[item![unit]!] ||= Number(number >= since)));
  const rows = positionsWhere(recent.length, (row) => recent[row] === 1);
  return { group: selectItems(group, rows), weights: selectWeights(weights, rows) };
}

/** A check is gone once this many of its items are overdue, which chance cannot explain. */
const OVERDUE_ITEMS = 30;

function noteVanished(logs: readonly Log[]): void {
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
  const present = new Set(
    logs.filter(({ windows }) => windows.at(-1) === all.at(-1)).map(({ trial }) => trial.check),
  );

  for (const { windows, trial } of logs.filter((log) => !present.has(log.trial.check))) {
    const places = windows.map((number) => place.get(number)!);
    const [first, after] = [places[0]!, places.at(-1)! + 1];
    const longestGap = places.reduce(
      (gap, at, nth) => Math.max(gap, at - (places[nth - 1] ?? -1) - 1),
      0,
    );
    const own = trial.periods.reduce((sum, { items }) => sum + items, 0);
    const others = running[after]! - running[first]! - own;
    const overdue = (own * (running.at(-1)! - running[after]!)) / others;
    // A last window that is still filling may just not have come to this check yet.
    const isDue = others > 0 && overdue >= Math.max(OVERDUE_ITEMS, (0.8 * own) / windows.length);
    if (!isDue || all.length - after <= 2 * longestGap) continue;
    trial.findings.unshift(
      vanished(
        `Other checks have answers since ${windowName(all[after]!)}, and this one has none.`,
      ),
    );
  }
}

function overall(grader: string, logs: readonly Log[], minChange: number): Trial | null {
  const parts = logs
    .flatMap(({ agreement }) => (agreement ? [{ sample: agreement, sums: sumsOf(agreement) }] : []))
    .filter(({ sums }) => sums.units > 0);
  const layout = layoutOf(parts.map(({ sample }) => sample));
  const windows = windowsOf(layout);
  if (parts.length < 2 || windows.length < 2) return null;
  const sum = (field: "total" | "mass") =>
    parts.reduce((total, { sums }) => total + sums[field], 0);
  const unit = centredOn(sum("total") / sum("mass"));
  const track = trackOf(
    layout,
    windows,
    pool(
      layout,
      parts.map(({ sample, sums }) => centred(sample, sums.mean)),
    ),
  );
  const periods = track.all.map(({ units }, at) => {
    return { name: windowName(windows[at]!), items: units, labelled: units, figures: {} };
  });
  addFigures(
    periods,
    "agreement",
    trackOf(
      layout,
      windows,
      pool(
        layout,
        parts.map(({ sample }) => sample),
      ),
    ),
    AS_IS,
  );
  return {
    grader,
    periods,
    tests: testsOf("agreement", track, minChange, unit),
    minChange,
    underPolicy: false,
  };
}
