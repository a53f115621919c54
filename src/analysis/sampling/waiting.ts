import { type Items, isLabelled } from "../../model/dataset.js";
import { type Amount, ratedIn, total, unlabelledIn } from "./pool.js";

/** The rows with a rate of 1, labelled or not: all of them were sent for labelling. */
export function sureIn({ sampleRate, count }: Items): Amount {
  return (item) => (sampleRate![item] === 1 ? count[item]! : 0);
}

/** The rows with a rate under 1, labelled or not. */
export function chancedIn({ sampleRate, count }: Items): Amount {
  return (item) => (sampleRate![item]! > 0 && sampleRate![item]! < 1 ? count[item]! : 0);
}

export function unlabelledAmong(items: Items, amount: Amount): number {
  return total(items, (item) => (isLabelled(items, item) ? 0 : amount(item)));
}

/** Of the items that were sent, the share that have their label. */
export function answeredShare(items: Items, sent: Amount): number {
  const waiting = unlabelledAmong(items, sent);
  return waiting === 0 ? 1 : 1 - waiting / total(items, sent);
}

/** How many unlabelled items the rates under 1 imply, against how many the data holds. */
export function headcount(items: Items) {
  const rated = ratedIn(items);
  let [drawn, implied, variance] = [0, 0, 0];
  for (let item = 0; item < items.length; item++) {
    const rate = items.sampleRate![item]!;
    if (rated(item) === 0 || rate === 1) continue;
    drawn += rated(item);
    implied += rated(item) * (1 / rate - 1);
    variance += (rated(item) * (1 / rate - 1)) / rate;
  }
  const present = total(items, unlabelledIn(items)) - unlabelledAmong(items, sureIn(items));
  return { drawn, implied, present, deviation: Math.sqrt(variance) };
}

export type Headcount = ReturnType<typeof headcount>;
