import { type Answers, type Dataset, type Group, isFailure } from "../model/dataset.js";
import { NO, YES } from "../model/scale.js";
import { reportsError } from "../read/fields/failures.js";
import { type Field, FIELDS } from "../read/fields/names.js";
import { compareText, textOf } from "../read/fields/words.js";
import { isYesNo, type LabelCells, placeLabels } from "./standard-labels.js";

/** A dataset under the standard field names. Read with no flags, it gives the same dataset. */
export interface StandardTable {
  columns: string[];
  /** Made as they are asked for. An empty cell is null. */
  rows: Iterable<unknown[]>;
}

type Cells = Partial<Record<Field, unknown>>;

/** A longer list of classes is written on its group's first row only. */
const MOST_CLASSES_ON_EACH_ROW = 12;

export function standardTable(dataset: Dataset): StandardTable {
  const used = new Set(dataset.groups.flatMap((group) => fieldsOf(dataset, group)));
  const fields = FIELDS.filter((field) => used.has(field));
  const others = dataset.groups.flatMap(({ key, answers }) => [
    ...Object.keys(key.slice ?? {}),
    ...(answers.extra?.keys() ?? []),
  ]);
  const extras = [...new Set(others)].filter((name) => !FIELDS.includes(name as Field));
  // A name taken from the file is only needed to tell graders apart. Written out, it would be pinned.
  const nameless = dataset.groups.every(
    ({ key, graderNamed }) => !graderNamed && key.grader === dataset.groups[0]!.key.grader,
  );
  function* rows(): Generator<unknown[]> {
    // The grader with the finest scale writes the labels that all graders of a check share.
    const written = new Map<string, Set<number>>();
    for (const group of dataset.groups.toSorted(finestFirst(dataset.groups))) {
      const shared = JSON.stringify([group.key.check, group.key.rubric]);
      if (!written.has(shared)) written.set(shared, new Set());
      for (const [cells, answer] of groupRows(dataset, group, written.get(shared)!)) {
        if (nameless) cells.grader = null;
        const extra = (name: string) =>
          group.key.slice && Object.hasOwn(group.key.slice, name)
            ? group.key.slice[name]
            : group.answers.extra?.get(name)?.[answer];
        yield [
          ...fields.map((field) => cells[field] ?? null),
          ...extras.map((name) => extra(name) ?? null),
        ];
      }
    }
  }
  return { columns: [...fields, ...extras], rows: { [Symbol.iterator]: rows } };
}

function finestFirst(groups: readonly Group[]): (a: Group, b: Group) => number {
  const checks = new Map(groups.map(({ key }, at) => [key.check, at]));
  return (a, b) =>
    checks.get(a.key.check)! - checks.get(b.key.check)! ||
    b.scale.classes.length - a.scale.classes.length;
}

function fieldsOf(dataset: Dataset, group: Group): Field[] {
  const { key, scale, items, answers, labels } = group;
  const { kind } = scale;
  const listsClasses = kind !== "rating" && !isYesNo(group);
  const needed: Partial<Record<Field, unknown>> = {
    item: dataset.itemName(items.id[0]!) !== null,
    check: true,
    grader: true,
    version: key.version,
    rubric: key.rubric,
    probability: kind === "binary" || kind === "top-label",
    probabilities: answers.distribution,
    predicted:
      kind === "binary"
        ? answers.predicted.some((_, row) => isAgainstOdds(answers, row))
        : kind !== "rating",
    rating: kind === "rating" && !scale.rankedByConfidence,
    confidence: answers.confidence,
    error: answers.score.some(Number.isNaN),
    label: true,
    rater: labels.rater?.some((rater) => rater >= 0),
    label_source: group.labelSources.some((source) => source !== "human"),
    sample_rate: items.sampleRate,
    count: items.count.some((count) => count !== 1),
    run: answers.run,
    time: answers.time,
    latency_ms: answers.latencyMs,
    cost_usd: answers.costUsd,
    kind: true,
    levels: listsClasses && scale.ordered,
    options: listsClasses && !scale.ordered,
    pass: true,
  };
  return FIELDS.filter((field) => needed[field]);
}

