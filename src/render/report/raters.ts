import type { GroupReport, Raters } from "../../analysis/report/types.js";
import { intervalChart } from "../charts/intervals.js";
import type { Block } from "../document.js";
import { count, decimal, percent, plural, shorten, withRange } from "../format.js";

const MOST_RATERS = 20;

export function ratersDetails({ raters }: GroupReport): Block[] {
  if (raters === null) return [];
  const blocks = [
    ...splitChart(raters),
    ...ceiling(raters),
    ...hardItems(raters),
    ...eachRater(raters),
  ];
  return [{ type: "details", title: "How far the raters agree with each other", blocks }];
}

function ceiling({ items, alpha, agreement, graderAgreement }: Raters): Block[] {
  return [
    {
      type: "paragraph",
      text: `Agreement among raters is about the most that a grader can reach. These figures are for the ${plural(items, "item")} with two labels or more.`,
    },
    {
      type: "table",
      columns: [{ label: "Figure" }, { label: "Value (95% interval)", numeric: true }],
      rows: [
        ["One rater agrees with another", withRange(agreement, percent)],
        ["The grader agrees with a rater", withRange(graderAgreement, percent)],
        [{ text: "Krippendorff's alpha", detail: "0 is chance, 1 is perfect" }, withRange(alpha)],
      ],
    },
  ];
}

function hardItems({ splitWhenWrong: wrong, splitWhenRight: right }: Raters): Block[] {
  if (wrong.value === null || right.value === null) return [];
  const figures = `Raters differ on ${withRange(wrong, percent)} of the items that the grader gets wrong, and on ${withRange(right, percent)} of the rest.`;
  const finding =
    wrong.low > right.high ? " Its errors lean towards items that raters find hard too." : "";
  return [{ type: "paragraph", text: figures + finding }];
}

function eachRater({ each }: Raters): Block[] {
  if (each.length === 0) return [];
  const leastFirst = each.toSorted((a, b) => (a.agreement.value ?? 1) - (b.agreement.value ?? 1));
  const title =
    each.length > MOST_RATERS
      ? `The ${MOST_RATERS} of ${count(each.length)} raters who agree least with the rest`
      : "Each rater against the rest";
  return [
    {
      type: "table",
      title,
      columns: [
        { label: "Rater" },
        { label: "Items", numeric: true },
        { label: "Agreement", numeric: true },
      ],
      rows: leastFirst
        .slice(0, MOST_RATERS)
        .map(({ rater, items, agreement }) => [
          shorten(rater),
          count(items),
          withRange(agreement, percent),
        ]),
    },
  ];
}

function splitChart({ splitByScore }: Raters): Block[] {
  if (splitByScore.length < 2) return [];
  const chart = intervalChart({
    title: "Where do raters split?",
    howToRead:
      "Each row is a range of the grader's scores. If raters split mostly in the middle ranges, the grader is unsure about the same items as they are.",
    axisTitle: "Items on which raters differ",
    axisFormat: "%",
    format: percent,
    rows: splitByScore.map(({ from, to, split }) => {
      return { label: `Score ${decimal(from)} to ${decimal(to)}`, estimate: split };
    }),
  });
  return [{ type: "charts", charts: [chart] }];
}
