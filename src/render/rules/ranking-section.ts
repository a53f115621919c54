import type { Candidate, GroupRanking } from "../../analysis/rules/types.js";
import { RULE_NAMES } from "../../model/rules.js";
import { estimateCell } from "../cells.js";
import { intervalChart } from "../charts/intervals.js";
import type { Block, Cell, Table } from "../document.js";
import { listOf, NO_VALUE, percent, sentence, shorten } from "../format.js";
import { differenceCell, toneOf } from "./difference.js";
import { distributionText, figure, RULE_TITLES } from "./words.js";

function concordanceTable({ rules }: GroupRanking): Table {
  const numbers = [
    "Pairs in the right order",
    "Points against expected level",
    "Failure over success",
  ];
  return {
    type: "table",
    columns: [{ label: "Rule" }, ...numbers.map((label) => ({ label, numeric: true }))],
    rows: rules.map(({ rule, concordance, difference, reversed }) => [
      RULE_TITLES[rule],
      estimateCell(concordance, percent),
      differenceCell(difference),
      reversed === null ? NO_VALUE : percent(reversed),
    ]),
  };
}

export function rankingBlocks(group: GroupRanking): Block[] {
  const { concordance } = group.rules[0]!;
  const notes = [
    ...(concordance.value === null
      ? [sentence(`the rules cannot be held against labels: ${concordance.reason}`)]
      : []),
    ...(group.sampling.note === null ? [] : [group.sampling.note]),
    `Failure over success: how often the rule prefers an item whose likeliest level fails to one whose likeliest level passes (${listOf(
      group.passing.map((level) => shorten(level)),
      6,
      "or",
    )}).`,
  ];
  return [
    concordanceTable(group),
    { type: "paragraph", muted: true, text: notes.join(" ") },
    ...(concordance.value === null ? [] : [chartBlock(group)]),
    ...(group.disagreements.length === 0 ? [] : [disagreements(group)]),
    ...(group.reversals.length === 0 ? [] : [reversals(group)]),
  ];
}

function chartBlock({ rules }: GroupRanking): Block {
  const rows = rules.flatMap(({ rule, concordance, difference }) =>
    concordance.value === null
      ? []
      : [{ label: RULE_TITLES[rule], estimate: concordance, tone: toneOf(difference) }],
  );
  const chart = intervalChart({
    title: "How well each rule ranks",
    howToRead:
      "Of the pairs of items with different labelled levels, the share that the rule puts in the right order, with 95% intervals. Ties count a half.",
    rows,
    axisTitle: "Pairs in the right order",
    axisFormat: "%",
    format: percent,
    references: [{ value: 0.5, label: "Chance", dashed: true }],
  });
  return { type: "charts", charts: [chart] };
}

function disagreements(group: GroupRanking): Block {
  const shareOf = (a: string, b: string) =>
    group.disagreements.find(
      ({ rules }) => a !== b && rules.every((rule) => rule === a || rule === b),
    )?.share;
  const table: Table = {
    type: "table",
    grid: true,
    columns: [
      { label: "Rule" },
      ...RULE_NAMES.map((rule) => ({ label: RULE_TITLES[rule], numeric: true })),
    ],
    rows: RULE_NAMES.map((a) => [
      RULE_TITLES[a],
      ...RULE_NAMES.map((b) => (a === b ? NO_VALUE : percent(shareOf(a, b)!))),
    ]),
  };
  const text = "Offered two items at random, how often two rules prefer opposite ones.";
  return {
    type: "details",
    title: "How often two rules pick differently",
    blocks: [{ type: "paragraph", muted: true, text }, table],
  };
}

function reversals(group: GroupRanking): Block {
  const cellOf = ({ item, probabilities, expected, label }: Candidate): Cell => ({
    text: shorten(distributionText(probabilities)),
    detail: `${shorten(item ?? "(unnamed)")}: expected level ${figure(expected, 2)}, ${label === null ? "unlabelled" : `labelled ${shorten(label)}`}`,
  });
  const table: Table = {
    type: "table",
    columns: [{ label: "KG-RAG prefers this likely failure" }, { label: "to this likely success" }],
    rows: group.reversals.map(({ failure, success }) => [cellOf(failure), cellOf(success)]),
  };
  return {
    type: "details",
    title: "Where being sure of failure outranks likely success",
    blocks: [table],
  };
}