/** Each row's cells, with the answer that it holds (-1 for a label alone). */
function* groupRows(
  dataset: Dataset,
  group: Group,
  labelled: Set<number>,
): Generator<[Cells, number]> {
  const { key, scale, items } = group;
  const names = Array.from(items.id, (id) => dataset.itemName(id));
  let classes = scale.kind === "rating" || isYesNo(group) ? null : JSON.stringify(scale.classes);
  const pass = scale.kind === "rating" ? scale.passFrom : passText(scale.passing);
  for (const item of [...names.keys()].sort((a, b) =>
    compareNames(names[a] ?? "", names[b] ?? ""),
  )) {
    if (items.count[item] === 0) continue;
    const { beside, apart } = placeLabels(dataset, group, item);
    const about = { item: names[item], check: key.check, rubric: key.rubric };
    const first = items.answerStart[item]!;
    const rowOf = (answer: number, label: LabelCells | undefined): [Cells, number] => {
      const cells = answerCells(dataset, group, item, answer);
      Object.assign(cells, about, label, { pass, [scale.ordered ? "levels" : "options"]: classes });
      if (scale.classes.length > MOST_CLASSES_ON_EACH_ROW) classes = null;
      return [cells, answer];
    };
    if (beside.length > 1) for (const label of beside) yield rowOf(first, label);
    for (
      let answer = first + Number(beside.length > 1);
      answer < items.answerStart[item + 1]!;
      answer++
    )
      yield rowOf(answer, beside.length === 1 ? beside[0] : undefined);
    if (apart.length === 0 || labelled.has(items.id[item]!)) continue;
    labelled.add(items.id[item]!);
    for (const label of apart) yield [{ ...about, ...label }, -1];
  }
}

function answerCells(
  { runs }: Dataset,
  { key, scale, items, answers }: Group,
  item: number,
  row: number,
): Cells {
  const number = (column: Float64Array | null, at = row) =>
    Number.isNaN(column?.[at]) ? null : column?.[at];
  const time = number(answers.time);
  const cells: Cells = {
    grader: key.grader,
    version: key.version,
    sample_rate: number(items.sampleRate, item),
    count: items.count[item],
    run: runs[answers.run?.[row] ?? -1],
    time: typeof time === "number" ? new Date(time).toISOString() : null,
    latency_ms: number(answers.latencyMs),
    cost_usd: number(answers.costUsd),
    kind: scale.kind,
  };
  if (isFailure(answers, row)) return { ...cells, error: errorOf(answers, row) };
  const { kind, classes } = scale;
  cells.confidence = number(answers.confidence);
  if (kind === "binary" || kind === "top-label") cells.probability = answers.value[row];
  if (kind === "rating" && !scale.rankedByConfidence) cells.rating = answers.value[row];
  if (kind !== "binary" || isAgainstOdds(answers, row))
    cells.predicted = classes[answers.predicted[row]!];
  if (answers.distribution)
    cells.probabilities = Object.fromEntries(
      classes.map((name, at) => [name, answers.distribution![row * classes.length + at]]),
    );
  return cells;
}

function errorOf({ extra }: Answers, row: number): string {
  const cell = extra?.get("error")?.[row];
  return reportsError(cell) ? textOf(cell) : "no answer";
}

/** Whether a yes-or-no answer is not the one that its probability implies. */
function isAgainstOdds({ predicted, value }: Answers, row: number): boolean {
  return predicted[row] === (value[row]! >= 0.5 ? NO : YES);
}

function passText(passing: string[] | null): string | null {
  if (passing === null) return null;
  return passing.length === 1 && !/[,[{]/.test(passing[0]!) ? passing[0]! : JSON.stringify(passing);
}

/** Shorter names first, which puts `item9` before `item10` at little cost. */
function compareNames(a: string, b: string): number {
  return a.length - b.length || compareText(a, b);
}
