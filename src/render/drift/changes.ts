import type { Change, GraderDrift, Period } from "../../analysis/drift/types.js";
import { estimateCell } from "../cells.js";
import type { Block, Cell } from "../document.js";
import { capitalise, percent, plural, shorten, signed, threeDecimals, valueOf } from "../format.js";
import { pairedItems } from "../paired-items.js";
import { formatsOf, inTellingOrder, MEASURE_NAMES, whenInWords } from "./words.js";

const MOST_VERSIONS = 6;

const BASES: Record<Change["on"], string> = {
  same: "same",
  fresh: "fresh",
  policy: "against the policy,",
};
const OUTCOMES: Record<Change["outcome"], string> = {
  worse: "Worse",
  better: "Better",
  moved: "Moved",
  none: "",
};

function changeRow(
  { measure, on, items, before, after, difference, outcome, alarm }: Change,
  when = "",
): Cell[] {
  const { figure, change } = formatsOf(measure);
  const name = capitalise(MEASURE_NAMES[measure].replace(/^the /, ""));
  const tone = alarm ? "bad" : outcome === "better" ? "good" : "neutral";
  const basis =
    on === "policy" ? `${BASES[on]} ${plural(items, "item")}` : plural(items, `${BASES[on]} item`);
  return [
    {
      text: outcome === "none" ? name : [`${name} `, { badge: OUTCOMES[outcome], tone }],
      detail: basis + when,
    },
    figure(before),
    figure(after),
    estimateCell(difference, change),
  ];
}

function changeTable(title: string, rows: Cell[][]): Block[] {
  if (rows.length === 0) return [];
  const figures = ["Before", "After", "Change (95%)"].map((label) => ({ label, numeric: true }));
  return [
    {
      type: "details",
      title,
      blocks: [{ type: "table", grid: true, columns: [{ label: "Figure" }, ...figures], rows }],
    },
  ];
}

export function windowTable(result: GraderDrift): Block[] {
  const rows = inTellingOrder(result.changes).map((change) =>
    changeRow(change, `, ${whenInWords(result, change, true)}`),
  );
  return changeTable("Every change", rows);
}

/** For the versions that changed and the latest, the newest first. */
export function versionTables({ periods, changes }: GraderDrift): Block[] {
  const changed = changes.filter(({ outcome }) => outcome !== "none").map(({ from }) => from);
  const shown = [...new Set([periods.length - 1, ...changed.sort((a, b) => b - a)])].slice(
    0,
    MOST_VERSIONS,
  );
  return shown.flatMap((at) => {
    const period = periods[at];
    if (period === undefined) return [];
    const names = [shorten(periods[0]!.name), shorten(period.name)] as const;
    const own = inTellingOrder(changes.filter(({ from }) => from === at));
    const rows = [...own.map((change) => changeRow(change)), ...forecastRows(period)];
    const { flips } = period;
    const noise =
      typeof flips?.rerun !== "number"
        ? ""
        : ` Repeats of one version differ on ${percent(flips.rerun)}.`;
    return [
      ...changeTable(
        at === 0 ? "Every figure" : `Every figure, ${names[1]} against ${names[0]}`,
        rows,
      ),
      ...(flips
        ? pairedItems(
            `Decisions that flipped in ${names[1]}`,
            flips,
            names,
            `That is ${percent(flips.total / flips.among)} of ${plural(flips.among, "item")}.${noise}`,
          )
        : []),
    ];
  });
}

function forecastRows({ ece, auroc }: Period): Cell[][] {
  return (
    [
      ["ECE", "calibration", ece],
      ["AUROC", "ranking", auroc],
    ] as const
  ).flatMap(([text, detail, figure]) => {
    if (!figure || figure.difference.value === null) return [];
    const { baseline, candidate, difference } = figure;
    return [
      [
        { text, detail },
        valueOf(baseline, threeDecimals),
        valueOf(candidate, threeDecimals),
        estimateCell(difference, (value) => signed(value, 3)),
      ],
    ];
  });
}
