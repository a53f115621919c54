import type { Policy } from "../policy.js";
import { seedOption } from "./common.js";
import { type Given, names, share, text, toggle, withDefault } from "./option.js";
import { readOptions } from "./read.js";
import type { PerCheck } from "./resolve.js";

/** Where the commands keep their files. The library reads and writes only those that it is given. */
export const DEFAULT_FILES = {
  policy: "calibrant-policy.json",
  queue: "calibrant-queue.jsonl",
  store: "calibrant-labels.jsonl",
};

export const storedFileOptions = {
  queue: text("FILE", `the items waiting for a person (default: ${DEFAULT_FILES.queue})`),
  store: text("FILE", `the label store (default: ${DEFAULT_FILES.store})`),
};

// A policy has one band per check, so nothing is split.
const { by: _by, ...unsplit } = readOptions;
export const unsplitReadOptions = unsplit;

export const gateOptions = {
  policy: text("FILE", `the policy to enforce (default: ${DEFAULT_FILES.policy})`),
  ...storedFileOptions,
  auditRate: withDefault(share("the share of all items to queue for labelling at random"), 0.05),
  shadow: toggle("record the decisions, and exit with 0 whatever they are"),
  items: text("FILE", "the items' text, where the answers lack it: the file that was graded"),
  content: names(
    "COLUMN",
    "the columns with the item's text, if not state, text, diff or the like",
  ),
  ...unsplitReadOptions,
  ...seedOption,
};

/** What only the command has, beside `--out` and `--json`. */
export const gateOutputOptions = {
  junit: text("FILE", "write JUnit XML here"),
  summary: text("FILE", "add a Markdown summary to this file, such as $GITHUB_STEP_SUMMARY"),
  dryRun: toggle("decide, but queue nothing"),
};

type Settings = Given<typeof gateOptions>;

export type GateOptions = Omit<Settings, "policy"> & PerCheck<object> & { policy: string | Policy };
