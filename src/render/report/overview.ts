import type { GroupReport } from "../../analysis/report/types.js";
import { bandCell, sharesInWords } from "../band/words.js";
import type { Cell, Table } from "../document.js";
import { count, percent, plural, rangeOf, valueOf } from "../format.js";
import type { Entry } from "./entries.js";
import { verdictBadge, verdictDetail } from "./verdict.js";

/** One row per group. The first `linked` have a section to lead to. */
export function overviewTable(entries: readonly Entry[], linked: number): Table {
  // Where nothing says what passes, no item is bad.
  const hasBadItems = entries.some(({ group }) => group.band.missed.value !== null);
  return {
    type: "table",
    columns: [
      { label: "Check" },
      { label: "Calibration" },
      { label: "Band" },
      { label: "Where items go", only: "page" },
      { label: "To review", numeric: true, only: "summary" },
      { label: "Agreement", numeric: true, ...(hasBadItems && { only: "page" }) },
      ...(hasBadItems ? [{ label: "Bad items let by", numeric: true }] : []),
    ],
    rows: entries.map((entry, index) => overviewRow(entry, index < linked)),
  };
}

function overviewRow({ group, id, check, qualifier }: Entry, linked: boolean): Cell[] {
  const { band, metrics } = group;
  const detail = [qualifier, labelCount(group)].filter((part) => part !== "").join(", ");
  return [
    { text: linked ? { link: check, to: id } : check, detail },
    { text: verdictBadge(group), detail: verdictDetail(group) },
    bandCell(band),
    { text: sharesInWords(band), shares: band.shares },
    percent(band.shares.reviewed),
    {
      text: valueOf(metrics.agreement, percent),
      ...(metrics.agreement.value !== null && { detail: rangeOf(metrics.agreement, percent) }),
    },
    valueOf(band.missed, percent),
  ];
}

function labelCount({ labelled, failures }: GroupReport): string {
  const failed = failures === 0 ? "" : `, ${plural(failures, "failure")}`;
  return `${count(labelled)} labelled${failed}`;
}
