import { InputError, quote, quoteList } from "../model/errors.js";
import type { Reading } from "../model/reading.js";
import { orderByKey } from "../stats/order.js";
import { hashText, mix } from "../stats/random.js";
import type { Batch } from "./batch.js";
import { isNothing } from "./fields/words.js";
import { type GraphRow, readGraphRows } from "./graph-rows.js";

/** A Map holds at most 2²⁴ keys. */
const MOST_CANDIDATES = 10_000_000;

/**
 * Each task's candidates, as a tree. Nodes are numbered from 0; after them comes one more node for
 * each task, whose children are that task's roots.
 */
export interface Graph {
  tasks: string[];
  /** By node. */
  items: string[];
  distributions: (number[] | null)[];
  success: boolean[];
  /** Node `i` has the `children` from `childStart[i]` up to `childStart[i + 1]`. */
  childStart: Uint32Array;
  /** Siblings are in an order drawn from their names, so neither row order nor spelling favours one. */
  children: Uint32Array;
  reading: Reading;
}

class Nodes {
  readonly tasks = new Map<string, { id: number; levels: number }>();
  readonly ids = new Map<string, number>();
  readonly taskOf: number[] = [];
  readonly items: string[] = [];
  readonly parents: string[] = [];
  readonly distributions: Graph["distributions"] = [];
  readonly success: boolean[] = [];

  add({ task: name, item, parent, distribution, success, place }: GraphRow): void {
    if (item === "")
      throw new InputError("This row has no item.", "Give every candidate an id.", place());
    if (this.items.length === MOST_CANDIDATES) {
      throw new InputError(
        `There are over ${MOST_CANDIDATES} candidates.`,
        "Take some of the tasks.",
        place(),
      );
    }
    if (!this.tasks.has(name)) this.tasks.set(name, { id: this.tasks.size, levels: 0 });
    const task = this.tasks.get(name)!;
    if (this.ids.set(`${task.id} ${item}`, this.items.length).size === this.items.length) {
      const remedy =
        "Give each row an id of its own; a state reached by two paths is two candidates.";
      throw new InputError(`${named(item, name)} is a duplicate.`, remedy, place());
    }
    if (distribution && (task.levels ||= distribution.length) !== distribution.length) {
      const problem = `${named(item, name)} has ${distribution.length} levels, and others have ${task.levels}.`;
      throw new InputError(problem, "Score all of a task's candidates on one scale.", place());
    }
    this.taskOf.push(task.id);
    this.items.push(item);
    this.parents.push(parent);
    this.distributions.push(distribution);
    this.success.push(success);
  }
}

function named(item: string, task: string): string {
  return `Item ${quote(item)}${task === "" ? "" : ` of task ${quote(task)}`}`;
}

/** Reads candidate graphs, and refuses duplicates, orphans and cycles. */
export async function readGraph(
  batches: AsyncIterable<Batch>,
  options: object,
  seed: number,
): Promise<Graph> {
  const nodes = new Nodes();
  const reading = await readGraphRows(batches, options, (row) => nodes.add(row));
  const { items, taskOf, distributions, success } = nodes;
  if (items.length === 0)
    throw new InputError("No row is left.", "Check the values given to --where.");
  const tasks = [...nodes.tasks.keys()];
  const source = reading.sources.length === 1 ? reading.sources[0]!.source : undefined;
  const parentOf = Uint32Array.from(nodes.parents, (parent, node) => {
    const task = taskOf[node]!;
    const found = parent === "" ? undefined : nodes.ids.get(`${task} ${parent}`);
    if (found !== undefined || parent === "" || isNothing(parent.toLowerCase()))
      return found ?? items.length + task;
    const problem = `${named(items[node]!, tasks[task]!)} is an orphan: its parent ${quote(parent)} is not in that task.`;
    throw new InputError(
      problem,
      "Add the parent's row, or leave parent empty for a start.",
      source,
    );
  });
  const cycle = findCycle(parentOf);
  if (cycle !== null) {
    const problem = `${named(items[cycle[0]!]!, tasks[taskOf[cycle[0]!]!]!)} is in a cycle of parents: ${quoteList(cycle.map((node) => items[node]))}.`;
    throw new InputError(problem, "Every chain of parents must end at a row without one.", source);
  }

  const salts = tasks.map((task) => mix(hashText(task), seed));
  const lots = Uint32Array.from(items, (item, node) => mix(hashText(item), salts[taskOf[node]!]!));
  const childStart = new Uint32Array(items.length + tasks.length + 1);
  for (const parent of parentOf) childStart[parent + 1]!++;
  for (let node = 1; node < childStart.length; node++) childStart[node]! += childStart[node - 1]!;
  const children = orderByKey(parentOf, inOrderOfLots(lots, items));
  return { tasks, items, distributions, success, childStart, children, reading };
}

/** Equal lots go by name. */
function inOrderOfLots(lots: Uint32Array, items: readonly string[]): Uint32Array {
  const order = orderByKey(lots);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && lots[order[to]!] === lots[order[from]!]) to++;
    if (to - from > 1) order.subarray(from, to).sort((a, b) => (items[a]! < items[b]! ? -1 : 1));
  }
  return order;
}

/** Walks up from each node in turn. Meeting a node from the same walk closes a cycle. */
function findCycle(parentOf: Uint32Array): number[] | null {
  const walkOf = new Uint32Array(parentOf.length);
  for (let start = 0; start < parentOf.length; start++) {
    let node = start;
    for (; node < parentOf.length && walkOf[node] === 0; node = parentOf[node]!)
      walkOf[node] = start + 1;
    if (walkOf[node] !== start + 1) continue;
    const cycle = [node];
    for (let next = parentOf[node]!; next !== node; next = parentOf[next]!) cycle.push(next);
    return cycle;
  }
  return null;
}
