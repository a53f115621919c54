import { callError, labelFor, loggedFields, statesAnswer, unwrap } from "./calls.js";
import { type ExportRow, type Format, type JsonObject, Skipped } from "./format.js";
import { isAnswerObject } from "./jev-answer.js";
import { isObject, objectOf, restoreNumber, textOf } from "./json.js";
import { jevOr } from "./naming.js";
import { isAnswerMapped, mappedFields } from "./roles.js";
import { Unanswered } from "./unanswered.js";

/** Logged responses of Jev, directly or through Vercel, OpenRouter or Cloudflare, or of OpenAI Decisions. */
export const jev: Format = {
  name: "jev",
  recognises: (call) =>
    !statesAnswer(call) &&
    unwrap(call, ({ answers }) => byName(answers).some(([, one]) => isAnswerObject(one))) !==
      undefined,
  open(context) {
    // One mapped answer is one row, not a copy for each question.
    if (isAnswerMapped(context)) return { read: (call) => [mappedRow(call)] };
    const unanswered = new Unanswered();
    const labelMapped = mappedFields(context).has("label");
    return {
      *read(call) {
        const response = responseIn(call);
        const answers = new Map(byName(response?.answers));
        const checks = new Set([...answers.keys(), ...questionsIn(call)]);
        const fields = callFields(call, response ?? {}, answers.size);
        if (checks.size === 0) unanswered.hold({ ...fields, error: callError(call) });
        for (const check of checks) {
          const label = labelFor(call, check, labelMapped || checks.size === 1);
          const answer = answers.get(check);
          if (answer === undefined) unanswered.hold({ ...fields, check, error: callError(call) });
          else if (hasOtherType(answer)) yield new Skipped(`an answer of type ${answer.type}`);
          else {
            // Several times faster than a spread that adds keys.
            const row = Object.assign({}, fields, { check, label });
            row.answer = withMetadata(answer, response!, check);
            yield unanswered.saw(row);
          }
        }
      },
      end: () => withOwnLabels(unanswered.rows()),
    };
  },
};

/** A failed call names no model, so the grader's name is not taken from the others' either. */
function mappedRow(call: JsonObject): ExportRow {
  const response = responseIn(call);
  const error = response === undefined ? callError(call) : undefined;
  return { ...callFields(call, response ?? {}, 1), grader: call.grader, answer: null, error };
}

function* withOwnLabels(rows: Iterable<ExportRow | Skipped>): Generator<ExportRow | Skipped> {
  for (const row of rows) {
    if (row instanceof Skipped) yield row;
    else yield { ...row, label: labelFor(row, row.check as string, true) };
  }
}

/** The part of a call that holds its answers. */
export function responseIn(call: JsonObject): JsonObject | undefined {
  return unwrap(call, ({ answers }) => typeof answers === "object" && answers !== null);
}

/** Answers or questions by name. OpenAI lists them, and may leave them unnamed. */
function byName(listed: unknown): [string, unknown][] {
  if (!Array.isArray(listed)) return Object.entries(objectOf(listed));
  return listed.map((one, index) => [textOf(objectOf(one).name) ?? `question ${index + 1}`, one]);
}

function questionsIn(call: JsonObject): string[] {
  const request = unwrap(call, ({ questions }) => questions !== undefined);
  return byName(request?.questions)
    .filter(([, question]) => isAnswerObject(question))
    .map(([name]) => name);
}

function hasOtherType(answer: unknown): answer is { type: string } {
  return isObject(answer) && typeof answer.type === "string" && !isAnswerObject(answer);
}

function callFields(call: JsonObject, response: JsonObject, answers: number): ExportRow {
  const row = loggedFields(call);
  // A `model` outside the response is the alias that was asked for, or the model under test.
  const answered = textOf(objectOf(response.response).modelId) ?? textOf(response.model);
  row.version = answered ?? call.version;
  row.grader = call.grader ?? jevOr(answered, undefined);
  const cost = call.cost_usd ?? objectOf(response.usage).cost;
  row.cost_usd = typeof cost === "number" && answers > 0 ? cost / answers : undefined;
  return row;
}

/** Vercel moves an answer's confidence and legend into the provider's metadata. */
function withMetadata(answer: unknown, response: JsonObject, check: string): unknown {
  const { typesafe } = objectOf(response.providerMetadata);
  if (!isObject(typesafe) || !isObject(answer)) return answer;
  const of = (part: unknown) => new Map(Object.entries(objectOf(part))).get(check);
  const confidence = restoreNumber(of(typesafe.confidence));
  return { confidence, legend: of(typesafe.legend), ...answer };
}
