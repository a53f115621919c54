import { completion } from "../grader-server.js";

const noul = { type: "noul", noul: 0.8 };
const level = { type: "score", score: 0.7, probabilities: { 0: 0.3, 1: 0.7 }, legend: ["a", "b"] };
const choice = { type: "choice", choice: "a", probabilities: { a: 0.6, b: 0.4 }, confidence: 0.2 };
const chose = (word: string) => [{ type: "choices", from_name: "ok", value: { choices: [word] } }];
const reply = completion("**", [
  ["Yes", 0.75],
  ["No", 0.25],
]);

/** Invented records in the shape of each tool's export. */
export const EXPORTS: Record<string, (id: number) => object> = {
  jev: (id) => ({ id, model: "jev-1", answers: { noul, level, choice }, usage: { cost: 0.5 } }),
  chat: (id) => ({ id, custom_id: `i${id}`, response: { status_code: 200, body: reply } }),
  jevals: (index) => ({
    index,
    results: {
      ok: { passed: true, score: 0.9, probability: 0.9 },
      depth: {
        passed: true,
        score: 0.8,
        evidence: { level: 1, probabilities: level.probabilities },
      },
      tone: {
        passed: true,
        answer: "a",
        score: 0.6,
        evidence: { probabilities: choice.probabilities },
      },
    },
  }),
  deepeval: (order) => ({
    testRunData: {
      testCases: [
        {
          name: `t${order}`,
          order,
          metricsData: [{ name: "Bias", score: 0.2, threshold: 0.5, success: true }],
        },
      ],
    },
  }),
  inspect: (id) => ({
    version: 2,
    eval: { task: "t", model: "m" },
    samples: [
      {
        id,
        epoch: 1,
        scores: {
          judge: {
            value: "C",
            history: [{ value: "I" }, { value: "C", provenance: { author: "r" } }],
          },
          parts: { value: { a: 0.2, b: true } },
        },
      },
    ],
  }),
  "label-studio": (id) => ({
    id,
    data: { id: `i${id}` },
    annotations: [{ completed_by: { id: 2 }, result: chose("yes") }],
    predictions: [{ model_version: "m", score: 0.8, result: chose("yes") }],
  }),
  langfuse: (id) => ({
    traceId: "t",
    name: "ok",
    dataType: "NUMERIC",
    timestamp: "2027-01-01T00:00:00Z",
    ...(id === 0 ? { source: "EVAL", value: 0.7 } : { source: "ANNOTATION", value: 1 }),
  }),
  promptfoo: (testIdx) => ({
    testIdx,
    promptIdx: 0,
    vars: {},
    provider: { id: "m" },
    metadata: { id: testIdx },
    gradingResult: {
      pass: false,
      score: 0,
      componentResults: [
        {
          assertion: { type: "llm-rubric", metric: "ok", provider: "typesafe:jev-latest" },
          pass: true,
          score: 0.5,
          metadata: { typesafe: { model: "jev-1", answer: noul } },
        },
        { assertion: { type: "human" }, pass: false, score: 0 },
      ],
    },
  }),
};
