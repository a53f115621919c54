/**
 * Each field's other names, in tiers. A later tier holds vaguer names, which count only when no
 * column has a name from an earlier one. Two columns from one tier are a question for the user.
 */
const OTHER_NAMES = {
  item: [
    "item",
    "item_id",
    "id",
    "example_id sample_id text_id case_id test_id record_id row_id uuid",
    "trace_id",
    "i idx",
  ],
  check: ["check", "check_name check_id criterion question_id", "question", "metric"],
  grader: ["grader", "grader_name judge judge_name evaluator scorer"],
  version: [
    "version",
    "served_model model_version grader_version judge_version",
    "grader_model judge_model",
    "model model_name",
  ],
  rubric: ["rubric", "rubric_version rubric_id rubric_hash"],
  probability: [
    "probability prob proba p_yes prob_yes probability_yes p_true noul p_pass prob_pass p_top top_prob top_probability y_prob y_proba pred_prob predicted_probability",
    "p y_score",
  ],
  probabilities: ["probabilities probs distribution"],
  predicted: ["predicted pred prediction pred_label predicted_label y_pred verdict choice"],
  rating: ["rating"],
  confidence: ["confidence conf"],
  answer: ["answer"],
  error: ["error"],
  label: [
    "label true_label truth ground_truth gold gold_label human_label y_true",
    "human human_verdict actual obs observed",
    "y target outcome expected",
  ],
  rater: ["rater", "rater_id annotator annotator_id labeller labeler reviewer"],
  label_source: ["label_source"],
  sample_rate: ["sample_rate sampling_rate"],
  count: ["count"],
  run: ["run", "run_id repeat repetition trial epoch"],
  time: ["time", "timestamp datetime", "created_at", "date"],
  latency_ms: [
    "latency_ms",
    "duration_ms",
    "latency_s latency_sec latency_seconds duration_s",
    "seconds",
  ],
  cost_usd: ["cost_usd", "charged_usd", "cost"],
  kind: ["kind"],
  levels: ["levels", "legend"],
  options: ["options"],
  pass: ["pass"],
} as const;

export type Field = keyof typeof OTHER_NAMES;

export const FIELDS = Object.keys(OTHER_NAMES) as Field[];

/** The fields that hold an answer's numbers. A row needs at most one of them. */
export const NUMBER_FIELDS: readonly Field[] = ["probabilities", "probability", "rating", "answer"];
export const ANSWER_FIELDS: readonly Field[] = [...NUMBER_FIELDS, "predicted", "confidence"];

/** The fields that describe the scale, as `convert` and tools' exports write them. */
export const SCALE_FIELDS: readonly Field[] = ["kind", "levels", "options", "pass"];

export const LABEL_FILE_FIELDS: readonly Field[] = [
  "item",
  "check",
  "rubric",
  "label",
  "rater",
  "label_source",
  "sample_rate",
  "time",
];

/** A column's name without its case, spaces and punctuation: `True Label` is `true_label`. */
export function plainName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_\-()]+/g, "");
}

const MEANINGS = new Map(
  FIELDS.flatMap((field) =>
    OTHER_NAMES[field].flatMap((names, tier) =>
      names.split(" ").map((name) => [plainName(name), { field, tier }] as const),
    ),
  ),
);

/** The field that a column's name suggests, and how vaguely. */
export function meaningOf(column: string): { field: Field; tier: number } | undefined {
  return MEANINGS.get(plainName(column));
}

export function fieldNamed(name: string): Field | undefined {
  const field = meaningOf(name)?.field;
  return field !== undefined && plainName(field) === plainName(name) ? field : undefined;
}

/** The column of this name, as written or else in another case. */
export function findColumn(columns: readonly string[], name: string): string | undefined {
  if (columns.includes(name)) return name;
  const plain = plainName(name);
  const alike = columns.find((column) => plainName(column) === plain);
  const isPath = columns.some(
    (column) => name.startsWith(`${column}.`) || name.startsWith(`${column}[`),
  );
  return alike ?? (isPath ? name : undefined);
}

export function holdsSeconds(column: string): boolean {
  return /(^|[\s_.(-])(s|secs?|seconds)\)?$/i.test(column.trim());
}

/** What a probability column's own name says that it is the probability of. */
export function probabilityOf(column: string): "yes" | "predicted" | undefined {
  const name = plainName(column);
  if (/^(ptop|topprob(ability)?)$/.test(name)) return "predicted";
  return /^(noul|(p|prob|probability)(yes|true))$/.test(name) ? "yes" : undefined;
}

const CLASS_COLUMN =
  /^(?:(?:p|prob|proba|probability|probabilities|\.pred)[_. ](.+)|(?:answer)?(.+)_prob)$/i;

/** The class in a column name such as `prob_spam` or `answer3_prob`. */
export function classInName(column: string): string | undefined {
  const match = CLASS_COLUMN.exec(column.trim());
  return match?.[1] ?? match?.[2];
}

/** The check of a row that names none. */
export const DEFAULT_CHECK = "default";
