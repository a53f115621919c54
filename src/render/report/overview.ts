import type { GroupReport } from "../../analysis/report/types.js";
import { bandCell, bandInWords, obstaclesInWords, sharesInWords } from "../band/words.js";
import type { Block, Cell, Column } from "../document.js";
import { count, NO_VALUE, percent, plural, rangeOf, sentence, valueOf } from "../format.js";
import type { Entry } from "./entries.js";
import { threeDecimals } from "./key-figures.js";
import { verdictBadge, verdictDetail } from "./verdict.js";

/** The page's first screen: one row per group, of which the first `linked` lead to a section. */
export function pageOverview(entries: readonly Entry[], linked: number): Block[] {
  const columns = [
    { label: "Check" },
    { label: "Calibration" },
    { label: "Band" },
    { label: "Where items go" },
    { label: "Agreement", numeric: true },
    ...missedColumn(entries, "Bad items passed"),
  ];
  const rows = entries.map((entry, index): Cell[] => {
    const { group, id, check } = entry;
    const { band, metrics, failures } = group;
    const failed = failures === 0 ? "" : `, ${plural(failures, "failure")}`;
    return [
      {
        text: index < linked ? { link: check, to: id } : check,
        detail: nameDetail(entry) + failed,
      },
      { text: verdictBadge(group), detail: verdictDetail(group) },
      bandCell(band),
      { text: sharesInWords(band), shares: band.shares },
      metrics.agreement.value === null
        ? NO_VALUE
        : { text: percent(metrics.agreement.value), detail: rangeOf(metrics.agreement, percent) },
      valueOf(band.missed, percent),
    ];
  });
  return [
    { type: "table", only: "page", columns, rows },
    { type: "paragraph", only: "page", muted: true, text: key(entries) },
  ];
}

/** The same for 80 columns, with each group's remarks in a list below. */
export function summaryOverview(entries: readonly Entry[]): Block[] {
  const columns = [
    { label: "Check" },
    { label: "Calibration" },
    { label: "ECE (noise)", numeric: true },
    { label: "Band" },
    { label: "To review", numeric: true },
    ...missedColumn(entries, "Bad passed"),
  ];
  const rows = entries.map((entry): Cell[] => {
    const { band, metrics } = entry.group;
    const { ece } = metrics;
    return [
      { text: entry.check, detail: nameDetail(entry) },
      verdictBadge(entry.group),
      ece.value === null
        ? NO_VALUE
        : { text: threeDecimals(ece.value), detail: `(${threeDecimals(ece.floor)})` },
      bandInWords(band),
      percent(band.shares.reviewed),
      valueOf(band.missed, percent),
    ];
  });
  return [
    { type: "table", only: "summary", columns, rows },
    { type: "list", only: "summary", items: remarkList(entries) },
  ];
}

/** Where nothing says what passes, no item is bad. */
function missedColumn(entries: readonly Entry[], label: string): Column[] {
  const hasBadItems = entries.some(({ group }) => group.band.missed.value !== null);
  return hasBadItems ? [{ label, numeric: true }] : [];
}

function nameDetail({ group, qualifier }: Entry): string {
  return `${qualifier === "" ? "" : `${qualifier}, `}${count(group.labelled)} labelled`;
}

function key(entries: readonly Entry[]): string {
  const band =
    "A line is used only once it is certified: the labels show its errors to be within the target. Other scores go to review.";
  const ece =
    "ECE is the mean gap between stated probabilities and labels; noise is the ECE that a perfectly calibrated grader would show.";
  return entries.some(({ group }) => group.metrics.ece.value !== null) ? `${band} ${ece}` : band;
}

function remarkList(entries: readonly Entry[]): string[] {
  const failures = entries.reduce((sum, { group }) => sum + group.failures, 0);
  return [
    ...entries.flatMap(({ group, name }) => {
      const remark = remarkOn(group);
      return remark === "" ? [] : [`${name}: ${remark}`];
    }),
    ...(failures === 0 ? [] : [`Grader failures, which go to review: ${count(failures)}.`]),
  ];
}

function remarkOn({ sampling, band }: GroupReport): string {
  if (sampling.method === "biased") return "the labelled items do not stand for all items.";
  if (band.reason !== null) return sentence(band.reason);
  const obstacles = obstaclesInWords(band);
  return obstacles === "" ? "" : `${obstacles}.`;
}
