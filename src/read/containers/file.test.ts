import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../model/errors.js";
import { scratch } from "../../testing/cli.js";
import { parquet, readBack, saved, workbook, zip } from "../../testing/containers.js";
import { LIMITS } from "./limits.js";

const CSV = "p,label\n0.5,1\n";
const TIME = new Date("2026-03-04T05:06:07Z");

describe("Parquet", () => {
  const bytes = parquet(
    {
      id: ["INT64", [1n, 2n ** 53n + 1n, null]],
      p: ["FLOAT", [0.3, 0.7, null]],
      time: ["TIMESTAMP", [TIME, TIME, TIME]],
      answer: ["JSON", [{ p: 0.1 }, { p: 0.2 }, null]],
    },
    2,
  );

  test.each([
    ["on disk", bytes],
    ["gzipped", gzipSync(bytes)],
  ])("%s, values are what their writer meant", async (_, content) => {
    const { rows, places } = await readBack(saved("t", content), {}, [
      "id",
      "p",
      "time",
      "answer.p",
    ]);
    expect(rows.map(Object.values)).toEqual([
      [1, 0.3, TIME, 0.1],
      [2n ** 53n + 1n, 0.7, TIME, 0.2],
      [null, null, TIME, undefined],
    ]);
    expect(places[2]).toBe("t, row 3");
  });

  test("a file cut off anywhere is refused", async () => {
    for (let length = 8; length < bytes.length; length += 13) {
      await expect(readBack(saved("t", bytes.subarray(0, length)))).rejects.toThrow("cut off");
    }
  });
});

describe("xlsx", () => {
  const table = [
    ["Scores"],
    [],
    ["p", "time"],
    [
      { value: 0.85, format: "0%" },
      { value: TIME, format: "yyyy-mm-dd hh:mm:ss" },
    ],
  ];

  test("the only sheet with a table is read, below its title", async () => {
    const { rows, places } = await readBack(
      saved("t.xlsx", await workbook({ Notes: [["Read me"], ["first"]], Data: table })),
    );
    expect(rows).toEqual([{ p: 0.85, time: TIME }]);
    expect(places).toEqual(['t.xlsx, sheet "Data", row 4']);
  });

  test("several need --sheet", async () => {
    const path = saved(
      "t.xlsx",
      await workbook({
        A: table,
        B: [
          ["p", "label"],
          [0.1, true],
        ],
      }),
    );
    await expect(readBack(path)).rejects.toThrow('"A", "B". Name one, as in --sheet "A"');
    await expect(readBack(path, { sheet: "C" })).rejects.toThrow("no such sheet");
    expect((await readBack(path, { sheet: "b" })).rows).toEqual([{ p: 0.1, label: true }]);
  });
});

test.each([
  ["judge-4.1.csv.gz", gzipSync(CSV)],
  [
    "judge-4.1.zip",
    zip([
      ["__MACOSX/._a.csv", "x"],
      ["a.csv", "old"],
      ["a.csv", CSV],
    ]),
  ],
  ["judge-4.1", CSV],
])("%s is read and named", async (name, content) => {
  const { rows, origins } = await readBack(saved(name, content));
  expect([rows, origins[0]!.name]).toEqual([[{ p: "0.5", label: "1" }], "judge-4.1"]);
});

test.each<[string, () => string, RegExp]>([
  ["a folder", () => scratch(), /This is a folder/],
  ["a missing file", () => "nowhere.csv", /nowhere.csv: There is no such file/],
  ["old Excel", () => saved("t.xls", Buffer.from("d0cf11e0a1b11ae1", "hex")), /Save it as .xlsx/],
  [
    "a zip of many files",
    () =>
      saved(
        "t.zip",
        zip([
          ["a.csv", CSV],
          ["b.csv", CSV],
        ]),
      ),
    /holds "a.csv", "b.csv"/,
  ],
  [
    "an entry over the limit",
    () => saved("t.zip", zip([["a.csv", CSV, LIMITS.whole + 1]])),
    /over the limit of 500 MB/,
  ],
  [
    "a workbook over the limit",
    () => saved("t.xlsx", zip([["xl/workbook.xml", "", LIMITS.whole + 1]])),
    /over the limit of 500 MB/,
  ],
  [
    "an entry larger than it states",
    () => saved("t.zip", zip([["a.csv", CSV, 3]])),
    /zip file cannot be read/,
  ],
  [
    "a stray cell far away",
    () =>
      saved(
        "t.xlsx",
        zip([
          ["xl/workbook.xml", ""],
          ["xl/worksheets/a.xml", '<c r="XFD9000"><v>1</v></c>'],
        ]),
      ),
    /reaches XFD9000/,
  ],
  [
    "a gzip bomb",
    () => saved("t.jsonl.gz", gzipSync(`${" ".repeat(1e6)}\n`.repeat(70))),
    /500 times its size/,
  ],
])("%s is refused with the cause", async (_, path, message) => {
  await expect(readBack(path())).rejects.toThrow(message);
});

test("a file that is cut off or mangled gives rows or a message, and nothing else", async () => {
  const files = [
    Buffer.from('item,p\n"a",0.5\nb,0.25\n'),
    Buffer.from('{"rows": [{"p": 0.5}, {"p": 0.25}]}'),
    Buffer.from('{"p": 0.5}\n{"p": 0.25}\n'),
    gzipSync(CSV),
    zip([["a.csv", CSV]]),
    await workbook({ A: [["p"], [0.5]] }),
  ];
  const property = fc.asyncProperty(
    fc.constantFrom(...files),
    fc.nat(),
    fc.option(fc.nat(255), { freq: 3 }),
    async (file, where, byte) => {
      const at = where % file.length;
      const mangled =
        byte === null ? file.subarray(0, at) : Buffer.from(file).fill(byte, at, at + 1);
      const outcome = await readBack(saved("t", mangled)).then(
        ({ rows }) => rows.length > 0,
        (error: unknown) => error instanceof InputError || error,
      );
      expect(outcome).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
