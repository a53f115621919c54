import { type Group, isLabelled } from "../../model/dataset.js";
import type { GradedCheck } from "../../model/policy.js";
import { positionsWhere, type Sample } from "../../stats/sample.js";
import { onlyFailed } from "../pairing/failures.js";
import { selectItems, selectWeights } from "../pairing/match.js";
import { type Measure, sampleOf, type Units } from "../pairing/measures.js";
import { windowName } from "./calendar.js";
import { firstAwaitingAudit } from "./late-labels.js";
import { type Keys, type Layout, layoutOf, pool } from "./pool.js";
import { isPinned, type Settings } from "./series.js";
import { type Track, trackOf, windowsOf } from "./track.js";
import type { Period } from "./types.js";
import { type Version, versionsOf } from "./version.js";

/** A group's answers, set out in windows. */
export interface Timed {
  group: Group;
  units: Units & Keys;
}

/** Those with any answer, by their first. */
export function inTimeOrder(timed: readonly Timed[]): Timed[] {
  return timed
    .filter(({ units }) => units.id.length > 0)
    .sort((a, b) => a.units.window[0]! - b.units.window[0]!);
}

/**
 * What came before the pinned version was settled when the policy was written. Failed calls name
 * no version, so they count from its first window; an older version counts if it outlasts it.
 */
export function fromPinned(
  timed: Timed[],
  rule: GradedCheck | null,
  timedFrom: (group: Group, window: number) => Timed,
): Timed[] {
  const pinned = timed.findIndex(({ group }) => isPinned(group, rule));
  if (pinned <= 0) return timed;
  const { window } = timed[pinned]!.units;
  const earlier = timed
    .slice(0, pinned)
    .map(({ group }) => timedFrom(group, onlyFailed(group) ? window[0]! : window.at(-1)! + 1));
  return inTimeOrder([...timed.slice(pinned), ...earlier]);
}

/** One check's answers over time, whichever version gave them. */
export class Log {
  readonly versions: Version[];
  readonly layout: Layout;
  readonly windows: number[];
  /** Labels from this window on are not used yet. */
  readonly awaitingAudit: number | undefined;

  /** @param timed In order of their first answers. */
  constructor(
    private readonly timed: readonly Timed[],
    settings: Settings,
  ) {
    this.versions = versionsOf(
      timed.map(({ group }) => group),
      settings,
    );
    this.layout = layoutOf(timed.map(({ units }) => units));
    this.windows = windowsOf(this.layout);
    const hasRates = this.versions.some(({ weights }) => weights.sampling.method === "rates");
    if (hasRates) this.awaitingAudit = this.windows[this.#firstAwaitingAudit()];
  }

  #firstAwaitingAudit(): number {
    const sums = (labelled: boolean) => {
      const sample = this.sample(({ group: { items } }) => {
        // A first labelled set has no rates, and is no part of the audit.
        const part = (item: number) =>
          Number(!isLabelled(items, item) || (items.sampleRate?.[item] ?? 0) > 0);
        return { value: () => 0, failure: 0, labelled, part };
      });
      return this.track(sample!).all;
    };
    return firstAwaitingAudit(
      sums(false).map(({ mass }) => mass),
      sums(true),
    );
  }

  /** One value for each item and window. Null where no version has the measure. */
  sample(measureOf: (version: Version) => Measure | null): Sample | null {
    const parts = this.versions.map((version, at) => {
      const [measure, { units }] = [measureOf(version), this.timed[at]!];
      const sample = sampleOf(version, measure, units);
      if (measure?.labelled && this.awaitingAudit !== undefined) {
        const waiting = units.window.findIndex((number) => number >= this.awaitingAudit!);
        if (waiting >= 0) sample?.weight.fill(0, waiting);
      }
      return sample;
    });
    if (parts.length === 1 || parts.every((part) => part === null)) return parts[0]!;
    const orLengths = parts.map((part, at) => part ?? this.timed[at]!.units.id.length);
    return pool(this.layout, orLengths);
  }

  track(sample: Sample): Track {
    return trackOf(this.layout, this.windows, sample);
  }

  /** With their counts, and no figures yet. */
  periods(): Period[] {
    const labelledShare = ({ group: { items } }: Version): Measure => {
      const value = (item: number) => Number(isLabelled(items, item));
      return { value, failure: value, labelled: false };
    };
    return this.track(this.sample(labelledShare)!).all.map(({ units, mean }, at) => {
      const labelled = Math.round(units * mean) || 0;
      return { name: windowName(this.windows[at]!), items: units, labelled, figures: {} };
    });
  }

  /** The version that answered last, kept to the items that it has answered since a window. */
  latest(since: number): Pick<Version, "group" | "weights"> {
    const ends = this.timed.map(({ group, units }) =>
      onlyFailed(group) ? 0 : units.window.at(-1)!,
    );
    const last = ends.lastIndexOf(ends.reduce((a, b) => Math.max(a, b)));
    const { group, weights } = this.versions[last]!;
    const { item, window } = this.timed[last]!.units;
    const recent = new Uint8Array(group.items.length);
    window.forEach((number, unit) => (recent[item![unit]!] ||= Number(number >= since)));
    const rows = positionsWhere(recent.length, (row) => recent[row] === 1);
    return { group: selectItems(group, rows), weights: selectWeights(weights, rows) };
  }
}
