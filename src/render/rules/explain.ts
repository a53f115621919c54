import type { Explanation } from "../../analysis/rules/explain.js";
import { mode } from "../../model/distribution.js";
import { measuresOf } from "../../model/rules.js";
import type { Block, Document } from "../document.js";
import { percent } from "../format.js";
import { distributionText, EXAMPLES, figure, QUESTIONS, RULE_TITLES } from "./words.js";

export function explanationDocument(explanation: Explanation): Document {
  const { probabilities, expected, progress } = explanation;
  return {
    title: `Calibrant: ${distributionText(probabilities)}`,
    answer: `Of levels 0 to ${probabilities.length - 1}, the likeliest is ${mode(probabilities)} (${percent(progress)}), and the expected level is ${figure(expected)}.`,
    nextStep: [
      "To see which ranks your own answers best, run ",
      { code: "calibrant rules FILE" },
      ".",
    ],
    blocks: [
      {
        type: "table",
        columns: [
          { label: "Rule" },
          { label: "Value", numeric: true },
          { label: "What it answers" },
        ],
        rows: QUESTIONS.map(([measure, question]) => [
          RULE_TITLES[measure],
          figure(explanation[measure]),
          question,
        ]),
      },
    ],
  };
}

/** The rules on three examples. The page's script adds sliders, and a column for what they set. */
export function rulesSection(): Block {
  const examples = EXAMPLES.map(({ probabilities }) => measuresOf(probabilities));
  const given = EXAMPLES.map(
    ({ name, probabilities }) => `${name} is ${distributionText(probabilities)}`,
  );
  return {
    type: "section",
    only: "page",
    id: "the-rules",
    title: "What each rule measures",
    blocks: [
      {
        type: "paragraph",
        text: `Take three answers over levels 0, 1 and 2: ${given.join("; ")}. KG-RAG ranks by progress and then proximity, so it prefers C, which is sure of failure, to A. The expected level prefers A.`,
      },
      {
        type: "table",
        grid: true,
        columns: [
          { label: "Rule" },
          ...EXAMPLES.map(({ name }) => ({ label: name, numeric: true })),
        ],
        rows: QUESTIONS.map(([measure]) => [
          RULE_TITLES[measure],
          ...examples.map((one) => figure(one[measure])),
        ]),
      },
      {
        type: "list",
        items: QUESTIONS.map(([measure, question]) => [
          { strong: `${RULE_TITLES[measure]}.` },
          ` ${question}`,
        ]),
      },
    ],
  };
}
