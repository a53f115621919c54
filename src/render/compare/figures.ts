import type { ComparedMetrics, Evidence, Profile } from "../../analysis/compare/types.js";
import { bandInWords } from "../band/words.js";
import { estimateCell } from "../cells.js";
import type { Block, Cell } from "../document.js";
import {
  count,
  decimal,
  dollars,
  exactScore,
  type Format,
  NO_VALUE,
  percent,
  points,
  signed,
  threeDecimals,
} from "../format.js";

const signedDecimal: Format = (value) => signed(value, 3);

const METRICS: [name: keyof ComparedMetrics, label: string, meaning: string, isShare: boolean][] = [
  ["agreement", "Agreement", "with the labels; higher is better", true],
  ["missed", "Bad items missed", "passed or not answered", true],
  ["blocked", "Good items blocked", "failed or not answered", true],
  ["agreementAtCut", "Agreement at best cut", "on pass or fail, cross-validated", true],
  ["auroc", "AUROC", "ranking; higher is better", false],
  ["brier", "Brier score", "lower is better", false],
  ["ece", "ECE", "calibration; lower is better", false],
  ["failures", "Failures", "no usable answer", true],
];

const duration = (ms: number) =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${decimal(ms / 1000, 1)} s`;

const PRACTICE: [label: string, cell: (profile: Profile) => Cell | null][] = [
  ["Band", ({ band }) => (band.reason === null ? bandInWords(band) : null)],
  [
    "Decided alone",
    ({ band, decidedAlone }) => (band.reason === null ? percent(decidedAlone) : null),
  ],
  [
    "Best single cut",
    ({ bestCut }) => (bestCut === null ? null : exactScore(Number(bestCut.toPrecision(3)))),
  ],
  [
    "Cost per decision",
    ({ cost }) => (cost.usdPerDecision === null ? null : dollars(cost.usdPerDecision)),
  ],
  [
    "Cost per 1,000 items",
    ({ cost: { usdPerThousand, usdPerDecision } }) =>
      usdPerThousand === null
        ? null
        : {
            text: dollars(usdPerThousand),
            detail: usdPerDecision === null ? "reviews alone" : "with reviews",
          },
  ],
  [
    "Median latency",
    ({ cost: { medianLatencyMs, slowLatencyMs } }) =>
      medianLatencyMs === null
        ? null
        : { text: duration(medianLatencyMs), detail: `95% within ${duration(slowLatencyMs!)}` },
  ],
  ["Spread between runs", ({ steadiness }) => steadiness && threeDecimals(steadiness.spread)],
  [
    "Items that flip between runs",
    ({ steadiness }) =>
      steadiness && {
        text: `${count(steadiness.flipped)} of ${count(steadiness.items)}`,
        detail: `a re-run reverses ${percent(steadiness.flipChance.value)}`,
      },
  ],
];

/** The paired figures, and what each grader is like to run. */
export function figureTables(
  { metrics, baseline, candidate }: Evidence,
  names: readonly string[],
): Block[] {
  const graders = names.map((label) => ({ label, numeric: true }));
  const paired = METRICS.flatMap(([name, label, meaning, isShare]): Cell[][] => {
    const { baseline: before, candidate: after, difference } = metrics[name];
    const isBlank = before.value === null && after.value === null;
    if (isBlank || (name === "failures" && before.value === 0 && after.value === 0)) return [];
    const figure = ({ value }: typeof before) =>
      value === null ? NO_VALUE : (isShare ? percent : threeDecimals)(value);
    return [
      [
        { text: label, detail: meaning },
        figure(before),
        figure(after),
        estimateCell(difference, isShare ? points : signedDecimal),
      ],
    ];
  });
  const practice = PRACTICE.flatMap(([label, cell]): Cell[][] => {
    const cells = [baseline, candidate].map(cell);
    return cells.every((each) => each === null)
      ? []
      : [[label, ...cells.map((each) => each ?? NO_VALUE)]];
  });
  const tables: Extract<Block, { type: "table" }>[] = [
    {
      type: "table",
      grid: true,
      columns: [
        { label: "On the same items" },
        ...graders,
        { label: "Change (95%)", numeric: true },
      ],
      rows: paired,
    },
    {
      type: "table",
      columns: [{ label: "In use, under the same promises" }, ...graders],
      rows: practice,
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}
