import type { Band } from "../../analysis/band/types.js";
import type { PolicyDraft } from "../../analysis/thresholds/types.js";
import { type GradedCheck, hasLine, isGraded, type PolicyCheck } from "../../model/policy.js";
import { bandCell, bandInWords, sharesInWords, uncertifiedSides } from "../band/words.js";
import { type Block, type Cell, type Document, withCode } from "../document.js";
import { graderName, listOf, percent, plural } from "../format.js";
import { checkName } from "../group-names.js";
import { labelSourceNotes } from "../label-sources.js";
import { whatMoved } from "./changes.js";

export function thresholdsDocument(draft: PolicyDraft): Document {
  const checks = Object.entries(draft.policy.checks);
  const graded = checks.flatMap(([, check]) => (isGraded(check) ? [check] : []));
  return {
    title: "Calibrant policy",
    answer: answerOf(graded),
    nextStep: withCode(nextStepOf(graded)),
    blocks: [
      {
        type: "table",
        columns: [{ label: "Check" }, { label: "Band" }, { label: "Where items go" }],
        rows: checks.map(([name, check]) => rowOf(name, check, draft.bands.get(name))),
      },
      ...obstacles(draft),
      ...trafficNote(graded),
      ...labelSourceNotes(graded.flatMap(({ evidence }) => evidence?.labelSources ?? [])),
      ...changeBlocks(draft),
    ],
  };
}

function answerOf(graded: GradedCheck[]): string {
  if (graded.length === 0) return "The policy holds only deterministic checks.";
  const deciding = graded.filter(hasLine).length;
  if (deciding === 0)
    return "No line can pass or fail an item yet, so every item would go to review.";
  const unsure = graded.filter(({ provisional }) => provisional?.length).length;
  const caveat = unsure === 0 ? "" : `, ${unsure} of them with a provisional line`;
  const opening = `The policy decides items on ${deciding} of ${plural(graded.length, "graded check")}${caveat}.`;
  const closed = graded.filter(({ passAt }) => passAt === null).length;
  if (closed === 0) return opening;
  if (graded.length === 1 && unsure === 0 && graded[0]!.failBelow !== null)
    return "The policy can fail items but has no pass line, so no item passes without a person.";
  return `${opening} With no pass line for ${plural(closed, "check")}, no item passes without a person.`;
}

function nextStepOf(graded: GradedCheck[]): string {
  if (graded.some(({ scale }) => scale?.passing === null))
    return "Say which answers pass with `--pass ANSWER`, which the gate needs, and run this again.";
  if (graded.some(({ passAt }) => passAt === null))
    return "Label more items (`calibrant sample` picks them), or add `--provisional` to use uncertified lines.";
  return "Commit the policy, and run `calibrant gate FILE` on new answers.";
}

function rowOf(name: string, check: PolicyCheck, band: Band | undefined): Cell[] {
  if (!isGraded(check))
    return [checkName({ check: name }), "Deterministic: passes or fails as it is", ""];
  const pin = graderName({ grader: check.grader ?? "", version: check.version ?? null }).trim();
  const title =
    pin === "" ? checkName({ check: name }) : { text: checkName({ check: name }), detail: pin };
  const text = bandInWords({ ...check, acceptAt: check.acceptAt ?? null });
  if (band === undefined)
    return [title, { text, detail: "Kept: this input has no answers for it" }, ""];
  if (!check.provisional?.length) return [title, bandCell(band), sharesInWords(band)];
  const lines = `${listOf(check.provisional)} ${check.provisional.length > 1 ? "lines" : "line"}`;
  return [
    title,
    { text, detail: `Provisional ${lines}: no promise holds` },
    provisionalShares(band),
  ];
}

function provisionalShares(band: Band): string {
  const [failed, passed] = [band.fail?.share ?? 0, (band.pass ?? band.accept)?.share ?? 0];
  return sharesInWords({
    ...band,
    shares: { failed, passed, reviewed: Math.max(0, 1 - failed - passed) },
  });
}

/** Why lines are missing, where the table's "needs more labels" does not say. */
function obstacles({ bands }: PolicyDraft): Block[] {
  const checksByReason = new Map<string, string[]>();
  for (const [name, band] of bands) {
    const unexplained = uncertifiedSides(band).find(
      (side) => side.labelsNeeded === null && !side.tooWeak,
    );
    const reason = band.reason ?? unexplained?.reason;
    if (reason)
      checksByReason.set(reason, [
        ...(checksByReason.get(reason) ?? []),
        checkName({ check: name }),
      ]);
  }
  return [...checksByReason].map(([reason, names]) => ({
    type: "note",
    tone: "warning",
    text: `${listOf(names)}: ${reason}`,
  }));
}

function trafficNote(graded: GradedCheck[]): Block[] {
  const shares = graded.filter(hasLine).flatMap(({ evidence }) => evidence?.badShare?.value ?? []);
  if (shares.length === 0) return [];
  const range = [...new Set([Math.min(...shares), Math.max(...shares)].map(percent))].join(" to ");
  const text = `The promises hold for traffic like the labelled items, of which ${range} were bad.`;
  return [{ type: "paragraph", muted: true, text }];
}

function changeBlocks(draft: PolicyDraft): Block[] {
  if (draft.changes === null) return [];
  return [
    { type: "section", title: "What moved", blocks: [{ type: "list", items: whatMoved(draft) }] },
  ];
}
