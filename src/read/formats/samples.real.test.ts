import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Dataset } from "../../model/dataset.js";
import { describeReal, formatSample } from "../../testing/real-data.js";
import { readDataset } from "../dataset.js";
import { replyOf } from "./tokens.js";

const read = (name: string, options = {}) => readDataset(formatSample(name), options);
const groupOf = ({ groups }: Dataset, check: string) =>
  groups.find(({ key }) => key.check === check)!;

/** Each item's scores, in the order of its runs. NaN is a failure. */
function scoresOf(dataset: Dataset, check: string) {
  const { items, answers } = groupOf(dataset, check);
  const entries = Array.from(items.id, (id, at) => [
    dataset.itemName(id),
    [...answers.score.subarray(items.answerStart[at], items.answerStart[at + 1])],
  ]);
  return Object.fromEntries(entries);
}

const PROMPTFOO = "promptfoo/generated-0.126.0-results";
const CORRECT = { "item-1": [0.93], "item-2": [0.62], "item-3": [Number.NaN] };

describeReal("samples of tools' exports give their manifest's values", () => {
  test.each([".json", ".jsonl", "-human-rated.json"])("promptfoo results%s", async (ending) => {
    const dataset = await read(PROMPTFOO + ending, { map: "label=metadata.human_correct" });
    expect(scoresOf(dataset, "correct")).toEqual(CORRECT);
    expect(groupOf(dataset, "correct").key.version).toBe("jev-1.13.0");
    expect([...groupOf(dataset, "correct").items.passShare]).toEqual([1, 0, 0]);
    const clarity = groupOf(dataset, "clarity").answers;
    expect([...clarity.distribution!.subarray(0, 3)]).toEqual([0.1, 0.2, 0.7]);
    expect([...clarity.confidence!.subarray(0, 2)]).toEqual([0.4, 0.25]);
    const wordy = groupOf(dataset, "not_wordy").answers;
    expect([wordy.value[0], wordy.score[0]]).toEqual([0.93, 0.07]);
    const scores = dataset.groups.flatMap(({ answers }) => [...answers.score]);
    // Seven components a row, of which one is a set's total.
    expect(scores).toHaveLength(18);
    expect(scores.filter(Number.isNaN)).toHaveLength(4);
  });

  test("promptfoo's human rating is a label, from the same file or as --labels", async () => {
    const rated = `${PROMPTFOO}-human-rated.json`;
    for (const options of [{ map: "label=human" }, { labels: formatSample(rated) }]) {
      const dataset = await read(rated, { ...options, where: "check=correct" });
      expect(scoresOf(dataset, "correct")).toEqual(CORRECT);
      expect([...dataset.groups[0]!.items.passShare]).toEqual([Number.NaN, 1, Number.NaN]);
    }
  });

  test("promptfoo's CSV", async () => {
    expect(scoresOf(await read(`${PROMPTFOO}.csv`), "correct")).toEqual(CORRECT);
  });

  test.each(["epochs-deflate.eval", "epochs-zstd-chunked.eval"])("Inspect %s", async (name) => {
    const dataset = await read(`inspect/${name}`);
    expect(scoresOf(dataset, "match")).toEqual({ 1: [0, 1], 2: [1, 1] });
    expect(JSON.stringify(dataset.groups.map(({ key }) => key))).not.toContain("Llama");
  });

  test.each(["model-graded.eval", "model-graded.json"])("Inspect %s", async (name) => {
    const dataset = await read(`inspect/${name}`);
    expect(scoresOf(dataset, "model_graded_fact")).toEqual({ 1: [1] });
    expect(dataset.groups).toMatchObject([{ key: { grader: "openai/gpt-4o-mini" } }]);
  });

  test("DeepEval", async () => {
    const dataset = await read("deepeval/test_run_sample.json");
    expect(scoresOf(dataset, "Answer Relevancy")).toEqual({ sample_test_case: [0.92] });
    expect(scoresOf(dataset, "Faithfulness")).toEqual({ sample_test_case: [0.45] });
    expect(
      dataset.groups.map(({ key, scale, answers }) => [
        key.version,
        scale.kind,
        answers.costUsd![0],
      ]),
    ).toEqual([0.0042, 0.0061].map((cost) => ["gpt-5.4", "rating", cost]));
  });

  test("Label Studio's choices, as labels", async () => {
    const answers = [{ item: 1, check: "text", probabilities: { positive: 0.6, negative: 0.4 } }];
    const dataset = await readDataset(answers, {
      labels: formatSample("label-studio/choices.json"),
    });
    const { scale, labels } = dataset.groups[0]!;
    expect(scale.classes[labels.class[0]!]).toBe("positive");
    expect(dataset.raters).toEqual(["1"]);
  });

  test("a completion's tokens", () => {
    const path = formatSample("openai/chat-logprobs-json-output.json");
    const { positions } = replyOf(JSON.parse(readFileSync(path, "utf8")));
    expect(positions).toHaveLength(17);
    expect(positions[8]).toMatchObject({ token: "Friday", probability: expect.closeTo(0.9093, 4) });
  });

  test.each([
    ["label-studio/choices.json", /holds labels, but no grader's answers.*--labels/],
    ["label-studio/polygon-export.json", /unsupported type polygonlabels/],
    ["openai/chat-logprobs-json-output.json", /no top_logprobs/],
    ["openai/chat-logprobs-stream.sse", /no top_logprobs/],
    ["promptfoo/legacy-v1-output.json", /no grader scores \(4\)/],
  ])("%s says why it has no scores", async (name, message) => {
    await expect(read(name)).rejects.toThrow(message);
  });
});
