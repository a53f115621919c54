import { expect, test } from "vitest";
import { parseJsonCell } from "../containers/json-text.js";
import { readAnswerObject } from "./jev-answer.js";

test.each([
  { type: "noul", noul: 0.25 },
  { noul: 0.25 },
  { type: "boolean", probability: 0.25 },
  { type: "predicate", name: null, probability: 0.25 },
])("yes or no is read from %j", (answer) => {
  expect(readAnswerObject(answer)).toEqual({ kind: "binary", probability: 0.25 });
});

test("0 is an answer", () => {
  expect(readAnswerObject({ type: "noul", noul: 0 })).toEqual({ kind: "binary", probability: 0 });
});

test("a score's levels are in order and named, in Jev's spelling and OpenAI's", () => {
  const native = { probabilities: { 1: 0.7, 0: 0.3 }, legend: { 0: "poor", 1: "good" } };
  const listed = {
    probabilities: [
      { value: 1, label: "good", probability: 0.7 },
      { value: 0, label: "poor", probability: 0.3 },
    ],
  };
  for (const spelling of [native, listed]) {
    expect(readAnswerObject({ type: "score", confidence: 0.4, ...spelling })).toEqual({
      kind: "ordinal",
      probabilities: [0.3, 0.7],
      levels: ["poor", "good"],
      confidence: 0.4,
    });
  }
});

test("a legend of objects names no level", () => {
  const answer = { type: "score", probabilities: [0.5, 0.5], legend: { 0: { a: 1 }, 1: ["b"] } };
  expect(readAnswerObject(answer)).toMatchObject({ levels: ["0", "1"] });
});

test("a choice is kept though another option is a hundredth higher, whatever the key order", () => {
  const probabilities = JSON.parse('{"toString": 0.5, "__proto__": 0.49}');
  expect(readAnswerObject({ type: "choice", choice: "__proto__", probabilities })).toMatchObject({
    options: ["__proto__", "toString"],
    probabilities: [0.49, 0.5],
    predicted: "__proto__",
  });
});

test("no probabilities are made up", () => {
  expect(readAnswerObject({ type: "choice", choice: "a" }).kind).toBe("verdict");
  expect(readAnswerObject({ type: "score", score: 0.6 }).kind).toBe("rating");
});

test.each([null, {}, { type: "noul" }, { type: "score", score: null }, { type: "refusal" }])(
  "%j is a failure",
  (answer) => expect(readAnswerObject(answer).kind).toBe("failure"),
);

test.each([
  "yes",
  { type: "noul", noul: 7 },
  { type: "noul", noul: true },
  { type: "noul", noul: 0.5, confidence: 3 },
  { type: "score", probabilities: { 0: 0.5, 2: 0.5 } },
  { type: "score", probabilities: "high" },
  { type: "choice", choice: "c", probabilities: { a: 0.5, b: 0.5 } },
  { type: "choice", probabilities: { a: -0.5, b: 1.5 } },
  { type: "choice", probabilities: [true, "true"].map((value) => ({ value, probability: 0.5 })) },
])("%j is malformed", (answer) => expect(readAnswerObject(answer).kind).toBe("malformed"));

test("an option may be named like a version's key, with numbers as Python writes them", () => {
  const json =
    '{"choice": "wrong_model", "probabilities": {"old_version": 1e-05, "wrong_model": 1.0}}';
  expect(readAnswerObject(parseJsonCell(json))).toMatchObject({ probabilities: [0.00001, 1] });
});
