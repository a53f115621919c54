import { describe, expect, test } from "vitest";
import { readBack, saved } from "../../testing/containers.js";
import { openInput } from "../open.js";
import { LIMITS } from "./limits.js";

const read = (content: unknown, options = {}, paths?: string[]) =>
  readBack(
    saved("t.json", typeof content === "string" ? content : JSON.stringify(content)),
    options,
    paths,
  );

const ROWS = [
  { p: 0.25, label: true },
  { p: 0.5, label: false },
];
const LINES = ROWS.map((row) => JSON.stringify(row));

describe("where the rows are", () => {
  test.each<[string, unknown]>([
    ["an array", ROWS],
    ["an indented array", JSON.stringify(ROWS, null, 2)],
    ["lines", LINES.join("\n")],
    ["lines with CR and gaps", `\uFEFF\r${LINES.join("\r\r")}\r`],
    ["indented objects in a row", ROWS.map((row) => JSON.stringify(row, null, 2)).join("\n")],
    ["comments and trailing commas", `// scores\n[${LINES.join(",\n")},\n]`],
    ["columns", { p: [0.25, 0.5], label: [true, false] }],
    ["pandas' columns", { p: { 0: 0.25, 1: 0.5 }, label: { 0: true, 1: false } }],
    ["pandas' split", { columns: ["p", "label"], index: [0, 1], data: ROWS.map(Object.values) }],
    ["pandas' table", { schema: { fields: [{ name: "p" }, { name: "label" }] }, data: ROWS }],
    ["arrays under a header", [["p", "label"], ...ROWS.map(Object.values)]],
    ["one nested array", { count: 2, tags: ["a", "b"], errors: [], data: { results: ROWS } }],
  ])("%s", async (_, content) => {
    expect((await read(content)).rows).toEqual(ROWS);
  });

  test.each<[string, unknown, string]>([
    ["split", { columns: ["p", "label"], index: ["a"], data: [[0.25, true]] }, "a"],
    ["columns, by name", { p: { a: 0.25 }, label: { a: true } }, "a"],
    ["columns, by number", { p: { 17: 0.25 }, label: { 17: true } }, "17"],
  ])("pandas' index becomes the column `key`: %s", async (_, content, key) => {
    expect((await read(content)).rows).toEqual([{ key, ...ROWS[0] }]);
  });

  test("rows keyed by item get the column `key`", async () => {
    expect((await read({ a: ROWS[0] })).rows).toEqual([{ key: "a", ...ROWS[0] }]);
  });

  test("like arrays are told apart by their key, which names the grader", async () => {
    const { rows, origins, places } = await read({
      runs: { old: { rows: ROWS }, "v4.1": { rows: ROWS } },
    });
    expect(rows.map(({ key }) => key)).toEqual(["old", "old", "v4.1", "v4.1"]);
    expect(origins.map(({ name }) => name)).toEqual(["old", "v4.1"]);
    expect(places[3]).toBe('t.json, in "runs.v4.1.rows", row 2');
  });

  test("unlike arrays need --records", async () => {
    const document = { results: ROWS, errors: [{ message: "timeout" }] };
    await expect(read(document)).rejects.toThrow(/"results", "errors".*--records "results"/);
    await expect(read(document, { records: "rows" })).rejects.toThrow(/no array there.*"results"/);
    expect((await read(document, { records: "results" })).rows).toEqual(ROWS);
  });

  test("a value beside the rows is read only from the root", async () => {
    const { rows } = await read({ model: "m1", results: ROWS }, { map: { version: "$.model" } }, [
      "model",
      "$.model",
    ]);
    expect(rows[1]).toEqual({ model: undefined, "$.model": "m1" });
  });

  test("a line of JSON Lines is a row, whatever arrays it holds", async () => {
    const row = { p: 0.5, messages: [{ role: "user" }] };
    expect((await readBack(saved("t.jsonl", JSON.stringify(row)))).rows).toEqual([row]);
  });
});

