import type {
  CheckComparison,
  ComparedMetrics,
  Evidence,
  Profile,
} from "../../analysis/compare/types.js";
import { bandEvidence } from "../band/evidence.js";
import { bandInWords } from "../band/words.js";
import type { Chart } from "../charts/chart.js";
import { intervalChart } from "../charts/intervals.js";
import { reliabilityChart } from "../charts/reliability.js";
import { type Block, type Cell, withCode } from "../document.js";
import {
  count,
  decimal,
  exactScore,
  type Format,
  NO_VALUE,
  percent,
  plural,
  points,
  signed,
} from "../format.js";
import { threeDecimals } from "../report/key-figures.js";
import { checkName, estimateCell, pairedItems } from "./parts.js";
import { dollars, sectionId } from "./plan.js";
import { groundsInWords, inPoints, namesOf, remedyOf, TONES, verdictBadge } from "./words.js";

type Names = [string, string];

export function checkSection(result: CheckComparison, index: number): Block {
  const { evidence, items, verdict } = result;
  const names = namesOf(result);
  const lead = { switch: "Switch", keep: `Keep ${names[0]}`, inconclusive: "Inconclusive" }[
    verdict
  ];
  const remedy = verdict === "inconclusive" ? [" ", ...withCode(remedyOf(result))] : [];
  return {
    type: "section",
    only: "page",
    id: sectionId(index),
    title: checkName(result),
    subtitle: [
      verdictBadge(result),
      ` ${names[1]} against ${names[0]}: ${plural(items.paired, "paired item")}, ${count(items.labelled)} labelled`,
    ],
    blocks: [
      {
        type: "paragraph",
        text: [{ strong: `${lead}:` }, ` ${groundsInWords(result, names[1])}.`, ...remedy],
      },
      ...(evidence ? evidenceBlocks(result, evidence, names) : []),
    ],
  };
}

function evidenceBlocks(result: CheckComparison, evidence: Evidence, names: Names): Block[] {
  const { disagreements: lists, sampling, candidate } = evidence;
  const charts = [...marginCharts(result, evidence), ...curveChart(evidence, names)];
  const usesWeights = sampling.note !== null && !["biased", "unlabelled"].includes(sampling.method);
  return [
    ...shiftNote(result, evidence, names),
    ...(charts.length > 0 ? [{ type: "charts", charts } as const] : []),
    ...figureTables(evidence, names),
    ...(usesWeights ? [{ type: "paragraph", muted: true, text: sampling.note! } as const] : []),
    ...(lists
      ? [
          ...pairedItems(
            "Relabel first: both graders disagree with the label",
            lists.bothWrong,
            names,
            "Where both are sure, the label is often what is wrong.",
          ),
          ...pairedItems(`Only ${names[0]} is right`, lists.onlyBaselineRight, names),
          ...pairedItems(`Only ${names[1]} is right`, lists.onlyCandidateRight, names),
          {
            type: "details",
            title: "The band to use after a switch",
            blocks: bandEvidence(candidate.band),
          } as const,
        ]
      : []),
  ];
}

function shiftNote(
  { verdict }: CheckComparison,
  { shifted, metrics, candidate }: Evidence,
  [, next]: Names,
): Block[] {
  if (!shifted || verdict === "switch") return [];
  const { baseline: before, candidate: after } = metrics.agreementAtCut;
  const cut =
    candidate.bestCut === null ? "its best cut" : `a cut near ${decimal(candidate.bestCut)}`;
  const text = ` At ${cut}, ${next} agrees with the labels on ${percent(after.value!)} of items, against ${percent(before.value!)} for the old grader at its best.`;
  return [{ type: "note", tone: "neutral", text: [{ strong: "Sharp, but shifted." }, text] }];
}

/** Both are drawn so that right is better, to share an axis. */
function marginCharts({ margins, verdict }: CheckComparison, { bounds }: Evidence): Chart[] {
  if (bounds.agreement === null) return [];
  const tone = TONES[verdict];
  const { missed } = bounds;
  const caught = missed && { value: 0 - missed.value, low: 0 - missed.high, high: 0 - missed.low };
  const margin = (size: number, of: string) => ({
    value: -size,
    label: `${of} margin, ${inPoints(size)}`,
    dashed: true,
  });
  return [
    intervalChart({
      title: "What a switch would gain or lose",
      howToRead:
        "Right of the solid line is a gain. Each end of a bar is a 95% bound, and a switch needs each bar to stay right of its margin.",
      rows: [
        { label: "Agreement", estimate: bounds.agreement, tone },
        ...(caught ? [{ label: "Bad items caught", estimate: caught, tone }] : []),
      ],
      axisTitle: "Change, in points",
      axisFormat: "+.0%",
      format: points,
      references: [
        { value: 0, label: "No change" },
        margin(margins.agreement, "Agreement"),
        ...(caught ? [margin(margins.missed, "Bad items")] : []),
      ],
    }),
  ];
}

function curveChart({ baseline, candidate }: Evidence, names: Names): Chart[] {
  const curves = [baseline, candidate].flatMap(({ curve }, at) =>
    curve ? [{ name: names[at]!, curve }] : [],
  );
  if (curves.length === 0) return [];
  return [
    reliabilityChart(
      curves.length > 1 ? "Calibration of both" : `Calibration of ${curves[0]!.name}`,
      curves,
    ),
  ];
}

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
export function figureTables({ metrics, baseline, candidate }: Evidence, names: Names): Block[] {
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
