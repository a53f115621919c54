import type { Dataset, Group } from "../../model/dataset.js";
import { InputError, quoteList } from "../../model/errors.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type RulesOptions, rulesOptions } from "../../model/options/rules.js";
import { reportProgress } from "../../model/progress.js";
import { peek } from "../../read/batch.js";
import { readDataset } from "../../read/dataset.js";
import { readGraph } from "../../read/graph.js";
import { isGraph } from "../../read/graph-rows.js";
import { type Input, sourcesOf } from "../../read/input.js";
import { openInput } from "../../read/open.js";
import { rankGroup } from "./ranking.js";
import { studySearch } from "./search-study.js";
import type { RulesResult } from "./types.js";

/**
 * Compares the rules that reduce a distribution over levels to one number: by how they rank
 * ordinal answers or, if the rows have a `parent`, in a top-K search of that graph.
 *
 * @example
 * const result = await rules("navigation.jsonl", { k: [1, 2], budget: 30 });
 */
export async function rules(input: Input, options: RulesOptions = {}): Promise<RulesResult> {
  const settings = resolveOptions(rulesOptions, options);
  const [first, ...others] = sourcesOf(input);
  const { batch, opened } = await peek(openInput(first!, options, "answers"));
  if (!isGraph(batch, options))
    return rankAnswers(await readDataset(input, options, { opened }), options);

  async function* batches() {
    yield* opened;
    if (others.length > 0) yield* openInput(others as string[], options, "answers");
  }
  const graph = await readGraph(batches(), options, settings.seed);
  return { ...studySearch(graph, settings), reading: graph.reading, warnings: [] };
}

function rankAnswers(dataset: Dataset, options: RulesOptions): RulesResult {
  const isOrdinal = ({ scale }: Group) => scale.kind === "ordinal";
  const ordinal = dataset.groups.filter(isOrdinal);
  const others = quoteList([
    ...new Set(dataset.groups.filter((group) => !isOrdinal(group)).map(({ key }) => key.check)),
  ]);
  if (ordinal.length === 0) {
    throw new InputError(
      `Scoring rules need a probability for each of several ordered levels, and the answers to ${others} have none.`,
      "Give the levels' order with --levels A,B,C. A candidate graph needs task, item, parent, probabilities and success.",
    );
  }
  const groups = ordinal.map((group, done) => {
    reportProgress("Ranking groups", done, ordinal.length);
    return rankGroup(dataset, group, resolveOptions(rulesOptions, options, group.key.check));
  });
  const message = `Only distributions over ordered levels are compared, which leaves out ${others}.`;
  const warnings = [
    ...dataset.warnings,
    ...(others === "" ? [] : [{ code: "not-ordinal", message }]),
  ];
  return { input: "answers", groups, reading: dataset.reading, warnings };
}
