import type { Figures, Fit, GroupRecalibration } from "../../analysis/recalibrate/types.js";
import type { Curve } from "../../model/curve.js";
import { reliabilityChart } from "../charts/reliability.js";
import type { Block, Table } from "../document.js";
import { count, plural, rangeOf, sentence, signed, threeDecimals, withRange } from "../format.js";
import { METHOD_NAMES, parametersOf, SUBJECT_NAMES } from "./words.js";

const REMAINS: Block = {
  type: "note",
  tone: "warning",
  text: "Even with the map, the probabilities are clearly off.",
};

export function figuresIn(figures: Fit["before"]): Figures | null {
  return "reason" in figures ? null : figures;
}

/** Whether ECE is shown to be over a point. */
export function showsError(figures: Fit["before"]): boolean {
  return (figuresIn(figures)?.ece.low ?? 0) > 0.01;
}

/** One group on the page: what was chosen, both curves, and the figures behind the choice. */
export function groupBlocks(group: GroupRecalibration & Fit, curve: Curve): Block[] {
  const [before, after] = [figuresIn(group.before), figuresIn(group.after)];
  const curves = [
    ...(before ? [{ name: after ? "Before" : "As stated", curve: before.curve }] : []),
    ...(after ? [{ name: "After, held out", curve: after.curve }] : []),
  ];
  const charts = curves.map((one) => reliabilityChart(one.name, [one]));
  if (curves.length > 1) charts.push(reliabilityChart("Both", curves));
  const { note } = group.sampling;
  return [
    { type: "paragraph", text: `${choiceInWords(group, curve)} ${gainInWords(group)}`.trim() },
    ...(showsError(group.after) ? [REMAINS] : []),
    ...(note === null ? [] : [{ type: "paragraph", muted: true, text: note } as const]),
    ...(charts.length > 0
      ? [{ type: "charts", charts } as const, figuresTable(before, after)]
      : []),
    ...(group.candidates.length === 0 ? [] : [candidates(group)]),
  ];
}

function choiceInWords({ method, forced, of, fitted, reserved }: Fit, curve: Curve): string {
  if (method === "none") {
    return forced
      ? "It is left alone, as --method asks."
      : `On ${plural(fitted, "labelled item")}, no map was clearly better than the grader's own probabilities.`;
  }
  const left =
    reserved === 0
      ? "No label is left to certify a band on the recalibrated scores; --reserve keeps some."
      : `The other ${count(reserved)} can certify a band on the recalibrated scores.`;
  return `${METHOD_NAMES[method]} (${parametersOf(curve)}), applied to ${SUBJECT_NAMES[of]}. It was ${forced ? "" : "chosen and "}fitted on ${plural(fitted, "labelled item")}. ${left}`;
}

function gainInWords({ method, after, gain }: Fit): string {
  if (method !== "none" && "reason" in after) return sentence(`there are ${after.reason}`);
  if (gain.value === null) return "";
  const change = withRange({ value: -gain.value, low: -gain.high, high: -gain.low }, (x) =>
    signed(x, 3),
  );
  const verdict =
    gain.low > 0
      ? "a clear gain"
      : gain.high < 0
        ? "a clear loss"
        : "a range that more labels would narrow";
  return `On held-out items log loss changes by ${change}, ${verdict}.`;
}

function figuresTable(before: Figures | null, after: Figures | null): Table {
  const sides = [
    { label: after ? "Before" : "As stated", figures: before },
    { label: "After, held out", figures: after },
  ].filter(({ figures }) => figures !== null);
  const row = (label: string, detail: string, name: "ece" | "brier" | "logLoss") => [
    { text: label, detail },
    ...sides.map(({ figures }) => {
      const floor = name === "ece" ? `; ${threeDecimals(figures!.ece.floor)} if calibrated` : "";
      const estimate = figures![name];
      return {
        text: threeDecimals(estimate.value),
        detail: rangeOf(estimate, threeDecimals) + floor,
      };
    }),
  ];
  return {
    type: "table",
    columns: [
      { label: "Lower is better" },
      ...sides.map(({ label }) => ({ label, numeric: true })),
    ],
    rows: [
      row("ECE", "the mean gap between stated and observed", "ece"),
      row("Brier score", "the mean squared error", "brier"),
      row("Log loss", "weighs sure mistakes most", "logLoss"),
    ],
  };
}

function candidates({ candidates: tried, method }: Fit): Block {
  const rows = tried.map((one) => {
    const name = METHOD_NAMES[one.method];
    return [
      one.method === method ? { strong: `${name} (used)` } : name,
      threeDecimals(one.logLoss),
    ];
  });
  return {
    type: "details",
    title: "The methods tried",
    blocks: [
      {
        type: "table",
        columns: [{ label: "Method" }, { label: "Cross-validated log loss", numeric: true }],
        rows,
      },
      {
        type: "paragraph",
        muted: true,
        text: "The simplest method stands unless another is clearly better.",
      },
    ],
  };
}
