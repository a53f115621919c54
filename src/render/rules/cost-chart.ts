import type { TopLevelSpec } from "vega-lite";
import type { SearchRun } from "../../analysis/rules/types.js";
import {
  type Chart,
  cssColour,
  FRAME,
  literal,
  QUARTERS,
  quantity,
  seriesStyle,
} from "../charts/chart.js";
import { count, percent } from "../format.js";
import { RULE_TITLES } from "./words.js";

const color = literal("colour");

const SPEC: TopLevelSpec = {
  ...FRAME,
  data: { name: "runs" },
  encoding: {
    x: {
      ...quantity("scored"),
      axis: { title: "Candidates scored per task", tickCount: 5, grid: false },
    },
    y: {
      ...quantity("solved"),
      scale: { domain: [0, 1] },
      axis: { title: "Tasks solved", values: QUARTERS, format: "%" },
    },
  },
  layer: [
    {
      mark: { type: "line", strokeWidth: 1.5, opacity: 0.6 },
      encoding: { color, detail: { field: "rule" }, order: quantity("k") },
    },
    {
      mark: { type: "point", filled: true, opacity: 1, size: 44 },
      encoding: { color, shape: literal("shape") },
    },
  ],
};

/** Success against cost, with a line for each rule and a point for each K. */
export function costChart(runs: readonly SearchRun[]): Chart {
  const rules = [...new Set(runs.map(({ rule }) => rule))];
  const widths = [...new Set(runs.map(({ k }) => k))];
  const described = rules.map((rule) => {
    const points = runs.filter((run) => run.rule === rule);
    return `${RULE_TITLES[rule]}: ${points.map((run) => `${percent(run.successRate.value)} for ${count(run.scoredPerTask.value)}`).join(", ")}`;
  });
  return {
    title: "Success against cost",
    howToRead: `Each line is one rule, with a point for K = ${widths.join(", ")} from left to right. Higher and further left is better. The tables give the intervals.`,
    alt: `Tasks solved, for candidates scored per task. ${described.join("; ")}.`,
    legend: rules.map((rule, index) => {
      const { colour, shape } = seriesStyle(index);
      return { label: RULE_TITLES[rule], colour, mark: shape };
    }),
    spec: SPEC,
    data: {
      runs: runs.map(({ rule, k, successRate, scoredPerTask }) => {
        const { colour, shape } = seriesStyle(rules.indexOf(rule));
        return {
          rule,
          k,
          shape,
          colour: cssColour(colour),
          solved: successRate.value,
          scored: scoredPerTask.value,
        };
      }),
    },
  };
}
