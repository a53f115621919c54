import { parseJsonCell } from "../containers/json-text.js";
import { isAnswerObject, type ReadAnswer, readAnswerObject } from "../formats/jev-answer.js";
import { ANSWER_FIELDS, type Field } from "./names.js";
import type { View } from "./view.js";

/** Spreads each of Jev's own answer objects over the standard fields. */
export function spreadAnswerObjects(view: View): void {
  const answers = view.cells.get("answer");
  if (answers === undefined) return;
  // Beside another answer, `answer` is often the text that was graded.
  const alone = !ANSWER_FIELDS.some(
    (field) => field !== "answer" && field !== "confidence" && view.plan.columns.has(field),
  );
  const copies = new Map<string, unknown[]>();
  for (let row = 0; row < view.length; row++) {
    const cell = parseJsonCell(answers[row]);
    const isObject = typeof cell === "object" && cell !== null;
    if (!isAnswerObject(cell) && !alone && !(isObject && view.origin.standard)) continue;
    const fields = isObject ? fieldsOf(readAnswerObject(cell), view, row) : { predicted: cell };
    for (const [field, value] of Object.entries(fields)) {
      if (!copies.has(field))
        copies.set(field, Array.from(view.cells.get(field as Field) ?? { length: view.length }));
      if (value !== null) copies.get(field)![row] = value;
    }
  }
  for (const [field, cells] of copies) view.cells.set(field as Field, cells);
}

function fieldsOf(answer: ReadAnswer, view: View, row: number): Partial<Record<Field, unknown>> {
  switch (answer.kind) {
    case "failure":
      return { error: answer.reason };
    case "malformed":
      view.reject(row, answer.problem, "Give the grader's answer as it was returned");
      return {};
    case "ordinal":
      return { ...answer, levels: JSON.stringify(answer.levels) };
    case "categorical": {
      const { options, probabilities, ...rest } = answer;
      const entries = options.map((option, index) => [option, probabilities[index]] as const);
      return { ...rest, probabilities: Object.fromEntries(entries) };
    }
    default:
      return answer;
  }
}
