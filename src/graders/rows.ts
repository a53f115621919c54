import { denoise } from "../stats/denoise.js";
import type { AnswerFields, Check, Response } from "./grader.js";
import type { LabelFields } from "./item-labels.js";
import type { Item } from "./items.js";

/** One answer, or one failure, as a standard row. */
export interface GradedRow extends AnswerFields, LabelFields {
  item: string;
  check: string;
  grader: string;
  /** For a failure, the version that was answering at the time. */
  version: string | null;
  rubric: string;
  run: number;
  /** Null where the suite does not say. With `kind`, it marks the rows as standard ones. */
  pass: string[] | null;
  time: string;
  latency_ms?: number | undefined;
  /** A request's tokens and cost are shared evenly among its answers, so that columns add up. */
  input_tokens?: number | undefined;
  output_tokens?: number | undefined;
  cost_usd?: number | undefined;
  state_hash: string;
}

/** One request's worth of work. */
export interface Task {
  item: Item;
  run: number;
  checks: Check[];
}

export interface Outcome extends Response {
  latencyMs: number | null;
  costUsd: number | null;
}

const LONGEST_ERROR = 300;

export function rowsOf({ item, run, checks }: Task, outcome: Outcome, grader: string): GradedRow[] {
  const part = (whole: number | null) =>
    whole === null ? undefined : denoise(whole / checks.length);
  const time = new Date().toISOString();
  return checks.map(({ name, fingerprint, pass }, at) => ({
    item: item.name,
    check: name,
    grader,
    version: outcome.version,
    rubric: fingerprint,
    run,
    kind: null,
    pass,
    ...outcome.answers[at],
    error: outcome.answers[at]!.error?.slice(0, LONGEST_ERROR),
    time,
    latency_ms: outcome.latencyMs ?? undefined,
    input_tokens: part(outcome.inputTokens),
    output_tokens: part(outcome.outputTokens),
    cost_usd: part(outcome.costUsd),
    state_hash: item.stateHash,
  }));
}

/** What was asked of whom. Rows with one key differ only in version. */
export function askedKey(
  row: Pick<GradedRow, "item" | "check" | "grader" | "rubric" | "run">,
): string {
  return JSON.stringify([row.item, row.check, row.grader, row.rubric, row.run]);
}
