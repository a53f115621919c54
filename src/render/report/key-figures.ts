import type { GroupReport } from "../../analysis/report/types.js";
import type { Estimate } from "../../stats/estimate.js";
import type { KeyFigure } from "../document.js";
import { count, decimal, type Format, percent, rangeOf, threeDecimals } from "../format.js";

/** The few figures that a reader would quote. One that cannot be given is left out. */
export function keyFigures(group: GroupReport): KeyFigure[] {
  const { metrics, band, raters, confidence, items, labelled } = group;
  const { ece } = metrics;
  const floor = ece.value === null ? "" : `; noise alone gives ${threeDecimals(ece.floor)}`;
  const ceiling =
    raters === null || raters.agreement.value === null
      ? ""
      : `; raters among themselves ${percent(raters.agreement.value)}`;
  return [
    { label: "Labelled items", value: count(labelled), detail: `of ${count(items)}` },
    ...figure("Agreement with labels", metrics.agreement, percent, ceiling),
    ...figure("Calibration error (ECE)", ece, threeDecimals, floor),
    ...figure("Ranking (AUROC)", metrics.auroc, decimal, "; 0.5 is chance, 1 is perfect"),
    ...(band.reason === null
      ? [{ label: "Sent to review", value: percent(band.shares.reviewed), detail: "of all items" }]
      : []),
    ...(band.passAt === null ? [] : figure("Bad items passed", band.missed, percent)),
    ...(labelled < items ? figure("Good items overall", metrics.passRate, percent) : []),
    ...(confidence !== null && ece.value === null
      ? [
          {
            label: "Mean confidence",
            value: decimal(confidence.mean),
            detail: "not a chance of being right",
          },
        ]
      : []),
  ];
}

function figure(label: string, estimate: Estimate, format: Format, remark = ""): KeyFigure[] {
  if (estimate.value === null) return [];
  return [{ label, value: format(estimate.value), detail: rangeOf(estimate, format) + remark }];
}
