import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";
import { completion } from "../../testing/grader-server.js";

const yes = completion([
  ["Yes", 0.75],
  ["No", 0.25],
]);
const letter = completion([
  ["B", 0.75],
  ["A", 0.25],
]);

test("Batch output is named by custom_id, and both kinds of failed line are failures", () => {
  const refused = { status_code: 400, body: { error: { message: "too long" } } };
  const { format, rows } = exportRows([
    { id: "r1", custom_id: "c", response: null, error: { code: "batch_expired", message: "late" } },
    { id: "r2", custom_id: "b", response: refused, error: null },
    { id: "r3", custom_id: "a", response: { status_code: 200, body: yes }, error: null },
  ]);
  expect(format).toBe("chat");
  expect(rows).toMatchObject([
    { item: "c", error: "late" },
    { item: "b", error: "too long" },
    { item: "a", version: "owl-2027-01-01", probability: expect.closeTo(0.75, 12) },
  ]);
});

test("interleaved streams are joined by id, past the usage chunk", () => {
  const chunk = (id: string, { choices: [choice] }: typeof yes) => ({
    id,
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta: choice!.message, logprobs: choice!.logprobs }],
  });
  const { rows } = exportRows([
    chunk("a", completion("**")),
    chunk(
      "b",
      completion([
        ["No", 0.9],
        ["Yes", 0.1],
      ]),
    ),
    chunk("a", yes),
    { id: "a", object: "chat.completion.chunk", choices: [], usage: {} },
  ]);
  expect(rows).toMatchObject([
    { item: "a", probability: expect.closeTo(0.75, 12) },
    { item: "b", probability: expect.closeTo(0.1, 12) },
  ]);
});

test("other answers are named with --options, and without it the message says so", () => {
  const [row] = exportRows([letter], { options: { options: "A,B" } }).rows;
  expect(row!.probabilities).toEqual({ A: expect.closeTo(0.25, 12), B: expect.closeTo(0.75, 12) });
  expect(() => exportRows([letter])).toThrow(/none of the options.*--options/);
});
