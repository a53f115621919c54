import { pairSamples, sumsOf } from "../../stats/sample.js";
import { groupBy } from "../pairing/groups.js";
import { centred, layoutOf, pool } from "./pool.js";
import type { Trial } from "./series.js";
import { centredOn, inUnit } from "./tests.js";
import type { Period } from "./types.js";
import { type Keyed, type Samples, testsOf } from "./version-tests.js";

/** One check's agreement in a later version and in the baseline. */
export interface StagedStep {
  stage: number;
  name: string;
  baseline: string;
  samples: Samples;
}

/** Agreement over all of a grader's checks, with each item counting once. Null with one check. */
export function overallAcrossVersions(
  grader: string,
  steps: readonly StagedStep[],
  minChange: number,
): Trial | null {
  const measured = steps.filter(({ samples }) => samples.same ?? samples.fresh);
  const stages = [...groupBy(measured, ({ stage }) => stage)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => own)
    .filter((own) => own.length > 1);
  const periods: Period[] = [];
  const tests = stages.flatMap((own, at) => {
    const samples = own.map((step) => step.samples);
    const same = pooledSame(samples.flatMap((each) => each.same ?? []));
    const { fresh, centre } = pooledFresh(samples.flatMap((each) => each.fresh ?? []));
    const sides = (side: "before" | "after") =>
      samples.flatMap(({ same: paired, fresh: unpaired }) => {
        const shared = paired && {
          ...(side === "before" ? paired.first : paired.second),
          id: paired.id,
        };
        return side === "before"
          ? (unpaired?.before ?? shared ?? [])
          : [shared ?? [], unpaired?.after ?? []].flat();
      });
    if (at === 0) periods.push(pooledPeriod(own[0]!.baseline, sides("before")));
    periods.push(pooledPeriod(own[0]!.name, sides("after")));
    return testsOf("agreement", { same, fresh }, at + 1).map((test) =>
      test.on === "fresh" ? inUnit(test, centredOn(centre)) : test,
    );
  });
  return tests.length === 0 ? null : { grader, periods, tests, minChange, underPolicy: false };
}

function byItem(parts: readonly Keyed[]): Keyed {
  const layout = layoutOf(parts.map(({ id }) => ({ id, window: new Uint32Array(id.length) })));
  return { ...pool(layout, parts), id: layout.id };
}

function pooledSame(parts: readonly NonNullable<Samples["same"]>[]): Samples["same"] {
  if (parts.length === 0) return null;
  const first = byItem(parts.map(({ first: sample, id }) => ({ ...sample, id })));
  const second = byItem(parts.map(({ second: sample, id }) => ({ ...sample, id })));
  return { ...pairSamples(first, second), id: first.id };
}

function pooledFresh(parts: readonly NonNullable<Samples["fresh"]>[]) {
  const both = parts
    .map(({ before, after }) => ({ before, after, sums: [sumsOf(before), sumsOf(after)] as const }))
    .filter(({ sums }) => sums.every(({ units }) => units > 0))
    .map(({ before, after, sums: [first, second] }) => {
      const mass = first.mass + second.mass;
      return { before, after, mass, mean: (first.total + second.total) / mass };
    });
  if (both.length === 0) return { fresh: null, centre: 0 };
  const side = (name: "before" | "after") =>
    byItem(both.map((part) => ({ ...centred(part[name], part.mean), id: part[name].id })));
  const total = both.reduce((sum, { mass, mean }) => sum + mass * mean, 0);
  const centre = total / both.reduce((sum, { mass }) => sum + mass, 0);
  return { fresh: { before: side("before"), after: side("after") }, centre };
}

function pooledPeriod(name: string, parts: readonly Keyed[]): Period {
  const pooled = byItem(parts);
  const sums = sumsOf(pooled);
  const figures = sums.units > 0 ? { agreement: sums.rateInterval() } : {};
  return { name, items: Math.max(pooled.id.length, sums.units), labelled: sums.units, figures };
}
