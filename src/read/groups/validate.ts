import { quote, quoteList } from "../../model/errors.js";
import { malformed } from "../fields/invalid.js";
import type { Evidence } from "../scales/evidence.js";
import { type Meaning, UNKNOWN } from "../scales/meaning.js";
import {
  HAS_DISTRIBUTION,
  HAS_PROBABILITY,
  HAS_RATING,
  rejectRow,
  type Table,
  textAt,
} from "../table/table.js";
import type { Family } from "./partition.js";

const NUMBERS = HAS_DISTRIBUTION | HAS_PROBABILITY | HAS_RATING;

/** What is needed to check a family's rows against its scale. */
export interface Trial {
  table: Table;
  familyOf: Uint16Array;
  family: Family;
  evidence: Evidence;
  meaning: Meaning;
  labelRows: Uint32Array;
}

interface Fault {
  problem: string;
  remedy: string;
}

/** Stops at a value that the scale has no room for, or sets its row aside. Says whether any was. */
export function rejectMisfits(trial: Trial, skipInvalid: boolean): boolean {
  const { table, family, familyOf, meaning, evidence } = trial;
  const bad: number[] = [];
  const check = (
    rows: Uint32Array,
    isBad: (row: number) => boolean,
    fault: (row: number) => Fault,
  ) => {
    let first = Infinity;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      if (!isBad(row)) continue;
      first = Math.min(first, row);
      bad.push(row);
    }
    if (skipInvalid || first === Infinity) return;
    const { problem, remedy } = fault(first);
    throw malformed(problem, remedy, table.placeOf(first));
  };
  const { predicted, label } = table.texts;
  const shapeOf = table.distributions?.shape;
  const classes = quoteList(meaning.scale.classes);
  const inCheck = `check ${quote(family.key.check)}`;

  if (
    evidence.shapes.some(({ code }) => !meaning.shapes[code]) &&
    evidence.form === HAS_DISTRIBUTION
  )
    check(
      family.rows,
      (row) => shapeOf![row] !== 0 && !meaning.shapes[shapeOf![row]!],
      (row) => {
        const { names, from } = table.distributions!.shapes[shapeOf![row]!]!;
        const given =
          from === "list"
            ? `${names.length} probabilities`
            : `probabilities for ${quoteList(names)}`;
        return {
          problem: `The answer has ${given}, but ${inCheck} has the classes ${classes}.`,
          remedy: "Give one for each class, and list the classes with --levels or --options",
        };
      },
    );
  if (meaning.predicted.includes(UNKNOWN))
    check(
      family.rows,
      (row) => meaning.predicted[predicted.codes![row]!] === UNKNOWN,
      (row) => ({
        problem: `The answer ${quote(textAt(predicted, row))} is none of ${classes}, the classes of ${inCheck}.`,
        remedy: "Correct it, or list every class with --levels or --options",
      }),
    );
  if (evidence.labels.some(({ code }) => !meaning.labels[code])) {
    // A label beside another grader's answer is checked against that grader's scale.
    const isOurs = (row: number) => familyOf[row] === 0 || familyOf[row] === family.number;
    check(
      trial.labelRows,
      (row) => !meaning.labels[label.codes![row]!] && isOurs(row),
      (row) => ({
        problem: `The label ${quote(textAt(label, row))} is none of ${classes}, the classes of ${inCheck}.`,
        remedy: labelRemedy(textAt(label, row), meaning),
      }),
    );
  }
  if (evidence.mixed)
    check(
      family.rows,
      (row) => Boolean(table.holds[row]! & NUMBERS) && !(table.holds[row]! & evidence.form),
      (row) => ({
        problem: `${subject(table, row)} has another kind of answer than other rows of ${inCheck}.`,
        remedy: "Give each kind of answer its own check or grader",
      }),
    );
  if (meaning.scale.kind === "verdict" && meaning.number === "probability")
    check(
      family.rows,
      (row) => table.numbers.probability![row]! % 1 > 0,
      (row) => ({
        problem: `${subject(table, row)} has the probability ${table.numbers.probability![row]}, but ${inCheck} is deterministic.`,
        remedy: "Give 0 or 1, or change the check's type",
      }),
    );
  for (const row of bad) rejectRow(table, row);
  return bad.length > 0;
}

/** How a message about this row begins. */
export function subject({ items, item }: Table, row: number): string {
  const name = items.nameOf(item[row]!);
  return name === null ? "A row" : `Item ${quote(name)}`;
}

function labelRemedy(text: string, { scale, vocabulary }: Meaning): string {
  const skip = `add --not-applicable ${/^[\w./-]+$/.test(text) ? text : quote(text)} if it means that the check does not apply`;
  if (scale.passing === null) return `Correct it, say what passes with --pass, or ${skip}`;
  if (scale.kind === "binary" && vocabulary?.yesNo)
    return `Correct it, name the label that counts as yes with --positive LABEL, or ${skip}`;
  return `Correct it, list every class with --levels or --options, or ${skip}`;
}
