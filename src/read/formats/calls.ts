import { InputError, quote } from "../../model/errors.js";
import { meaningOf } from "../fields/names.js";
import type { ExportRow, JsonObject } from "./format.js";
import { isMissing, isObject, objectOf, textOf } from "./json.js";
import { ownId } from "./naming.js";
import { STATED_FIELDS } from "./roles.js";

const ENVELOPES = ["response", "result", "body", "completion", "data", "output", "request"];
const DEEPEST = 3;

/** The object that `wanted` accepts: the logged call itself, or one inside its envelopes. */
export function unwrap(
  call: JsonObject,
  wanted: (inner: JsonObject) => boolean,
  depth = 0,
): JsonObject | undefined {
  if (wanted(call)) return call;
  if (depth === DEEPEST) return undefined;
  for (const key of ENVELOPES) {
    const inner = call[key];
    const found = isObject(inner) ? unwrap(inner, wanted, depth + 1) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** Whether a row states its own answer, and only keeps the response for the record. */
export function statesAnswer(call: JsonObject): boolean {
  return Object.keys(call).some((key) => {
    const field = meaningOf(key)?.field;
    return field !== undefined && field !== "answer" && STATED_FIELDS.includes(field);
  });
}

/** What a logger wrote beside a response: its own fields, and the item's name. */
export function loggedFields(call: JsonObject): ExportRow {
  const row: ExportRow = {};
  // Beside a response, `answer` is the reply that was graded.
  for (const key in call) if (key !== "answer" && key !== "__proto__") row[key] = call[key];
  row.item = ownId(call, call.metadata);
  row.time = call.time ?? call.timestamp;
  row.latency_ms = call.latency_ms ?? call.latencyMs;
  row.error = undefined;
  return row;
}

/** Why a logged call has no response. */
export function callError(call: JsonObject): string {
  const { error, detail } = unwrap(call, (inner) => !isMissing(inner.error ?? inner.detail)) ?? {};
  const cause = error ?? detail;
  if (cause === undefined) return "the call has no answer";
  return textOf(cause) ?? textOf(objectOf(cause).message) ?? quote(cause);
}

/** A logged call's label for one of its checks. */
export function labelFor(call: JsonObject, check: string, shared: boolean): unknown {
  const given = call.labels ?? call.label;
  if (isObject(given)) return Object.hasOwn(given, check) ? given[check] : undefined;
  if (shared || isMissing(call.label)) return call.label;
  throw new InputError(
    `One label, ${quote(call.label)}, stands beside the answers to several questions.`,
    'Write labels by question, as "labels": {"NAME": …}, or use it for all with --map label=label.',
  );
}
