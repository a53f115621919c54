import type { GradedCheck } from "../../model/policy.js";
import { wilson } from "../../stats/binomial.js";
import {
  differenceOf,
  knownRate,
  type Rate,
  rateBehind,
  rateOf,
  ratesApart,
} from "../../stats/difference.js";
import { type Interval, mapInterval } from "../../stats/estimate.js";
import type { MeanSums } from "../../stats/mean.js";
import { normalTail } from "../../stats/normal.js";
import type { Change, MeasureName } from "./types.js";
import { WATCHES } from "./watched.js";

/** A change in one direction, with its one-sided p-value. */
export interface Shift
  extends Pick<Change, "from" | "to" | "items" | "before" | "after" | "difference"> {
  p: number;
  onSameItems?: Interval | undefined;
}

export type UndatedShift = Omit<Shift, "from" | "to">;

/** Enough of the same items to say that the grader has not changed on them. */
export const ENOUGH_SAME = 30;

/** One test, before it is weighed against all the others in the run. */
export interface Test extends Pick<Change, "measure" | "on"> {
  /** Its part of the measure's claim on the false-alarm risk. */
  part: number;
  /** At most one each way. */
  shifts: Shift[];
}

/** From a value between 0 and 1 to the figure that it stands for. */
export type Unit = (value: number) => number;

export function unitOf(measure: MeasureName): Unit {
  return WATCHES[measure].signed ? centredOn(0) : (value) => value;
}

export function figureOf(measure: MeasureName, sums: MeanSums): Interval {
  return mapInterval(rateInterval(rateOf(sums)), unitOf(measure));
}

/** For values that were halved and centred on one half, to make room for their sign. */
export function centredOn(centre: number): Unit {
  return (value) => centre + 2 * value - 1;
}

export function inUnit(test: Test, unit: Unit): Test {
  const ofChange = (change: Interval) => mapInterval(change, (step) => unit(step) - unit(0));
  const shifts = test.shifts.map((shift) => ({
    ...shift,
    before: unit(shift.before),
    after: unit(shift.after),
    difference: ofChange(shift.difference),
    onSameItems: shift.onSameItems && ofChange(shift.onSameItems),
  }));
  return { ...test, shifts };
}

function rateInterval({ rate, trials }: Rate): Interval {
  return wilson(rate, trials);
}

/** Two independent rates, tested once. */
export function rateShift(before: Rate, after: Rate): Omit<UndatedShift, "items"> {
  return {
    before: before.rate,
    after: after.rate,
    difference: differenceOf(rateInterval(before), rateInterval(after)),
    p: normalTail(ratesApart(before, after)),
  };
}

interface Targets {
  maxFalsePass: number;
  maxFalseFail: number;
}

/** What the policy promises or records of a measure, if anything. */
export function policyRate(
  measure: MeasureName,
  rule: GradedCheck | null,
  targets: Targets,
): Rate | null {
  if (rule === null) return null;
  if (measure === "falsePass") return knownRate(targets.maxFalsePass);
  if (measure === "falseFail") return knownRate(targets.maxFalseFail);
  const recorded = measure === "badShare" ? rule.evidence?.badShare : null;
  return recorded ? rateBehind(recorded) : null;
}
