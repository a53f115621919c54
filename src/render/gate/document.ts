import type { CheckDecision, Decision, Reason } from "../../model/decide.js";
import type { GatedItem, GateResult } from "../../model/gate-result.js";
import { type Block, type Document, type Span, type Tone, withCode } from "../document.js";
import { count, listOf, plural, shorten } from "../format.js";

const TONES: Record<Decision, Tone> = { pass: "good", review: "warning", fail: "bad" };
const WORST_FIRST = ["fail", "review", "pass"] as const;

/** Up to this many items, every check gets a line. Beyond it, only those that hold an item back. */
const FEW_ITEMS = 5;
const MOST_ITEMS = 50;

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
  const ordered = WORST_FIRST.flatMap((decision) =>
    items.filter((item) => item.decision === decision),
  );
  const listed = ordered.filter(({ decision }) => few || decision !== "pass");
  const unlisted = listed.length - MOST_ITEMS;
  return {
    title: "Calibrant gate",
    answer: answerOf(result),
    nextStep: nextStepOf(result),
    blocks: [
      ...notes(result),
      ...(few ? [] : [countsByCheck(items)]),
      ...listed.slice(0, MOST_ITEMS).map((item) => itemTable(item, few)),
      ...(unlisted > 0
        ? [paragraph(`And ${plural(unlisted, "more item")}, which \`--json\` lists.`)]
        : []),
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
    items.flatMap(({ checks }) =>
      checks.filter(({ provisional }) => provisional).map(({ check }) => shorten(check)),
    ),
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
      shorten(check),
      ...WORST_FIRST.map((key) => count(tally[key])),
    ]),
  };
}

function itemTable({ item, decision, checks }: GatedItem, inFull: boolean): Block {
  const shown = WORST_FIRST.filter((outcome) => inFull || outcome !== "pass").flatMap((outcome) =>
    checks.filter((check) => check.decision === outcome),
  );
  return {
    type: "table",
    title: `${item === null ? "A row without an item" : shorten(item)}: ${decision}`,
    columns: [{ label: "Check" }, { label: "Decision" }, { label: "Why" }],
    rows: shown.map((check) => [shorten(check.check), badgeOf(check), check.why]),
  };
}

function badgeOf({ decision }: CheckDecision): Span {
  return { badge: decision, tone: TONES[decision] };
}

function paragraph(message: string): Block {
  return { type: "paragraph", muted: true, text: withCode(message) };
}
