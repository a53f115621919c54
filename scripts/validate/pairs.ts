import { logit, sigmoid } from "../../src/stats/logit.js";
import { normalQuantile } from "../../src/stats/normal.js";
import { drawNormal, type Random } from "../../src/stats/random.js";

/** Simulated items. Graders share part of each item's difficulty, so their errors are correlated. */
export interface World {
  goodShare: number;
  /** The part of a grader's noise that comes from the item. 0.8 makes two 88% graders differ on 10%. */
  shared: number;
}

export const usualWorld: World = { goodShare: 0.7, shared: 0.8 };

export interface Item {
  name: string;
  good: boolean;
  difficulty: number;
}

export function drawItems({ goodShare }: World, size: number, random: Random): Item[] {
  const prefix = random().toString(36).slice(2, 9);
  return Array.from({ length: size }, (_, at) => ({
    name: `${prefix}-${at}`,
    good: random() < goodShare,
    difficulty: drawNormal(random),
  }));
}

/** A grader's true agreement on good items and on bad ones. */
export interface Skill {
  good: number;
  bad: number;
}

export function skill(agreement: number): Skill {
  return { good: agreement, bad: agreement };
}

/** Its probability that an item is good, to two decimals, and on the right side as often as its skill says. */
function drawScore(item: Item, able: Skill, { shared }: World, random: Random): number {
  const noise = Math.sqrt(shared) * item.difficulty + Math.sqrt(1 - shared) * drawNormal(random);
  const agreement = Math.min(1 - 1e-9, Math.max(1e-9, item.good ? able.good : able.bad));
  const evidence = (normalQuantile(agreement) + noise) * (item.good ? 1 : -1);
  const score = Math.round(100 * sigmoid(logit(0.9) * evidence)) / 100;
  return evidence >= 0 ? Math.max(0.5, score) : Math.min(0.49, score);
}

/** Labelled answers, as rows that the library takes. */
export function drawAnswers(items: readonly Item[], able: Skill, world: World, random: Random) {
  return items.map((item) => ({
    item: item.name,
    probability: drawScore(item, able, world, random),
    label: Number(item.good) as number | null,
  }));
}

/** Labels only on the grader's uncertain band, and on a 15% audit of the rest. */
export function bandAndAudit<Row extends { probability: number }>(
  rows: readonly Row[],
  random: Random,
) {
  return rows.map((row) => {
    const rate = row.probability >= 0.3 && row.probability < 0.7 ? 1 : 0.15;
    return random() < rate ? { ...row, sample_rate: rate } : { ...row, label: null };
  });
}

/** The share of `samples` trials for which each named outcome is true. Null leaves a trial out. */
export async function sharesOf<Name extends string>(
  samples: number,
  trial: () => Promise<Record<Name, boolean | null>>,
): Promise<Record<Name, { value: number; samples: number }>> {
  const tallies = new Map<string, { hits: number; samples: number }>();
  for (let sample = 0; sample < samples; sample++) {
    for (const [name, hit] of Object.entries<boolean | null>(await trial())) {
      const tally = tallies.get(name) ?? { hits: 0, samples: 0 };
      if (hit !== null)
        tallies.set(name, { hits: tally.hits + Number(hit), samples: tally.samples + 1 });
      else tallies.set(name, tally);
    }
  }
  const shares = [...tallies].map(([name, { hits, samples: used }]) => [
    name,
    { value: hits / used, samples: used },
  ]);
  return Object.fromEntries(shares) as never;
}
