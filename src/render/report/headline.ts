import type { GroupReport } from "../../analysis/report/types.js";
import { hasCertifiedLine, sidesOf } from "../band/words.js";
import { type Text, withCode } from "../document.js";
import { capitalise, count, listOf, percent, plural } from "../format.js";
import { type Entry, gradersOf, unitOf } from "./entries.js";
import { isMiscalibrated, verdictWords } from "./verdict.js";

const NO_LINE = "no line is certified, so every item goes to review";

/** The whole report in one sentence. It names no grader, as that may be only a file's name. */
export function answerOf(groups: readonly GroupReport[]): string {
  if (groups.length === 0) return "There are no graded checks to report on.";
  const subject = gradersOf(groups).length === 1 ? "the grader is" : "the graders are";
  if (groups.every(hasOnlyFailures)) {
    return "Every answer is missing or failed, so there is nothing to measure.";
  }
  if (groups.every(({ labelled }) => labelled === 0)) {
    return `Calibration needs labels, and there are none, so it is not known whether ${subject} calibrated.`;
  }
  if (groups.every(({ sampling }) => sampling.method === "biased")) {
    return `The labelled items are not a random sample, so they cannot show whether ${subject} calibrated.`;
  }
  const lines = groups.length === 1 ? oneBand(groups[0]!) : manyBands(groups);
  return capitalise(`${verdicts(groups, subject)}; ${lines}.`);
}

function hasOnlyFailures({ answers, failures }: GroupReport): boolean {
  return failures === answers;
}

function verdicts(groups: readonly GroupReport[], subject: string): string {
  const among = (test: (group: GroupReport) => boolean) => groups.filter(test).length;
  const few = among(({ verdict }) => verdict === "too-few-labels");
  const unmeasured = among(({ verdict }) => verdict === "not-measured");
  if (few === groups.length) return `there are too few labels to say whether ${subject} calibrated`;
  if (unmeasured === groups.length) return agreementAlone(groups);
  if (groups.length === 1) {
    return `${subject} ${verdictWords(groups[0]!)}${isMiscalibrated(groups[0]!) ? "" : " within noise"}`;
  }

  const total = plural(groups.length, unitOf(groups));
  const phrases = [
    ["calibrated", among(({ verdict }) => verdict === "calibrated")] as const,
    ["miscalibrated", among(isMiscalibrated)] as const,
    ["short of labels", few] as const,
    ["not measured", unmeasured] as const,
  ]
    .filter(([, amount]) => amount > 0)
    .map(
      ([words, amount], index) =>
        `${words} on ${count(amount)}${index === 0 ? ` of ${total}` : ""}`,
    );
  return `${subject} ${listOf(phrases)}`;
}

function agreementAlone(groups: readonly GroupReport[]): string {
  const values = groups
    .flatMap(({ metrics }) => metrics.agreement.value ?? [])
    .sort((a, b) => a - b);
  if (values.length === 0) return "calibration cannot be measured";
  const ends = new Set([percent(values[0]!), percent(values.at(-1)!)]);
  return `agreement with the labels is ${[...ends].join(" to ")}, but calibration cannot be measured without probabilities`;
}

function oneBand({ band }: GroupReport): string {
  if (!hasCertifiedLine(band)) return NO_LINE;
  const share = percent(band.shares.passed + band.shares.failed);
  if (band.accept !== null) return `${share} of answers can be accepted without review`;
  if (band.passAt === null)
    return `${share} of items can be failed without review, but none passed`;
  if (band.failBelow === null)
    return `${share} of items can be passed without review, but none failed`;
  return `${share} of items can be passed or failed without review`;
}

function manyBands(groups: readonly GroupReport[]): string {
  const certified = groups.filter(({ band }) => hasCertifiedLine(band)).length;
  if (certified === 0) return NO_LINE;
  const unit = unitOf(groups);
  const where = certified === groups.length ? `every ${unit}` : plural(certified, unit);
  return `some items can skip review on ${where}`;
}

/** The one thing most worth doing next. */
export function nextStepOf(entries: readonly Entry[]): Text | null {
  const groups = entries.map(({ group }) => group);
  if (groups.length === 0) return null;
  if (groups.every(hasOnlyFailures)) {
    return "Check how the columns were read, and that the grader ran.";
  }
  if (groups.every(({ labelled }) => labelled === 0)) {
    return withCode(
      "Label some items (`calibrant sample` picks them), and add them with `--labels FILE`.",
    );
  }
  if (groups.every(({ kind, confidence }) => kind === "verdict" && confidence !== null)) {
    const scope = gradersOf(groups).length > 1 ? "GRADER:" : "";
    return withCode(
      `If the confidence column is the chance that the answer is right, add \`--confidence-is ${scope}probability\`. If it is how far the answer is from a guess, as Jev's is, add \`--confidence-is ${scope}concentration\`.`,
    );
  }
  if (groups.every(({ passing }) => passing === null)) {
    return [
      "If some answers are the good ones, name them with ",
      { code: "--pass ANSWER" },
      " to get lines that can gate a release.",
    ];
  }
  const more = moreLabels(entries);
  if (groups.some(({ band }) => hasCertifiedLine(band))) {
    const save = withCode(
      "Save the certified lines as a policy: run `calibrant thresholds` on the same input.",
    );
    return more === null ? save : [...save, ` ${more}`];
  }
  if (groups.some(({ sampling }) => sampling.method === "biased")) {
    return withCode(
      "Label a random sample of all items, or say how these were chosen: `--sampled random` or `--sampled by-score`.",
    );
  }
  if (more !== null)
    return ["Label more items (", { code: "calibrant sample" }, ` picks them). ${more}`];
  if (groups.some(({ band }) => sidesOf(band).some(({ tooWeak }) => tooWeak))) {
    return withCode(
      "Keep reviewing, and try a sharper question, a better grader or a looser `--max-false-pass SHARE`.",
    );
  }
  return "Keep reviewing every item, and label more of them, both good and bad.";
}

/** The line that is nearest to being certified. */
function moreLabels(entries: readonly Entry[]): string | null {
  const [nearest] = entries
    .flatMap((entry) => sidesOf(entry.group.band).map((side) => ({ entry, side })))
    .filter(({ side }) => side.labelsNeeded !== null)
    .sort((a, b) => a.side.labelsNeeded! - b.side.labelsNeeded!);
  if (nearest === undefined) return null;
  const where = entries.length === 1 ? "" : ` on ${nearest.entry.name}`;
  const labels = plural(nearest.side.labelsNeeded!, "more label");
  return `About ${labels}${where} would likely certify its ${nearest.side.name} line.`;
}
