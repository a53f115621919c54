import type { Recalibration } from "../../analysis/recalibrate/types.js";
import { sliceCell, type Spreadsheet } from "../spreadsheet.js";
import { figuresIn } from "./section.js";

const FIGURES = ["ece", "brier", "logLoss"] as const;

/** One row per group. */
export function recalibrationTable({ groups }: Recalibration): Spreadsheet {
  const about = ["check", "grader", "version", "rubric"] as const;
  const figures = FIGURES.flatMap((name) => [`${name}Before`, `${name}After`]);
  return {
    columns: [...about, "slice", "labelled", "method", "reason", "fitted", "reserved", ...figures],
    rows: groups.map((group) => {
      const fit = group.method === null ? null : group;
      const sides = [fit?.before, fit?.after].map((side) => side && figuresIn(side));
      return [
        ...about.map((key) => group[key]),
        sliceCell(group.slice),
        group.labelled,
        group.method,
        group.method === null ? group.reason : null,
        fit?.fitted,
        fit?.reserved,
        ...FIGURES.flatMap((name) => sides.map((side) => side?.[name].value)),
      ];
    }),
  };
}
