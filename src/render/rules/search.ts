import type { SearchExample, SearchRun, SearchStudy } from "../../analysis/rules/types.js";
import { BASELINE } from "../../model/rules.js";
import { estimateCell } from "../cells.js";
import { intervalChart } from "../charts/intervals.js";
import {
  type Block,
  type Cell,
  type Document,
  type Table,
  type Tone,
  withCode,
} from "../document.js";
import { count, listOf, percent, plural, points, shorten, signed, withRange } from "../format.js";
import { costChart } from "./cost-chart.js";
import { differenceCell, marked, toneOf } from "./difference.js";
import { RULE_TITLES, ruleName } from "./words.js";

export function searchParts(study: SearchStudy): Pick<Document, "answer" | "nextStep" | "blocks"> {
  const widths = [...new Set(study.runs.map(({ k }) => k))];
  const byWidth = widths.map((k) => study.runs.filter((run) => run.k === k));
  const paired: Block[] = byWidth.map((runs) => ({
    type: "details",
    title: `K = ${runs[0]!.k}`,
    blocks: [pairedTable(runs)],
  }));
  return {
    ...verdictOf(study, byWidth[0]!),
    blocks: [
      overview(study, widths),
      { type: "paragraph", muted: true, text: withCode(setting(study)) },
      { type: "charts", charts: [costChart(study.runs), differenceChart(byWidth[0]!)] },
      {
        type: "section",
        only: "page",
        title: "Against the expected level, task by task",
        blocks: paired,
      },
      {
        type: "section",
        only: "page",
        title: `What the rules keep at K = ${widths[0]}`,
        blocks: study.examples.map(example),
      },
    ],
  };
}

function verdictOf(
  { tasks, solvable }: SearchStudy,
  runs: SearchRun[],
): Pick<Document, "answer" | "nextStep"> {
  if (solvable === 0) {
    return {
      answer: "No task can be solved: no row's success is true.",
      nextStep: "Record each final check's result in success.",
    };
  }
  const { k, solved } = runs.find(({ rule }) => rule === BASELINE)!;
  const withTone = (tone: Tone) =>
    runs.filter(({ difference }) => toneOf(difference?.successRate) === tone);
  const clause = (tone: Tone, word: string) => {
    const names = withTone(tone).map(({ rule }) => ruleName(rule));
    return `${names.length === 0 ? "no rule" : listOf(names)} ${names.length > 1 ? "solve" : "solves"} clearly ${word}`;
  };
  // Widening buys its gain with more candidates, so it is no like-for-like winner.
  const [best] = withTone("good")
    .filter(({ rule }) => rule !== "widening")
    .sort((a, b) => b.solved - a.solved);
  const undecided = withTone("good").length + withTone("bad").length === 0;
  return {
    answer: `At K = ${k} the expected level solves ${count(solved)} of ${plural(tasks, "task")}; ${clause("good", "more")}, and ${clause("bad", "fewer")}.`,
    nextStep: undecided
      ? "These tasks do not tell the rules apart. Record more of them."
      : `Rank by ${ruleName(best?.rule ?? BASELINE)}, and take the K whose cost you can afford.`,
  };
}

function setting({
  tasks,
  solvable,
  candidates,
  failures,
  budget,
  widenBelow,
}: SearchStudy): string {
  return [
    "Each cell gives the tasks solved and the candidates scored per task. Better and worse mark a clear difference from the expected level at that K.",
    `${count(solvable)} of ${plural(tasks, "task")} can be solved, among ${plural(candidates, "candidate")}.`,
    ...(failures > 0 ? [`${count(failures)} had no answer, and rank last.`] : []),
    budget === null
      ? "Only K limits the search; `--budget N` caps it."
      : `The budget is ${plural(budget, "candidate")} per task.`,
    `Widening ranks by the expected level, and keeps twice K when its best candidate's confidence is under ${widenBelow}.`,
  ].join(" ");
}

function overview({ runs }: SearchStudy, widths: number[]): Table {
  const cellOf = ({ successRate, scoredPerTask, difference }: SearchRun): Cell => {
    const [text, tone] = [percent(successRate.value), toneOf(difference?.successRate)];
    return { text: marked(text, tone), detail: `${count(scoredPerTask.value)} scored` };
  };
  return {
    type: "table",
    columns: [{ label: "Rule" }, ...widths.map((k) => ({ label: `K = ${k}`, numeric: true }))],
    rows: [...new Set(runs.map(({ rule }) => rule))].map((rule) => [
      RULE_TITLES[rule],
      ...runs.filter((run) => run.rule === rule).map(cellOf),
    ]),
  };
}

function differenceChart(runs: SearchRun[]) {
  return intervalChart({
    title: `Against the expected level at K = ${runs[0]!.k}`,
    howToRead:
      "The share of tasks solved minus that of the expected level, on the same tasks, with 95% intervals.",
    rows: runs.flatMap(({ rule, difference }) =>
      difference
        ? [
            {
              label: RULE_TITLES[rule],
              estimate: difference.successRate,
              tone: toneOf(difference.successRate),
            },
          ]
        : [],
    ),
    axisTitle: "Difference in tasks solved",
    axisFormat: "+%",
    format: points,
    references: [{ value: 0, label: "No difference" }],
  });
}

function pairedTable(runs: SearchRun[]): Table {
  const numbers = ["Solved", "Difference in points", "Scored per task", "Difference in cost"];
  const oneDecimal = (value: number) => signed(value, 1);
  return {
    type: "table",
    grid: true,
    columns: [{ label: "Rule" }, ...numbers.map((label) => ({ label, numeric: true }))],
    rows: runs.map(({ rule, solved, successRate, scoredPerTask, difference }) => [
      RULE_TITLES[rule],
      { text: count(solved), detail: withRange(successRate, percent) },
      differenceCell(difference?.successRate),
      estimateCell(scoredPerTask, count),
      estimateCell(difference?.scoredPerTask, oneDecimal),
    ]),
  };
}

function example({ task, paths }: SearchExample): Block {
  const rows = paths.map(({ rule, solved, kept }): Cell[] => [
    RULE_TITLES[rule],
    kept.map((items) => listOf(items.map((item) => shorten(item)))).join(" → "),
    solved ? { badge: "Solved", tone: "good" } : "Not solved",
  ]);
  const columns = [{ label: "Rule" }, { label: "Kept, round by round" }, { label: "Final check" }];
  return {
    type: "details",
    title: shorten(task) || "The task",
    blocks: [{ type: "table", columns, rows }],
  };
}
