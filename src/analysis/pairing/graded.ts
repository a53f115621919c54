import type { Group } from "../../model/dataset.js";
import { ownVerdict, type Terms, termsOf } from "../measure/terms.js";
import { bestCut, type Decide } from "./best-cut.js";
import { type Match, selectItems } from "./match.js";
import { shareClasses } from "./scales.js";

/** A group, with what is needed to hold its answers to the labels. */
export interface Graded {
  group: Group;
  /** As `labelWeights` gives. Null where no labels stand for all items. */
  weight: Float64Array | null;
  /** Given where agreement is class against class. Otherwise it is pass against fail. */
  terms: Terms | null;
  /** Its own verdict or, for a rating that has none, its best cut's. Null if nothing passes. */
  decide: Decide | null;
}

/**
 * Sets groups on equal terms. Naming the right one of four levels is harder than telling pass from
 * fail, so classes count only where every group answers in them.
 */
export function onEqualTerms(
  sides: readonly Pick<Graded, "group" | "weight">[],
  seed: number,
): Graded[] {
  const terms = sides.map(({ group }) => termsOf(group));
  const byClass = sides.every(
    ({ group }, side) => terms[side]?.byClass && shareClasses(group.scale, sides[0]!.group.scale),
  );
  return sides.map(({ group, weight }, side) => {
    const own = ownVerdict(group);
    const decide: Decide | undefined = own
      ? (_, row) => own(row)
      : group.scale.passing === null
        ? undefined
        : bestCut(group, weight, seed)?.decide;
    return { group, weight, terms: byClass ? terms[side]! : null, decide: decide ?? null };
  });
}

/** An earlier grader and a later one, with the same item table, labels and weights. */
export type Pair = readonly [Graded, Graded];

/** @param weight For each matched item. */
export function pairOn(
  before: Group,
  after: Group,
  match: Match,
  weight: Float64Array | null,
  seed: number,
): Pair {
  const groups = [selectItems(before, match.before), selectItems(after, match.after)];
  const [first, second] = onEqualTerms(
    groups.map((group) => ({ group, weight })),
    seed,
  );
  return [first!, second!];
}
