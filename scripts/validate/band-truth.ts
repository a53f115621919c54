import { findBand } from "../../src/analysis/band/band.js";
import type { Band } from "../../src/analysis/band/types.js";
import type { GroupReport } from "../../src/analysis/report/types.js";
import { labelWeights } from "../../src/analysis/sampling/weights.js";
import { type ReportOptions, reportOptions } from "../../src/model/options/report.js";
import { resolveOptions } from "../../src/model/options/resolve.js";
import { readDataset } from "../../src/read/dataset.js";
import type { Input } from "../../src/read/input.js";
import type { PopulationCell } from "./graders.js";
import type { Finding } from "./study.js";

/** The band that `report` gives, without the time that its other figures take. */
export async function bandOf(input: Input, options: ReportOptions = {}): Promise<Band> {
  const dataset = await readDataset(input, options);
  const group = dataset.groups[0]!;
  const settings = resolveOptions(reportOptions, options);
  return findBand(dataset, group, labelWeights(group, settings), settings).band;
}

/** What a band's certified lines do to the whole population. */
function outcomeOf(cells: readonly PopulationCell[], { passAt, failBelow, targets }: Band) {
  const passed = sumOf(cells.filter(({ score }) => score >= (passAt ?? Infinity)));
  const failed = sumOf(cells.filter(({ score }) => score < (failBelow ?? -Infinity)));
  return {
    decided: passed.all + failed.all,
    passBroken: passed.bad > targets.maxFalsePass * passed.all,
    failBroken: failed.good > targets.maxFalseFail * failed.all,
  };
}

export function sumOf(cells: readonly PopulationCell[]) {
  const good = cells.reduce((sum, cell) => sum + cell.good, 0);
  const bad = cells.reduce((sum, cell) => sum + cell.bad, 0);
  return { good, bad, all: good + bad };
}

export function shareOf<Sample>(
  samples: readonly Sample[],
  holds: (one: Sample) => boolean,
): number {
  return samples.filter(holds).length / samples.length;
}

/** How often each promise was broken, and how much was decided. */
export function promiseFindings(
  setting: string,
  cells: readonly PopulationCell[],
  bands: readonly Band[],
  decidedAtLeast?: number,
): Finding[] {
  const outcomes = bands.map((band) => outcomeOf(cells, band));
  const limit = { setting, atMost: 0.05, samples: bands.length };
  const decided = outcomes.reduce((sum, outcome) => sum + outcome.decided, 0) / bands.length;
  return [
    { ...limit, measure: "pass promise broken", value: shareOf(outcomes, (o) => o.passBroken) },
    { ...limit, measure: "fail promise broken", value: shareOf(outcomes, (o) => o.failBroken) },
    {
      setting,
      measure: "share decided",
      value: decided,
      ...(decidedAtLeast === undefined ? {} : { atLeast: decidedAtLeast }),
    },
  ];
}

/** Runs a simulation so many times, one after another. */
export async function repeat<Result>(times: number, run: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < times) results.push(await run());
  return results;
}

/** Whether the intervals hold the population's figures, and the band its promises. */
export function reportFindings(
  setting: string,
  cells: readonly PopulationCell[],
  groups: readonly GroupReport[],
): Finding[] {
  const sum = (term: (cell: PopulationCell) => number) =>
    cells.reduce((total, cell) => total + term(cell), 0);
  const truth = {
    agreement: sum(({ score, good, bad }) => (score >= 0.5 ? good : bad)),
    brier: sum(({ score, good, bad }) => good * (1 - score) ** 2 + bad * score ** 2),
    passRate: sum(({ good }) => good),
  };
  const given = groups.filter(({ metrics }) => metrics.agreement.value !== null);
  const coverage = (["agreement", "brier", "passRate"] as const).map((name) => {
    const value = shareOf(given, ({ metrics: { [name]: figure } }) => {
      return figure.value !== null && figure.low <= truth[name] && truth[name] <= figure.high;
    });
    return { setting, measure: `${name} covered`, value, atLeast: 0.92, samples: given.length };
  });
  const bands = groups.map(({ band }) => band);
  return [
    { setting, measure: "figures given", value: given.length / groups.length, atLeast: 0.95 },
    ...coverage,
    ...promiseFindings(setting, cells, bands),
  ];
}
