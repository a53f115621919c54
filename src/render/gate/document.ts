import type { CheckDecision, Decision, Reason } from "../../model/decide.js";
import type { GatedItem, GateResult } from "../../model/gate-result.js";
import {
  type Block,
  type Document,
  type Medium,
  type Span,
  type Tone,
  withCode,
} from "../document.js";
import { count, listOf, plural, shorten } from "../format.js";
import { checkName } from "../group-names.js";
import { inputPointer, inputSection } from "../input-section.js";

const TONES: Record<Decision, Tone> = { pass: "good", review: "warning", fail: "bad" };
const WORST_FIRST = ["fail", "review", "pass"] as const;

/** Up to this many items, every check gets a line. Beyond it, only those that hold an item back. */
const FEW_ITEMS = 5;
const MOST_ITEMS = { page: 200, summary: 15 };

const REMEDIES: [Reason[], string][] = [
  [
    ["not-in-policy"],
    "Add the new checks to the policy with `calibrant thresholds`, or correct their names.",
  ],
  [["left-out"], "Loosen `--where`, which leaves out answers that the policy needs."],
  [["missing", "failure"], "Run the checks that gave no answer again."],
  [
    ["other-grader", "other-version", "other-rubric", "other-kind"],
    "Grade as the policy pins, or run `calibrant thresholds` on labelled answers from the new set-up.",
  ],
];

export function gateDocument(result: GateResult): Document {
  const { items } = result;
  const few = items.length <= FEW_ITEMS;
  const listed = worstFirst(items).filter(({ decision }) => few || decision !== "pass");
  return {
    title: "Calibrant gate",
    answer: answerOf(result),
    nextStep: nextStepOf(result),
    blocks: [
      ...notes(result),
      ...(few ? [] : [countsByCheck(items)]),
      ...inputPointer(result),
      ...itemTable(listed, few, "page"),
      ...itemTable(listed, few, "summary"),
      inputSection(result),
    ],
  };
}

function answerOf({ decision, shadow, counts, items }: GateResult): string {
  const parts = [
    counts.fail > 0 && plural(counts.fail, "item fails", "items fail"),
    counts.review > 0 && plural(counts.review, "item needs review", "items need review"),
    counts.pass > 0 && plural(counts.pass, "item passes", "items pass"),
  ].filter((part) => part !== false);
  const tally = items.length === 1 && items[0]!.decision === decision ? "" : `: ${listOf(parts)}`;
  if (shadow) {
    const verb = decision === "review" ? "ask for review" : decision;
    return `Shadow mode, so nothing is blocked. The gate would ${verb}${tally}.`;
  }
  return `The gate ${{ pass: "passes", review: "needs a person", fail: "fails" }[decision]}${tally}.`;
}

function nextStepOf({ decision, items, waiting, unreadRows }: GateResult): Document["nextStep"] {
  const reasons = new Set(items.flatMap(({ checks }) => checks.map(({ reason }) => reason)));
  const steps = [
    decision === "fail" && "Fix what failed.",
    unreadRows > 0 && "Mend the rows that could not be read.",
    ...REMEDIES.map(([causes, remedy]) => causes.some((cause) => reasons.has(cause)) && remedy),
    waiting.review > 0 && "Label the queue with `calibrant review`, and run the gate again.",
  ].filter((step) => step !== false);
  return steps.length === 0 ? null : withCode(steps.join(" "));
}

function notes({ items, unreadRows, waiting, warnings }: GateResult): Block[] {
  const warn = (text: string): Block => ({ type: "note", tone: "warning", text });
  const unsure = new Set(
    items.flatMap(({ checks }) => checks.filter(({ provisional }) => provisional).map(checkName)),
  );
  return [
    unreadRows > 0 &&
      warn(
        `${plural(unreadRows, "row")} could not be read, and may have held a fail, so the gate cannot pass.`,
      ),
    unsure.size > 0 &&
      warn(
        `Provisional lines, which the labels have not certified, decided ${listOf([...unsure])}.`,
      ),
    ...warnings.filter(({ code }) => code === "items-left-out").map(({ message }) => warn(message)),
    waiting.audit > 0 &&
      paragraph(
        `The random audit, which blocks nothing, asks for ${plural(waiting.audit, "label")}.`,
      ),
  ].filter((block) => block !== false);
}

function countsByCheck(items: readonly GatedItem[]): Block {
  const tallies = new Map<string, Record<Decision, number>>();
  for (const { check, decision } of items.flatMap(({ checks }) => checks)) {
    if (!tallies.has(check)) tallies.set(check, { pass: 0, review: 0, fail: 0 });
    tallies.get(check)![decision]++;
  }
  return {
    type: "table",
    grid: true,
    columns: [
      { label: "Check" },
      ...["Fail", "Review", "Pass"].map((label) => ({ label, numeric: true })),
    ],
    rows: [...tallies].map(([check, tally]) => [
      checkName({ check }),
      ...WORST_FIRST.map((key) => count(tally[key])),
    ]),
  };
}

/** The first items, a row to each check that holds one back; or, `inFull`, to every check. */
function itemTable(items: readonly GatedItem[], inFull: boolean, only: Medium): Block[] {
  const rows = items.slice(0, MOST_ITEMS[only]).flatMap(({ item, checks }) =>
    worstFirst(checks)
      .filter(({ decision }) => inFull || decision !== "pass")
      .map((check) => [shorten(item ?? "(unnamed)"), checkName(check), badgeOf(check), check.why]),
  );
  const columns = ["Item", "Check", "Decision", "Why"].map((label) => ({ label }));
  const unlisted = items.length - MOST_ITEMS[only];
  const more = `And ${plural(unlisted, "more item")}. \`--out decisions.csv\` lists them all.`;
  return [
    ...(rows.length > 0 ? [{ type: "table", only, columns, rows } as const] : []),
    ...(unlisted > 0 ? [{ ...paragraph(more), only }] : []),
  ];
}

function worstFirst<Part extends { decision: Decision }>(parts: readonly Part[]): Part[] {
  return WORST_FIRST.flatMap((worst) => parts.filter(({ decision }) => decision === worst));
}

function badgeOf({ decision }: CheckDecision): Span {
  return { badge: decision, tone: TONES[decision] };
}

function paragraph(message: string): Block {
  return { type: "paragraph", muted: true, text: withCode(message) };
}
