import { bandOptions } from "./band.js";
import { seedOption } from "./common.js";
import { amount, type Given, names, type Option, share, whole, withDefault } from "./option.js";
import { readOptions } from "./read.js";
import type { PerCheck } from "./resolve.js";

const WIDEST = 1000;
const MOST_WIDTHS = 20;
const width = whole(1, WIDEST, "how many candidates are kept each round");
const list = names("N,N", "in a graph, the numbers of candidates kept each round");

const widths: Option<number[], undefined> = {
  ...list,
  expected: `up to ${MOST_WIDTHS} whole numbers from 1 to ${WIDEST}, such as 1,2,5`,
  parse(given) {
    const numbers = [...new Set(list.parse(given)?.map((one) => width.parse(one) ?? 0))];
    const usable = numbers.length > 0 && numbers.length <= MOST_WIDTHS && !numbers.includes(0);
    return usable ? numbers.sort((a, b) => a - b) : undefined;
  },
};

const budget = whole(1, Number.MAX_SAFE_INTEGER, "in a graph, the most candidates scored per task");
const widenBelow = share(
  "the widening policy keeps twice as many when its best has less confidence than this",
);

export const rulesOptions = {
  ...readOptions,
  k: withDefault({ ...widths, help: `${widths.help} (default: 1,2,3,5)` }, [1, 2, 3, 5]),
  budget,
  widenBelow: withDefault(widenBelow, 0.5),
  sampled: bandOptions.sampled,
  ...seedOption,
};

/** A live search may meet a graph without end, so it always has a budget. */
export const searchOptions = {
  k: withDefault(width, 1),
  budget: withDefault(budget, 1000),
  widenBelow,
};

export const explainOptions = {
  numbers: readOptions.numbers,
  temperature: amount("T", "with --numbers logits, the temperature of the softmax (default: 1)"),
};

type Settings = Omit<Given<typeof rulesOptions>, "k"> & {
  k?: number | string | readonly number[] | undefined;
};

export type RulesOptions = Settings & PerCheck<Settings>;

export type ExplainOptions = Given<typeof explainOptions>;
