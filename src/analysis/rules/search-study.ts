import { reportProgress } from "../../model/progress.js";
import { BASELINE, measureKeys, RULE_NAMES } from "../../model/rules.js";
import type { Graph } from "../../read/graph.js";
import { wilson } from "../../stats/binomial.js";
import type { Interval } from "../../stats/estimate.js";
import { MeanSums } from "../../stats/mean.js";
import { frontierChooser } from "./frontier.js";
import { replay, startOf } from "./replay.js";
import type { SearchExample, SearchPolicy, SearchRun, SearchStudy } from "./types.js";

const POLICIES: SearchPolicy[] = [...RULE_NAMES, "widening"];
const MOST_EXAMPLES = 3;
const MOST_ROUNDS_SHOWN = 12;

interface Settings {
  k: number[];
  budget: number | undefined;
  widenBelow: number;
}

/** By task. */
interface Outcomes {
  solved: Float64Array;
  scored: Float64Array;
}

/** Every policy at every K, on the same answers, graph and budget. */
export function studySearch(
  graph: Graph,
  { k: widths, budget, widenBelow }: Settings,
): SearchStudy {
  const { tasks, distributions } = graph;
  const keys = measureKeys(distributions.length, (node) => distributions[node] ?? null);
  const searcher = (policy: SearchPolicy, k: number) => {
    const keepTop = frontierChooser(
      policy === "widening" ? { rule: BASELINE, k, widenBelow } : { rule: policy, k },
      keys,
    );
    return (task: number, onRound?: (kept: readonly number[]) => void) =>
      replay(graph, task, keepTop, budget ?? Infinity, onRound);
  };
  const differs = new Uint8Array(tasks.length);
  const runs = widths.flatMap((k, done) => {
    reportProgress("Searching", done, widths.length);
    const outcomes = POLICIES.map((policy) => outcomesOf(tasks.length, searcher(policy, k)));
    const baseline = outcomes[POLICIES.indexOf(BASELINE)]!;
    for (const { solved } of done === 0 ? outcomes : []) {
      for (const [task, one] of solved.entries())
        if (one !== baseline.solved[task]) differs[task] = 1;
    }
    return POLICIES.map(
      (rule, at): SearchRun => ({ rule, k, ...summarise(outcomes[at]!, baseline) }),
    );
  });

  const examples = firstTasks(tasks, differs).map(
    (task): SearchExample => ({
      task: tasks[task]!,
      paths: POLICIES.map((rule) => {
        const kept: string[][] = [];
        const { solved } = searcher(rule, widths[0]!)(task, (nodes) => {
          if (kept.length < MOST_ROUNDS_SHOWN) kept.push(nodes.map((node) => graph.items[node]!));
        });
        return { rule, solved, kept };
      }),
    }),
  );
  return {
    input: "graph",
    ...graphCounts(graph),
    budget: budget ?? null,
    widenBelow,
    runs,
    examples,
  };
}

function outcomesOf(
  tasks: number,
  run: (task: number) => { solved: boolean; scored: number },
): Outcomes {
  const outcomes = { solved: new Float64Array(tasks), scored: new Float64Array(tasks) };
  for (let task = 0; task < tasks; task++) {
    const { solved, scored } = run(task);
    outcomes.solved[task] = Number(solved);
    outcomes.scored[task] = scored;
  }
  return outcomes;
}

function summarise(own: Outcomes, baseline: Outcomes): Omit<SearchRun, "rule" | "k"> {
  const tasks = own.solved.length;
  const total = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0);
  const widest = (values: Float64Array) =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const minusBaseline = (key: keyof Outcomes) =>
    own[key].map((value, task) => value - baseline[key][task]!);
  const extraCost = minusBaseline("scored");
  return {
    solved: total(own.solved),
    scored: total(own.scored),
    successRate: wilson(total(own.solved) / tasks, tasks),
    scoredPerTask: meanOf(own.scored, 0, widest(own.scored)),
    difference:
      own === baseline
        ? null
        : {
            successRate: meanOf(minusBaseline("solved"), -1, 1),
            scoredPerTask: meanOf(extraCost, -widest(extraCost), widest(extraCost)),
          },
  };
}

/** For paired differences of −1, 0 and 1 this is the interval of Bonett and Price (2012). */
function meanOf(values: Float64Array, min: number, max: number): Interval {
  const sums = new MeanSums();
  for (const value of values) sums.add(1, 1, value, 1);
  return sums.meanInterval(min, max);
}

function firstTasks(names: readonly string[], differs: Uint8Array): number[] {
  const earlierFirst = (a: number, b: number) =>
    differs[b]! - differs[a]! || (names[a]! < names[b]! ? -1 : 1);
  return [...names.keys()].sort(earlierFirst).slice(0, MOST_EXAMPLES);
}

function graphCounts(graph: Graph) {
  const { tasks, childStart, children, success, distributions } = graph;
  const counts = { tasks: tasks.length, solvable: 0, candidates: 0, failures: 0 };
  for (let task = 0; task < tasks.length; task++) {
    const nodes = [startOf(graph, task)];
    for (const node of nodes) {
      for (let at = childStart[node]!; at < childStart[node + 1]!; at++) {
        nodes.push(children[at]!);
        if (distributions[children[at]!] === null) counts.failures++;
      }
    }
    counts.candidates += nodes.length - 1;
    if (nodes.some((node) => success[node])) counts.solvable++;
  }
  return counts;
}
