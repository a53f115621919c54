import type { GroupReport, Metrics, Reliability, Verdict } from "../../analysis/report/types.js";
import type { Span, Tone } from "../document.js";
import { capitalise, decimal, percent, sentence, threeDecimals } from "../format.js";

const VERDICTS: Record<Verdict, { words: string; tone: Tone; meaning: string }> = {
  calibrated: {
    words: "calibrated",
    tone: "good",
    meaning: "Its probabilities match the labels, within the noise of this many items.",
  },
  "over-confident": {
    words: "over-confident",
    tone: "bad",
    meaning: "It is wrong more often than its probabilities say.",
  },
  "under-confident": {
    words: "under-confident",
    tone: "bad",
    meaning: "It is right more often than its probabilities say.",
  },
  "too-lenient": {
    words: "too lenient",
    tone: "bad",
    meaning: "It rates items higher than their labels bear out.",
  },
  "too-strict": {
    words: "too strict",
    tone: "bad",
    meaning: "It rates items lower than their labels bear out.",
  },
  "too-few-labels": {
    words: "too few labels",
    tone: "warning",
    meaning: "These labels cannot yet tell a calibrated grader from a miscalibrated one.",
  },
  "not-measured": { words: "not measured", tone: "neutral", meaning: "" },
};

export function isMiscalibrated({ verdict }: GroupReport): boolean {
  return VERDICTS[verdict].tone === "bad";
}

export function verdictWords({ verdict }: GroupReport): string {
  return VERDICTS[verdict].words;
}

export function verdictBadge({ verdict }: GroupReport): Span {
  return { badge: capitalise(VERDICTS[verdict].words), tone: VERDICTS[verdict].tone };
}

/** The curve that the verdict rests on, with its ECE; then the other, if there is one. */
export function curvesOf({
  calibration,
  metrics,
}: GroupReport): { curve: Reliability; ece: Metrics["ece"] }[] {
  if (calibration === null) return [];
  const main = { curve: calibration.curve, ece: metrics.ece };
  if (calibration.passCurve === null) return [main];
  const pass = { curve: calibration.passCurve, ece: metrics.passEce };
  return calibration.worst === "passCurve" ? [pass, main] : [main, pass];
}

/** A few words under the badge: ECE beside its floor, or why there is none. */
export function verdictDetail(group: GroupReport): string {
  const { ece } = group.metrics;
  if (ece.value !== null)
    return `ECE ${threeDecimals(ece.value)}, noise ${threeDecimals(ece.floor)}`;
  if (group.labelled === 0) {
    return `No labels${group.confidence ? `; mean confidence ${decimal(group.confidence.mean)}` : ""}`;
  }
  if (group.sampling.method === "biased") return "Labels are not a random sample";
  return group.kind === "verdict" || group.kind === "rating"
    ? "No probabilities"
    : "No usable answers";
}

/** What the verdict means, for a reader who has not met the word. */
export function verdictMeaning(group: GroupReport): string {
  const { ece } = group.metrics;
  if (group.verdict === "not-measured") return ece.value === null ? sentence(ece.reason) : "";
  const { meaning } = VERDICTS[group.verdict];
  const curve = curvesOf(group)[0]?.curve;
  if (!curve || !isMiscalibrated(group)) return meaning;
  // Too much confidence in both yes and no cancels in the mean, which would then show nothing.
  const aboutConfidence = group.verdict.endsWith("confident");
  const gap = aboutConfidence === (curve.of === "top-answer") ? ` ${meanGap(curve)}` : "";
  return `${meaning}${gap} Do not read its scores as chances; a certified line holds all the same.`;
}

function meanGap({ of, stated, observed }: Reliability): string {
  const [said, seen] = [percent(stated), percent(observed.value)];
  if (of === "top-answer") return `On average it gives its answer ${said}, and ${seen} are right.`;
  return `On average it gives ${of} a ${said} chance, and ${seen} of labels say ${of}.`;
}
