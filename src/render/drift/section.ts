import type { CheckDrift, GraderDrift, PolicyStanding } from "../../analysis/drift/types.js";
import { bandInWords, lineInWords, obstaclesInWords } from "../band/words.js";
import { type Block, type Cell, type Text, withCode } from "../document.js";
import { capitalise, count, NO_VALUE, percent, withRange } from "../format.js";
import { versionTables, windowTable } from "./changes.js";
import { trendCharts } from "./chart.js";
import { CAUSES, changeInWords, inTellingOrder, LINE_BADGES, whenInWords } from "./words.js";

const MOST_TOLD = 4;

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
