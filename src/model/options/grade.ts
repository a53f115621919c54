import { amount, type Given, text, toggle, whole, withDefault } from "./option.js";
import { readOptions } from "./read.js";

const { map, encoding, sheet, records, delimiter } = readOptions;

/** How the file of items is read. `map` takes the fields `item` and `state`. */
export const itemOptions = { map, encoding, sheet, records, delimiter };

/** Settings of the grader that may stand under `grader`, and that a flag then outranks. */
export const graderOptions = {
  model: text("NAME", "the model to ask for, best an exact version"),
  baseUrl: text("URL", "where the grader's server is"),
  inputPrice: amount("USD", "the price of a million input tokens"),
  outputPrice: amount("USD", "the price of a million output tokens"),
  concurrency: withDefault(whole(1, 1024, "requests in flight at once"), 8),
  rate: amount("N", "the most requests to start in a minute"),
  timeout: withDefault(amount("SECONDS", "how long to wait for one response"), 30),
  retries: withDefault(whole(0, 20, "further tries after a time-out or a busy server"), 3),
};

export const runOptions = {
  repeat: withDefault(whole(1, 1000, "how many times to grade each item"), 1),
  maxCost: amount("USD", "stop before this run spends more than this"),
  dryRun: toggle("count the requests, and send none"),
};

export const gradeOptions = { ...graderOptions, ...runOptions };

export type GradeFlags = Given<typeof gradeOptions & typeof itemOptions>;
