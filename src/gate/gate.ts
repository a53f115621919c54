import { resolve } from "node:path";
import { worstOf } from "../model/decide.js";
import { InputError, quoteList, type Warning } from "../model/errors.js";
import type { GatedItem, GateResult } from "../model/gate-result.js";
import { type GateOptions, gateOptions } from "../model/options/gate.js";
import { resolveOptions } from "../model/options/resolve.js";
import { isGraded, type Policy, policyCheck } from "../model/policy.js";
import { checkNames } from "../model/suite.js";
import type { Input } from "../read/input.js";
import { loadPolicy } from "../read/policy.js";
import { requirePassLines } from "./fit.js";
import { type GateInput, type GateSettings, readGateInput } from "./input.js";
import { Judge } from "./judge.js";
import type { Label } from "./labels.js";
import { enqueue, type QueueEntry } from "./queue.js";
import { readStore } from "./store.js";

/**
 * Decides new items by a policy: pass, fail or review. It reads the label store and adds to the
 * queue only if `store` and `queue` name them.
 *
 * @example
 * const { decision, items } = await gate("new.csv", { policy: "calibrant-policy.json" });
 */
export async function gate(input: Input, options: GateOptions): Promise<GateResult> {
  const { result, wanted } = await runGate(input, options);
  if (options.queue !== undefined) enqueue(options.queue, wanted);
  return result;
}

/** The decisions, and the entries that belong in the queue. Writes nothing. */
export async function runGate(
  input: Input,
  { policy: source, ...options }: GateOptions,
): Promise<{ result: GateResult; wanted: QueueEntry[] }> {
  if (source === undefined)
    throw new InputError("No policy was given.", "Give one, or its path, as `policy`.");
  const settings = resolveOptions(gateOptions, options);
  const policy = loadPolicy(source);
  requirePassLines(policy);
  const read = await readGateInput(input, policy, options, settings);
  const judge = new Judge(
    policy,
    read,
    await labelsFor(policy, options, settings),
    options,
    settings.auditRate,
  );
  const items = read.items.map((item) => judge.decideItem(item));
  const { wanted } = judge;
  const decision = worstOf(items);
  const tally = (outcome: string) => items.filter((item) => item.decision === outcome).length;
  const audit = wanted.filter(({ reason }) => reason === "audit").length;
  const result: GateResult = {
    decision: decision === "pass" && read.unreadRows > 0 ? "review" : decision,
    shadow: settings.shadow,
    counts: { pass: tally("pass"), review: tally("review"), fail: tally("fail") },
    unreadRows: read.unreadRows,
    waiting: { review: wanted.length - audit, audit },
    items,
    reading: read.reading,
    warnings: [...read.warnings, ...warningsAbout(read, items, judge, ungated(policy, options))],
  };
  return { result, wanted };
}

async function labelsFor(
  policy: Policy,
  options: object,
  { store, labels }: GateSettings,
): Promise<Label[]> {
  const stored = store === undefined ? [] : readStore(store);
  // Read twice, a label without a rater's name would vote twice.
  const others = labels.filter((path) => store === undefined || resolve(path) !== resolve(store));
  if (others.length === 0) return stored;
  const { readLabelFiles } = await import("./label-files.js");
  const graded = Object.entries(policy.checks).flatMap(([name, rule]) =>
    isGraded(rule) ? name : [],
  );
  return [...stored, ...(await readLabelFiles(others, options, graded))];
}

function ungated(policy: Policy, options: object): string[] {
  return checkNames(options).filter((check) => policyCheck(policy, check) === undefined);
}

function warningsAbout(
  read: GateInput,
  items: GatedItem[],
  judge: Judge,
  unlisted: string[],
): Warning[] {
  const namesOf = (entries: QueueEntry[]) =>
    quoteList([...new Set(entries.map(({ item }) => item))], 3);
  const textless = judge.wanted.filter(({ content }) => content.length === 0);
  const possible: [code: string, applies: boolean, message: string][] = [
    [
      "items-left-out",
      read.unselected > 0,
      `--where leaves out ${read.unselected} of the items, and the decision says nothing about them.`,
    ],
    [
      "check-not-gated",
      unlisted.length > 0,
      `The config file has ${quoteList(unlisted)}, which the policy lacks. Run \`calibrant thresholds\` again.`,
    ],
    [
      "unnamed-items",
      items.some(({ item }) => item === null),
      "Rows without an item cannot be queued, audited or settled by a label. Name them with --map item=COLUMN.",
    ],
    [
      "no-content",
      textless.length > 0,
      `A reviewer will see no text for ${namesOf(textless)}. Name its file with --items, or its column with --content.`,
    ],
    [
      "labels-contradict",
      judge.contradicted.length > 0,
      `Labels contradict an automatic decision on ${namesOf(judge.contradicted)}. The decision stands, and the labels count when \`calibrant thresholds\` next runs.`,
    ],
  ];
  return possible.filter(([, applies]) => applies).map(([code, , message]) => ({ code, message }));
}
