import type { PolicyChange, PolicyDraft, Term } from "../../analysis/thresholds/types.js";
import { exactScore, shorten } from "../format.js";
import { checkName } from "../group-names.js";

/** How a policy differs from the one it replaces, a line for each difference. */
export function whatMoved({ changes, kept }: PolicyDraft): string[] {
  if (changes === null) return [];
  return [
    ...(changes.length === 0 ? ["No line, pin or target moved."] : changes.map(changeInWords)),
    ...kept.map(
      (check) =>
        `${checkName({ check })}: kept, though it has no answers here. To retire it, delete it from the file.`,
    ),
  ];
}

function changeInWords(change: PolicyChange): string {
  const check = checkName(change);
  if ("added" in change) return `${check}: added`;
  return `${check}: ${change.key} was ${shown(change.from)}, now ${shown(change.to)}`;
}

function shown(value: Term): string {
  if (value === null) return "none";
  return typeof value === "number" ? exactScore(value) : shorten([value].flat().join(", "));
}