describe("values", () => {
  test("versions and long ids keep their digits", async () => {
    const text =
      '{"version": 1.10, "id": 9007199254740993, "rev": 2.0, "p": 0.10}\n{"version":1.1,"id":7,"rev":2,"p":1}';
    expect((await read(text, { map: { version: "rev" } })).rows).toEqual([
      { version: "1.10", id: "9007199254740993", rev: "2.0", p: 0.1 },
      { version: 1.1, id: 7, rev: 2, p: 1 },
    ]);
    expect(
      (await read('{"version": [1.10, 1.1], "p": [0, 1]}')).rows.map(({ version }) => version),
    ).toEqual(["1.10", 1.1]);
  });

  test("text that looks like such a value is left alone", async () => {
    const rows = [{ note: '{"version": 1.10, "x": NaN}', other: ": 12345678901234567890" }];
    expect((await read(rows)).rows).toEqual(rows);
  });

  test("Python's NaN and Infinity parse", async () => {
    const { rows } = await read('[{"p": NaN, "logprob": -Infinity, "all": [NaN]}]');
    expect(rows).toEqual([{ p: null, logprob: -Infinity, all: [Number.NaN] }]);
  });

  test("inherited names are neither found nor lost", async () => {
    const { rows } = await read('[{"__proto__": {"p": 1}}]', {}, ["__proto__.p", "toString", "p"]);
    expect(Object.values(rows[0]!)).toEqual([1, undefined, undefined]);
  });

  test("a key that first appears late is found, and lines are counted across pieces", async () => {
    const { rows, places } = await read(`${`${LINES[0]}\r\n`.repeat(20_000)}{"late": 1}`);
    expect([rows.at(-1)!.late, places.at(-1)]).toEqual([1, "t.json, line 20001"]);
  });

  test("a 20 MB trace in a row is read", async () => {
    const line = JSON.stringify({ trace: 'say "a"\n'.repeat(2_000_000), p: 0.5 });
    expect((await read(`${line}\n${LINES[0]}`, {}, ["p"])).rows).toEqual([{ p: 0.5 }, { p: 0.25 }]);
  });
});

describe("faults", () => {
  test.each([
    [
      "a broken line",
      `${LINES[0]}\n\n{"p": oops}`,
      /line 3: This is not valid JSON, at character 7/,
    ],
    ["a line cut off", `${LINES[0]}\n{"p": 0.`, /line 2: The JSON stops early/],
    ["a line that is no object", `${LINES.join("\n")}\n7`, /line 3: 7 is not a row/],
    ["a broken document", '[\n{"p": 1}\n{"p": 2}]', /line 3: This is not valid JSON/],
    ["an element that is no object", [ROWS[0], null], /row 2: null is not a row/],
    ["uneven columns", { p: [1, 0], label: [1] }, /"label" has 1 values and "p" has 2/],
    [
      "deep nesting",
      `[{"p":${"[".repeat(1e5)}${"]".repeat(1e5)}}]`,
      /deeper than the limit of 200/,
    ],
    [
      "a line over the limit",
      `${LINES.join("\n")}\n{"t":"${"x".repeat(LIMITS.record)}"}`,
      /line 3: The line is over the limit/,
    ],
  ])("%s", async (_, content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test("--skip-invalid counts broken lines", async () => {
    const { rows, setAside } = await read(`${LINES.join("\n")}\n{"p":\n7`, { skipInvalid: true });
    expect([rows, setAside]).toEqual([ROWS, { invalid: 2 }]);
  });
});

test("what a crash left of a label's line is set aside, even on the first line", async () => {
  const path = saved("labels.jsonl", '{\n{"format":1,"item":"a"}\n{"format":1,"item":"b');
  const found = [];
  for await (const { length, setAside } of openInput(path, {}, "labels"))
    found.push([length, ...setAside]);
  expect(found).toEqual([
    [1, ["torn line", 1]],
    [0, ["torn line", 1]],
  ]);
  await expect(readBack(path)).rejects.toThrow("line 1");
});

test("a log that opens with failed calls is still known as a tool's", async () => {
  const failed = Array.from({ length: 150 }, (_, id) => ({ id, error: "timeout" }));
  const answered = {
    id: 150,
    model: "jev-1.13.0",
    answers: { scope: { type: "noul", noul: 0.9 } },
  };
  const { origins } = await read([...failed, answered]);
  expect(origins.map(({ format }) => format)).toEqual(["jev"]);
});

test.each([
  [["p", "label"], /row 2: The row has 3 cells, and 2 columns are named/],
  [["p", "label", "label"], /row 1: Columns 2 and 3 are both named "label"/],
])("no cell of a frame with the columns %j is dropped unseen", async (columns, message) => {
  const data = [
    [0.9, 1, null],
    [0, 1, 0],
  ];
  await expect(read({ columns, data })).rejects.toThrow(message);
});
