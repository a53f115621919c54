import type {
  Change,
  CheckDrift,
  GraderDrift,
  Period,
  PolicyStanding,
} from "../../analysis/drift/types.js";
import { bandInWords, lineInWords, obstaclesInWords } from "../band/words.js";
import { estimateCell, pairedItems } from "../compare/parts.js";
import { type Block, type Cell, type Text, withCode } from "../document.js";
import {
  capitalise,
  count,
  NO_VALUE,
  percent,
  plural,
  shorten,
  signed,
  valueOf,
  withRange,
} from "../format.js";
import { threeDecimals } from "../report/key-figures.js";
import { trendCharts } from "./chart.js";
import {
  CAUSES,
  changeInWords,
  formatsOf,
  inTellingOrder,
  LINE_BADGES,
  MEASURE_NAMES,
  whenInWords,
} from "./words.js";

const MOST_TOLD = 4;
const MOST_VERSIONS = 6;

/** What changed, as sentences. */
function storyOf(result: GraderDrift, overTime: boolean): string[] {
  const shown = inTellingOrder(result.changes).filter(({ outcome }) => outcome !== "none");
  return shown.slice(0, MOST_TOLD).map((change) => {
    const items = change.on === "same" ? ", on the same items" : "";
    return `${capitalise(changeInWords(change, overTime))} ${whenInWords(result, change, overTime)}${items}.`;
  });
}

export function findingText({ code, message }: CheckDrift["findings"][number]): Text {
  return code === "labels-unusable" ? withCode(message) : message;
}

export function resultBlocks(result: GraderDrift | CheckDrift, overTime: boolean): Block[] {
  const check = "check" in result ? result : null;
  const story = storyOf(result, overTime);
  const charts = trendCharts(result, overTime, result.status === "steady" ? 2 : 3);
  return [
    ...(check?.findings ?? [])
      .filter(({ alarm }) => alarm)
      .map((finding): Block => {
        return { type: "note", tone: "bad", text: findingText(finding) };
      }),
    ...(story.length > 0 ? [{ type: "list", items: story } as Block] : []),
    ...(result.cause ? [{ type: "paragraph", text: CAUSES[result.cause].full } as Block] : []),
    ...(charts.length > 0 ? [{ type: "charts", charts } as Block] : []),
    ...(check?.policy ? policyBlocks(check.policy) : []),
    ...(overTime ? windowTable(result) : versionTables(result)),
  ];
}

function policyBlocks({ lines, badShare, band }: PolicyStanding): Block[] {
  const rows = lines.map((line): Cell[] => [
    capitalise(lineInWords(line.side, line.line)),
    LINE_BADGES[line.verdict],
    line.errorRate === null
      ? "no labels"
      : `${percent(line.errorRate)} (${count(line.errors)} of ${count(line.items)})`,
    line.high === null ? NO_VALUE : percent(line.high),
    percent(line.target),
  ]);
  const columns = [
    { label: "The policy's line" },
    { label: "Its promise" },
    { label: "Wrong", numeric: true },
    { label: "At most", numeric: true },
    { label: "Allowed", numeric: true },
  ];
  const blocks: Block[] = rows.length > 0 ? [{ type: "table", columns, rows }] : [];
  if (band) {
    const obstacles = obstaclesInWords(band);
    const text = ` ${bandInWords(band)}. ${obstacles && `The ${obstacles}.`}`;
    blocks.push({
      type: "paragraph",
      text: [{ strong: "The band that these labels certify:" }, text.trimEnd()],
    });
  }
  if (badShare.policy && badShare.now) {
    const text = `The policy was drawn for traffic with ${percent(badShare.policy.value)} bad items. These labels have ${withRange(badShare.now, percent)}.`;
    blocks.push({ type: "paragraph", muted: true, text });
  }
  return blocks;
}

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

function windowTable(result: GraderDrift): Block[] {
  const rows = inTellingOrder(result.changes).map((change) =>
    changeRow(change, `, ${whenInWords(result, change, true)}`),
  );
  return changeTable("Every change", rows);
}

/** For the versions that changed and the latest, the newest first. */
function versionTables({ periods, changes }: GraderDrift): Block[] {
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
