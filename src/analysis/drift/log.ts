import { type Group, isLabelled } from "../../model/dataset.js";
import { positionsWhere, type Sample } from "../../stats/sample.js";
import { selectItems, selectWeights } from "../pairing/match.js";
import { type Measure, sampleOf, type Units } from "../pairing/measures.js";
import { onlyFailed } from "../pairing/names.js";
import { windowName } from "./calendar.js";
import { type Keys, type Layout, layoutOf, pool } from "./pool.js";
import type { Settings } from "./series.js";
import { type Track, trackOf, windowsOf } from "./track.js";
import type { Period } from "./types.js";
import { type Version, versionsOf } from "./version.js";

/** A group's answers, set out in windows. */
export interface Timed {
  group: Group;
  units: Units & Keys;
}

/** One check's answers over time, whichever version gave them. */
export class Log {
  readonly versions: Version[];
  readonly layout: Layout;
  readonly windows: number[];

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
  }

  /** One value for each item and window. Null where no version has the measure. */
  sample(measureOf: (version: Version) => Measure | null): Sample | null {
    const parts = this.versions.map((version, at) =>
      sampleOf(version, measureOf(version), this.timed[at]!.units),
    );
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
