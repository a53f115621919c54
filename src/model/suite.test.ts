import { expect, test } from "vitest";
import { fingerprintOf, rubricOf } from "./suite.js";

const suite = (check: object) => ({ checks: { c: check } });
const choice = { type: "choice", question: "Which?", options: ["a", "b"] };

test("a rubric is the same from YAML's text and from typed values", () => {
  const typed = { question: "How good?", levels: [1, 2], criteria: { 2: "good" } };
  const text = { ...typed, type: "score", question: "How good?\n", levels: "1, 2" };
  expect(rubricOf(suite(typed), "c")).toEqual({
    type: "score",
    question: "How good?",
    classes: [
      { name: "1", description: null },
      { name: "2", description: "good" },
    ],
  });
  expect(fingerprintOf(suite(text), "c")).toBe(fingerprintOf(suite(typed), "c"));
});

test("every edit that the grader would see changes the fingerprint, and no other does", () => {
  const of = (edit: object) => fingerprintOf(suite({ ...choice, ...edit }), "c");
  const edits = [{}, { question: "Which one?" }, { options: ["b", "a"] }, { criteria: { a: "x" } }];
  expect(new Set(edits.map(of)).size).toBe(edits.length);
  expect(of({ pass: "a", maxFalsePass: 0.01 })).toBe(of({}));
});

test("a check with no question, a deterministic one and an unknown one have none", () => {
  expect(fingerprintOf(suite({ type: "score" }), "c")).toBeNull();
  expect(fingerprintOf(suite({ type: "deterministic", question: "Green?" }), "c")).toBeNull();
  expect(fingerprintOf(suite(choice), "toString")).toBeNull();
});

test.each([
  [{ type: "nool" }, /type "nool"/],
  [{ question: " " }, /as text/],
  [{ options: ["a"] }, /2 to 255/],
  [{ options: ["a", "A"] }, /different names/],
  [{ type: "score" }, /no levels/],
  [{ type: "score", levels: "a,b,c,d,e,f,g,h,i,j,k" }, /2 to 10/],
  [{ criteria: { c: "x" } }, /criteria for "c"/],
])("%j is refused", (edit, message) => {
  expect(() => rubricOf(suite({ ...choice, ...edit }), "c")).toThrow(message);
});
