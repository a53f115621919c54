import type { Random } from "../../stats/random.js";
import type { Observations } from "../measure/observations.js";

/** Past this many pairs they are sampled, which puts any share within half a point of the truth. */
const MOST_PAIRS = 50_000;

/** Pairs of answers' rows, each with its weight. */
export interface Pairs {
  first: number[];
  second: number[];
  weight: number[];
}

/** Pairs of different items, one from each list of observations. */
export function pairsOf(
  observations: Observations,
  left: Uint32Array,
  right: Uint32Array,
  random: Random,
): Pairs {
  const { group, clusters, item, row } = observations;
  const pairs: Pairs = { first: [], second: [], weight: [] };
  const add = (a: number, b: number, weight: number) => {
    // A row with a count stands for several items, which do pair with each other.
    const apart = item[a] === item[b] ? 1 - 1 / group.items.count[item[a]!]! : 1;
    if (apart <= 0) return;
    pairs.first.push(row[a]!);
    pairs.second.push(row[b]!);
    pairs.weight.push(weight * apart);
  };
  if (left.length * right.length <= MOST_PAIRS) {
    for (const a of left) for (const b of right) add(a, b, clusters.mass[a]! * clusters.mass[b]!);
    return pairs;
  }
  const [drawLeft, drawRight] = [drawer(left, clusters.mass), drawer(right, clusters.mass)];
  for (let drawn = 0; drawn < MOST_PAIRS; drawn++) add(drawLeft(random()), drawRight(random()), 1);
  return pairs;
}

/** Turns a uniform number into one of these observations, in proportion to their weight. */
function drawer(among: Uint32Array, mass: Float64Array): (uniform: number) => number {
  let total = 0;
  const upTo = new Float64Array(among.length).map((_, at) => (total += mass[among[at]!]!));
  return (uniform) => {
    let low = 0;
    for (let high = among.length - 1; low < high; ) {
      const middle = (low + high) >>> 1;
      if (upTo[middle]! < uniform * total) low = middle + 1;
      else high = middle;
    }
    return among[low]!;
  };
}

/** The weighted share of the pairs for which something holds. Null if there are none. */
export function shareOfPairs({ weight }: Pairs, holds: (pair: number) => boolean): number | null {
  let [matching, all] = [0, 0];
  for (let pair = 0; pair < weight.length; pair++) {
    all += weight[pair]!;
    if (holds(pair)) matching += weight[pair]!;
  }
  return all > 0 ? matching / all : null;
}
