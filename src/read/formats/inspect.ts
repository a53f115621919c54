import type { ExportRow, Format, JsonObject } from "./format.js";
import { answerOf, labelOf, scoreParts } from "./inspect-score.js";
import { isObject, objectOf, objectsOf, textOf } from "./json.js";
import { byCheck, jevOr } from "./naming.js";
import { attributed, Unanswered } from "./unanswered.js";

/** An Inspect AI log. `inspectRecords` gives an `.eval` file in this shape too. */
export const inspect: Format = {
  name: "inspect",
  recognises: (log) => isObject(log.eval) && "task" in log.eval && "version" in log,
  open() {
    const answers: ExportRow[] = [];
    const unanswered = new Unanswered();
    return {
      *read(log) {
        for (const sample of objectsOf(log.samples)) {
          const own = { item: sample.id, metadata: sample.metadata, target: sample.target };
          const scores = Object.entries(objectOf(sample.scores));
          const run = sample.epoch;
          if (scores.length === 0) unanswered.hold({ ...own, run, error: whyUnscored(sample) });
          for (const [scorer, score] of scores) {
            const { original, edits } = historyOf(objectOf(score));
            yield* edits.flatMap((edit) => labelRows(own, scorer, edit));
            if (original === undefined) continue;
            const shared = { ...own, run, ...graderOf(log, sample, scorer) };
            answers.push(...answerRows(shared, scorer, original).map((row) => unanswered.saw(row)));
          }
        }
      },
      end: () => [...attributed(byCheck(answers).flatMap(ofOneKind)), ...unanswered.rows()],
    };
  },
};

function whyUnscored({ error }: JsonObject): string {
  return `not scored: ${textOf(objectOf(error).message) ?? "the sample has no scores"}`;
}

/** After an edit, `value` is the editor's. The grader's is the first in the history, if any is. */
function historyOf(score: JsonObject): { original: JsonObject | undefined; edits: JsonObject[] } {
  const history = objectsOf(score.history);
  const [first = score] = history;
  const original = isObject(first.provenance) ? undefined : first;
  const changes = history
    .slice(original === undefined ? 0 : 1)
    .filter(({ value }) => value !== undefined && value !== "UNCHANGED");
  const lastByAuthor = new Map(changes.map((edit) => [objectOf(edit.provenance).author, edit]));
  return { original, edits: [...lastByAuthor.values()] };
}

function labelRows(own: ExportRow, scorer: string, edit: JsonObject): ExportRow[] {
  const { author, timestamp } = objectOf(edit.provenance);
  return scoreParts(scorer, edit.value).flatMap(([check, value]) => {
    const label = labelOf(value);
    return label === undefined ? [] : [{ ...own, check, label, rater: author, time: timestamp }];
  });
}

function answerRows(shared: ExportRow, scorer: string, score: JsonObject): ExportRow[] {
  // Before 0.3.245, a grade that could not be parsed was stored as incorrect.
  const unparsed = textOf(score.explanation)?.startsWith("Grade not found");
  // The grader's transcript is large, and answers are held until the log's end.
  const { grading: _transcript, ...metadata } = objectOf(score.metadata);
  return scoreParts(scorer, score.value).map(([check, value]) => ({
    ...shared,
    check,
    score: { value, answer: score.answer, metadata },
    ...(unparsed ? { error: "no grade was found in the grader's reply" } : answerOf(value)),
  }));
}

/** Where a check gives partial credit, its verdicts are the two ends of a rating. */
function ofOneKind(rows: ExportRow[]): ExportRow[] {
  if (rows.every(({ rating }) => rating === undefined)) return rows;
  return rows.map(({ predicted, ...row }) => {
    if (predicted === "pass" || predicted === "fail") row.rating = Number(predicted === "pass");
    else if (predicted !== undefined) row.predicted = predicted;
    return row;
  });
}

/** `eval.model` is the model under test. The grader is the one called while the scorer ran. */
function graderOf(log: JsonObject, sample: JsonObject, scorer: string): ExportRow {
  const call = scorerCall(objectsOf(sample.events), scorer);
  const { scorers, model_roles: roles } = objectOf(log.eval);
  const { options } = objectsOf(scorers).find(({ name }) => name === scorer) ?? {};
  const role = scorer.startsWith("model_graded") ? objectOf(objectOf(roles).grader) : {};
  const asked = textOf(call?.model) ?? textOf(objectOf(options).model) ?? textOf(role.model);
  return { grader: jevOr(asked, asked), version: textOf(objectOf(call?.output).model) };
}

/** Scorers run last and in turn, so a call belongs to the scorer that began most lately. */
function scorerCall(events: JsonObject[], scorer: string): JsonObject | undefined {
  let running: unknown;
  let call: JsonObject | undefined;
  for (const event of events) {
    const begins = event.event === "span_begin" || event.action === "begin";
    if (begins && event.type === "scorer") running = event.name;
    if (event.event === "model" && running === scorer) call = event;
  }
  return call;
}
