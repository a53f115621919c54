import { binomialCdf } from "../../stats/binomial.js";
import type { Contest } from "./choose.js";

/** A line is worth having if it finds this share of the items that belong on its side. */
const LEAST_USEFUL = 0.1;
const SPACING = 1.2;

/**
 * Whether the labels show, of every line, that it errs too often or finds too little to matter.
 * All the tests must agree, so each may take the whole risk.
 */
export function isTooWeak({ ladder, target, risk, loosest }: Contest): boolean {
  const last = ladder.length - 1;
  const belonging = ladder.trials(last) - ladder.events(last);
  const findsTooLittle = (share: number) =>
    binomialCdf(Math.round(share * belonging), belonging, LEAST_USEFUL) <= risk;
  const errsTooOften = (step: number) =>
    1 - binomialCdf(ladder.events(step) - 1, ladder.trials(step), target) <= risk;
  // A line stricter than every label has found nothing, which says little of a rare kind of item.
  if (belonging === 0 || !findsTooLittle(0)) return false;
  for (let step = 0, tried = 0; step <= loosest; step++) {
    if (ladder.trials(step) <= tried * SPACING) continue;
    tried = ladder.trials(step);
    const found = ladder.rightWeight(step) / ladder.rightWeight(last);
    if (!findsTooLittle(found) && !errsTooOften(step)) return false;
  }
  return true;
}
