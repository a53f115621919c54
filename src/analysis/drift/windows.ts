import type { Group } from "../../model/dataset.js";
import { reportProgress } from "../../model/progress.js";
import { type Sample, sumsOf } from "../../stats/sample.js";
import { byCheck } from "../pairing/groups.js";
import { firstWindow, windowName, windowNumberer, windowUnits } from "./calendar.js";
import { labelFindings, lateAudit, pinFindings, versionFindings } from "./findings.js";
import { fromPinned, inTimeOrder, Log, type Timed } from "./log.js";
import { centred, type Keys, layoutOf, pool } from "./pool.js";
import { scanRates, testsOverTime } from "./scan.js";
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
import { centredOn, figureOf, policyRate, type Test, unitOf } from "./tests.js";
import { type Track, trackOf, windowsOf } from "./track.js";
import type { Change, MeasureName, Period, Window } from "./types.js";
import { noteVanished, outageFindings } from "./vanished.js";
import { frameOf } from "./frame.js";
import { isPromise, MEASURES, WATCHES } from "./watched.js";

interface Watched {
  trial: CheckTrial;
  windows: number[];
  /** Null where its items cannot be matched with those of other checks. */
  agreement: (Sample & Keys) | null;
}

/** Each stretch of time against all before it, by tests that may be read at any time. */
export function overTime(run: Run, series: Series, window: Window): SeriesTrials {
  const { baseline, minChange } = run.settings;
  const [numberOf, first] = [windowNumberer(window), firstWindow(window, baseline)];
  const timedFrom = (group: Group, from: number) => ({
    group,
    units: windowUnits(group, numberOf, from),
  });
  const ofChecks = byCheck(series.groups);
  const watched = ofChecks.flatMap((groups, done) => {
    reportProgress("Testing checks", done, ofChecks.length);
    const all = inTimeOrder(groups.map((group) => timedFrom(group, first)));
    const rule = baseline === undefined ? ruleFor(run, series, groups[0]!.key.check) : null;
    const timed = fromPinned(all, rule, timedFrom);
    return timed.length > 0 ? [watch(run, series, timed)] : [];
  });
  noteVanished(watched);
  const checks = watched.map(({ trial }) => trial);
  return { checks, overall: overall(series.grader, watched, minChange) };
}

function watch(run: Run, series: Series, timed: readonly Timed[]): Watched {
  const groups = timed.map(({ group }) => group);
  const { check, slice } = groups[0]!.key;
  const rule = ruleFor(run, series, check);
  const settings = settingsFor(run, check, rule);
  const { minChange } = settings;
  const frame = frameOf(groups, rule);
  const log = new Log(timed, settings);
  const {
    windows,
    layout: { id, window },
  } = log;
  const periods = log.periods();

  const sampleOf = (measure: MeasureName) =>
    log.sample((version) => WATCHES[measure].of(version, frame));
  const agreement = sampleOf("agreement");
  const tests = MEASURES.flatMap((measure): Test[] => {
    const sample = measure === "agreement" ? agreement : sampleOf(measure);
    if (sample === null) return [];
    const track = log.track(sample);
    addFigures(periods, measure, track);
    const promised = policyRate(measure, rule, settings);
    const shifts = promised && scanRates(track.fresh, minChange, { promised });
    const held: Test[] =
      shifts && track.all.some(({ units }) => units > 0)
        ? [{ measure, on: "policy", part: 1, shifts }]
        : [];
    if (isPromise(measure) || windows.length === 1) return held;
    return [...held, ...testsOverTime(measure, track, minChange, unitOf(measure))];
  });
  const findings = [
    ...(windows.length === 1 && settings.baseline === undefined ? outageFindings(groups) : []),
    ...versionFindings(
      groups,
      timed.map(({ units }) => windowName(units.window[0]!)),
    ),
    ...(rule ? pinFindings(log.latest(0).group, rule) : []),
    ...(log.awaitingAudit ? [lateAudit(windowName(log.awaitingAudit))] : []),
    ...labelFindings(log.versions.map(({ weights }) => weights)),
  ];
  const standing = (changes: readonly Change[]) => {
    const onsets = changes.filter(({ alarm }) => alarm).map(({ from }) => windows[from]!);
    return rule && standingOf(run.dataset, log.latest(Math.max(0, ...onsets)), rule, settings);
  };
  const about = { check, slice, grader: series.grader, labelSources: labelSourcesOf(groups) };
  const named = groups.every(({ itemsNamed }) => itemsNamed);
  return {
    trial: { ...about, periods, tests, minChange, underPolicy: rule !== null, findings, standing },
    windows,
    agreement: agreement && named ? { ...agreement, id, window } : null,
  };
}

function addFigures(periods: Period[], measure: MeasureName, { all }: Track): void {
  all.forEach((sums, at) => {
    if (sums.units > 0) periods[at]!.figures[measure] = figureOf(measure, sums);
  });
}

function overall(grader: string, watched: readonly Watched[], minChange: number): Trial | null {
  const parts = watched
    .flatMap(({ agreement }) => (agreement ? [{ sample: agreement, sums: sumsOf(agreement) }] : []))
    .filter(({ sums }) => sums.units > 0);
  if (parts.length < 2) return null;
  const samples = parts.map(({ sample }) => sample);
  const layout = layoutOf(samples);
  const windows = windowsOf(layout);
  if (windows.length < 2) return null;
  const tracked = (each: readonly Sample[]) => trackOf(layout, windows, pool(layout, each));

  const plain = tracked(samples);
  const periods = plain.all.map(({ units }, at) => {
    return { name: windowName(windows[at]!), items: units, labelled: units, figures: {} };
  });
  addFigures(periods, "agreement", plain);
  const sum = (field: "total" | "mass") =>
    parts.reduce((total, { sums }) => total + sums[field], 0);
  const track = tracked(parts.map(({ sample, sums }) => centred(sample, sums.mean)));
  const tests = testsOverTime("agreement", track, minChange, centredOn(sum("total") / sum("mass")));
  return { grader, periods, tests, minChange, underPolicy: false };
}
