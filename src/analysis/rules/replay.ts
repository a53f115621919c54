import type { Graph } from "../../read/graph.js";

/** A lone root is where the search starts, and is not scored. Several roots are its first batch. */
export function startOf({ items, childStart, children }: Graph, task: number): number {
  const top = items.length + task;
  return childStart[top + 1]! - childStart[top]! === 1 ? children[childStart[top]!]! : top;
}

/**
 * One task's search, on recorded answers. It takes the steps that `search` takes, without waiting.
 *
 * @param onRound Is shown each round's kept candidates.
 */
export function replay(
  graph: Graph,
  task: number,
  keepTop: (batch: readonly number[]) => number[],
  budget: number,
  onRound?: (kept: readonly number[]) => void,
): { solved: boolean; scored: number } {
  const { childStart, children, success } = graph;
  let frontier = [startOf(graph, task)];
  let scored = 0;
  for (;;) {
    const batch: number[] = [];
    for (const node of frontier) {
      if (success[node] === true) return { solved: true, scored };
      for (
        let at = childStart[node]!;
        at < childStart[node + 1]! && scored + batch.length < budget;
        at++
      ) {
        batch.push(children[at]!);
      }
    }
    if (batch.length === 0) return { solved: false, scored };
    scored += batch.length;
    frontier = keepTop(batch);
    onRound?.(frontier);
  }
}
