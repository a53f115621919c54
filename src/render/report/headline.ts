import type { GroupReport } from "../../analysis/report/types.js";
import { hasCertifiedLine, sidesOf } from "../band/words.js";
import type { Text } from "../document.js";
import { count, listOf, percent, plural } from "../format.js";
import { type Entry, gradersOf, unitOf } from "./entries.js";
import { isMiscalibrated, verdictWords } from "./verdict.js";

const NO_LINE = "no line is certified, so every item goes to review";

/** The whole report in one sentence. */
export function answerOf(groups: readonly GroupReport[]): string {
  if (groups.length === 0) return "There are no graded checks to report on.";
  const graders = gradersOf(groups);
  const grader = graders.length === 1 ? graders[0]! : null;
  const subject = grader === null ? "these graders are" : `${grader} is`;
  if (groups.every(({ answers, failures }) => failures === answers)) {
    return "Every answer is missing or failed, so there is nothing to measure.";
  }
  if (groups.every(({ labelled }) => labelled === 0)) {
    return `Calibration needs labels, and there are none, so it is not known whether ${subject} calibrated.`;
  }
  if (groups.every(({ sampling }) => sampling.method === "biased")) {
    return `The labelled items are not a random sample, so they cannot show whether ${subject} calibrated.`;
  }
  if (groups.length === 1) return `${oneVerdict(groups[0]!, grader!)}, and ${oneBand(groups[0]!)}.`;
  return `${manyVerdicts(groups, grader)}; ${manyBands(groups)}.`;
}

function oneVerdict(group: GroupReport, grader: string): string {
  const { agreement } = group.metrics;
  if (group.verdict === "too-few-labels") {
    return `There are too few labels to say whether ${grader} is calibrated`;
  }
  if (group.verdict === "calibrated") return `${grader} is calibrated within noise`;
  if (group.verdict !== "not-measured") return `${grader} is ${verdictWords(group)}`;
  if (agreement.value === null) return `Calibration cannot be measured for ${grader}`;
  return `${grader} agrees with ${percent(agreement.value)} of labels, its calibration cannot be measured`;
}

function oneBand({ band }: GroupReport): string {
  if (!hasCertifiedLine(band)) return NO_LINE;
  const share = percent(band.shares.passed + band.shares.failed);
  if (band.accept !== null) return `${share} of its answers can be accepted without review`;
  return `it can decide ${share} of items without review`;
}

function manyVerdicts(groups: readonly GroupReport[], grader: string | null): string {
  const among = (test: (group: GroupReport) => boolean) => groups.filter(test).length;
  const total = plural(groups.length, unitOf(groups));
  const every = groups.length === 2 ? `both ${unitOf(groups)}s` : `all ${total}`;
  const few = among(({ verdict }) => verdict === "too-few-labels");
  const unmeasured = among(({ verdict }) => verdict === "not-measured");
  const subject = grader === null ? "The graders are" : `${grader} is`;
  if (few === groups.length) return `There are too few labels to judge calibration on ${every}`;
  if (unmeasured === groups.length)
    return `Calibration cannot be measured on any ${unitOf(groups)}`;

  const parts = [
    ["calibrated", among(({ verdict }) => verdict === "calibrated")] as const,
    ["miscalibrated", among(isMiscalibrated)] as const,
    ["short of labels", few] as const,
    ["not measured", unmeasured] as const,
  ].filter(([, amount]) => amount > 0);
  if (parts.length === 1) return `${subject} ${parts[0]![0]} on ${every}`;
  const phrases = parts.map(
    ([words, amount], index) => `${words} on ${count(amount)}${index === 0 ? ` of ${total}` : ""}`,
  );
  return `${subject} ${listOf(phrases)}`;
}

function manyBands(groups: readonly GroupReport[]): string {
  const certified = groups.filter(({ band }) => hasCertifiedLine(band)).length;
  if (certified === 0) return NO_LINE;
  const where =
    certified === groups.length
      ? "every one"
      : `${count(certified)} of the ${count(groups.length)}`;
  return `certified lines can replace some review on ${where}`;
}

/** The one thing most worth doing next. */
export function nextStepOf(entries: readonly Entry[]): Text | null {
  const groups = entries.map(({ group }) => group);
  if (groups.length === 0) return null;
  if (groups.every(({ answers, failures }) => failures === answers)) {
    return "Check how the columns were read, and that the grader ran.";
  }
  if (groups.every(({ labelled }) => labelled === 0)) {
    const [sample, labels] = [{ code: "calibrant sample" }, { code: "--labels FILE" }];
    return ["Label some items (", sample, " picks them), and add them with ", labels, "."];
  }
  if (groups.every(({ band }) => band.accept !== null)) {
    return [
      "Say which answers are good with ",
      { code: "--pass" },
      ", to get lines that can gate a release.",
    ];
  }
  const more = moreLabels(entries);
  if (groups.some(({ band }) => hasCertifiedLine(band))) {
    const save = [
      "Save the certified lines as a policy with ",
      { code: "calibrant thresholds" },
      ".",
    ];
    return more === null ? save : [...save, ` ${more}`];
  }
  if (groups.some(({ sampling }) => sampling.method === "biased")) {
    const flag = { code: "--sampled random|by-score" };
    return ["Label a random sample of all items, or say how these were chosen with ", flag, "."];
  }
  if (more !== null)
    return ["Label more items (", { code: "calibrant sample" }, ` picks them). ${more}`];
  if (groups.some(({ band }) => sidesOf(band).some(({ tooWeak }) => tooWeak))) {
    const flag = { code: "--max-false-pass" };
    return ["Keep reviewing, and try a sharper question, a better grader or a looser ", flag, "."];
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
