import type { GroupReport, Reliability } from "../../analysis/report/types.js";
import { reliabilityChart } from "../charts/reliability.js";
import type { Block } from "../document.js";
import { count, decimal, graderName, percent, withRange } from "../format.js";
import { curvesOf } from "./verdict.js";

const MOST_BINS = 30;
/** No chance should read as 0%. */
const SMALLEST_CHANCE = 1e-6;

const TITLES: Record<Reliability["of"], string> = {
  yes: "Are its probabilities true?",
  pass: "Is its probability of passing true?",
  "top-answer": "Is its answer's probability true?",
};

export function curveTitle({ of }: Reliability): string {
  return TITLES[of];
}

/** The test behind the verdict, the reliability tables, and the curve that the page has not yet shown. */
export function calibrationDetails(group: GroupReport): Block[] {
  if (group.calibration === null) return [];
  const curves = curvesOf(group).map(({ curve }) => curve);
  const name = graderName(group);
  const blocks: Block[] = [
    ...curves.slice(1).map((curve): Block => {
      return { type: "charts", charts: [reliabilityChart(curveTitle(curve), [{ name, curve }])] };
    }),
    {
      type: "paragraph",
      text: `The chance that a calibrated grader would fit the labels this poorly is ${percent(Math.max(group.calibration.pValue, SMALLEST_CHANCE))}. The verdict rests on this test, not on the size of the ECE.`,
    },
    ...curves.map(reliabilityTable),
  ];
  return [{ type: "details", title: "Calibration, bin by bin", blocks }];
}

function reliabilityTable(curve: Reliability): Block {
  if (curve.bins.length > MOST_BINS) {
    return {
      type: "paragraph",
      muted: true,
      text: `The JSON result lists all ${curve.bins.length} bins.`,
    };
  }
  return {
    type: "table",
    title: curveTitle(curve),
    grid: true,
    columns: [
      { label: "Bin" },
      { label: "Items", numeric: true },
      { label: "Stated", numeric: true },
      { label: "Observed", numeric: true },
    ],
    rows: curve.bins.map(({ from, to, items, stated, observed }) => [
      `${decimal(from)}–${decimal(to)}`,
      count(items),
      percent(stated),
      withRange(observed, percent),
    ]),
  };
}
