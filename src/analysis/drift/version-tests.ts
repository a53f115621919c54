import { rateOf } from "../../stats/difference.js";
import { weightedMcnemar } from "../../stats/mcnemar.js";
import { PairedScore } from "../../stats/paired-score.js";
import { type PairedSamples, type Sample, sumsOf } from "../../stats/sample.js";
import { ENOUGH_SAME, rateShift, type Test, type UndatedShift } from "./tests.js";
import type { MeasureName } from "./types.js";

/** A sample whose units' items are known. */
export type Keyed = Sample & { id: Uint32Array };

/** One measure in two versions: on the items they share, and on the later one's other items. */
export interface Samples {
  same: (PairedSamples & { id: Uint32Array }) | null;
  fresh: Record<"before" | "after", Keyed> | null;
}

/** The paired and the unpaired test, which share the measure's claim by how much each could show. */
export function testsOf(measure: MeasureName, { same, fresh }: Samples, period: number): Test[] {
  const tests: Test[] = [];
  const when = { from: period, to: period };
  const paired = same && pairedShift(same);
  if (paired) {
    tests.push({ measure, on: "same", part: paired.items, shifts: [{ ...when, ...paired }] });
  }
  const [before, after] = fresh ? [sumsOf(fresh.before), sumsOf(fresh.after)] : [];
  if (before?.units && after?.units) {
    const shift = { ...when, items: after.units, ...rateShift(rateOf(before), rateOf(after)) };
    const onSameItems = paired && paired.items >= ENOUGH_SAME ? paired.difference : undefined;
    const part = 1 / (1 / before.units + 1 / after.units);
    tests.push({ measure, on: "fresh", part, shifts: [{ ...shift, onSameItems }] });
  }
  const whole = tests.reduce((sum, { part }) => sum + part, 0);
  return tests.map((test) => ({ ...test, part: test.part / whole }));
}

/** Null where no item takes part. */
export function pairedShift({ first, second, difference }: PairedSamples): UndatedShift | null {
  const earlier = sumsOf(first);
  if (earlier.units === 0) return null;
  return {
    items: earlier.units,
    before: earlier.mean,
    after: sumsOf(second).mean,
    difference: new PairedScore(difference).interval(),
    p: weightedMcnemar(difference) / 2,
  };
}
