import type { Ece, GroupReport } from "../../analysis/report/types.js";
import { bandCell, bandInWords, obstaclesInWords, sharesInWords } from "../band/words.js";
import { estimateCell, sectionLink } from "../cells.js";
import type { Block, Cell, Column } from "../document.js";
import {
  count,
  decimal,
  listOf,
  NO_VALUE,
  percent,
  plural,
  sentence,
  threeDecimals,
  valueOf,
} from "../format.js";
import { type Entry, gradersOf } from "./entries.js";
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
    const { group, check } = entry;
    const { band, metrics, failures } = group;
    const failed = failures === 0 ? "" : `, ${plural(failures, "failure")}`;
    return [
      {
        text: sectionLink(check, index, linked),
        detail: nameDetail(entry) + failed,
      },
      { text: verdictBadge(group), detail: verdictDetail(group) },
      bandCell(band),
      { text: sharesInWords(band), shares: band.shares },
      estimateCell(metrics.agreement, percent),
      valueOf(band.missed, percent),
    ];
  });
  return [
    { type: "table", only: "page", columns, rows },
    { type: "paragraph", only: "page", muted: true, text: key(entries) },
  ];
}

/** A summary has room for one figure: the first of these that some group has. */
const FIGURES: { label: string; cell: (group: GroupReport) => Cell }[] = [
  { label: "ECE (noise)", cell: ({ metrics }) => eceCell(metrics.ece) },
  { label: "Agreement", cell: ({ metrics }) => valueOf(metrics.agreement, percent) },
  {
    label: "Mean confidence",
    cell: ({ confidence }) => (confidence ? decimal(confidence.mean) : NO_VALUE),
  },
];

/** The same for 80 columns, with the remarks in a list below. */
export function summaryOverview(entries: readonly Entry[]): Block[] {
  const graders = gradersOf(entries.map(({ group }) => group));
  const figure = FIGURES.find(({ cell }) => entries.some(({ group }) => cell(group) !== NO_VALUE));
  const columns = [
    { label: "Check" },
    { label: "Calibration" },
    { label: figure?.label ?? "ECE", numeric: true },
    { label: "Band" },
    { label: "To review", numeric: true },
    ...missedColumn(entries, "Bad passed"),
  ];
  const rows = entries.map((entry): Cell[] => {
    const { band } = entry.group;
    return [
      { text: entry.check, detail: entry.qualifier || nameDetail(entry) },
      verdictBadge(entry.group),
      figure?.cell(entry.group) ?? NO_VALUE,
      bandInWords(band),
      percent(band.shares.reviewed),
      valueOf(band.missed, percent),
    ];
  });
  return [
    { type: "table", only: "summary", title: listOf(graders, 3), columns, rows },
    { type: "list", only: "summary", items: remarkList(entries) },
  ];
}

function eceCell(ece: Ece): Cell {
  if (ece.value === null) return NO_VALUE;
  return { text: threeDecimals(ece.value), detail: `(${threeDecimals(ece.floor)})` };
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

/** Groups with the same remark share a line. */
function remarkList(entries: readonly Entry[]): string[] {
  const namesByRemark = new Map<string, string[]>();
  for (const { group, name } of entries) {
    const remark = remarkOn(group);
    if (remark !== "") namesByRemark.set(remark, [...(namesByRemark.get(remark) ?? []), name]);
  }
  const failures = entries.reduce((sum, { group }) => sum + group.failures, 0);
  return [
    ...[...namesByRemark].map(([remark, names]) => `${listOf(names, 4)}: ${sentence(remark)}`),
    ...(failures === 0 ? [] : [`Grader failures, which go to review: ${count(failures)}.`]),
  ];
}

function remarkOn({ sampling, band }: GroupReport): string {
  if (sampling.method === "biased") return "the labelled items do not stand for all items";
  return band.reason ?? obstaclesInWords(band);
}
