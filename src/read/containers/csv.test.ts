import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBack, saved } from "../../testing/containers.js";
import { LIMITS } from "./limits.js";

const read = (content: string | Uint8Array, options = {}, paths?: string[]) =>
  readBack(saved("t.csv", content), options, paths);

const CLEAN = "item,probability,label\né1,0.25,yes\nb,0.5,no\n";
const ROWS = [
  { item: "é1", probability: "0.25", label: "yes" },
  { item: "b", probability: "0.5", label: "no" },
];

describe("a table as people save it", () => {
  test.each<[string, string | Uint8Array]>([
    ["clean", CLEAN],
    ["no last line break", CLEAN.trim()],
    ["CR LF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["mixed line breaks", CLEAN.replace("\n", "\r\n")],
    ["byte-order mark", `\uFEFF${CLEAN}`],
    ["UTF-16 with tabs", Buffer.from(`\uFEFF${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16()],
    ["semicolons", CLEAN.replaceAll(",", ";")],
    ["bars", CLEAN.replaceAll(",", "|")],
    ["sep= line", `sep=~\r\n${CLEAN.replaceAll(",", "~")}`],
    ["title rows", `Results, March\n\nExported:,2026-03-01\n${CLEAN}`],
    ["padded title rows", `Results,,\n,,\nExported:,2026-03-01,\n${CLEAN}`],
    ["a comment as wide as the table", `# one, two, three\n${CLEAN}`],
    ["title with commas over semicolons", `Results, March, team A\n${CLEAN.replaceAll(",", ";")}`],
    ["units under the header", CLEAN.replace("\n", "\n,[0-1],(yes/no)\n")],
    ["empty lines", `\n\n${CLEAN.replaceAll("\n", "\n \n")}`],
    ["spaces and quotes", CLEAN.replace(/[^,\n]+/g, ' "$&" ')],
    ["separators after the rows only", CLEAN.replace(/(yes|no)\n/g, "$1,\n")],
  ])("%s", async (_, content) => {
    expect((await read(content)).rows).toEqual(ROWS);
  });

  test("decimal commas do not pass for separators", async () => {
    const { rows, origins } = await read("p;label\n0,25;1\n0,5;0\n");
    expect(rows).toEqual([
      { p: "0,25", label: "1" },
      { p: "0,5", label: "0" },
    ]);
    expect(origins[0]!.decimalComma).toBe(true);
  });

  test("a header that leaves columns unnamed is still the header", async () => {
    const { rows } = await read(",p,label,\n0,0.2,1,odd\n1,0.3,0,fine\n");
    expect(rows[0]).toEqual({ "column 1": "0", p: "0.2", label: "1", "column 4": "odd" });
  });

  test("blank rows and repeated headers are counted", async () => {
    const { rows, setAside } = await read(`${CLEAN},,\n${CLEAN}`);
    expect(rows).toEqual([...ROWS, ...ROWS]);
    expect(setAside).toEqual({ blank: 1, "repeated header": 1 });
  });

  test("missing cells at the end of a row are empty", async () => {
    expect((await read(`${CLEAN}c,0.1\n`)).rows[2]).toEqual({
      item: "c",
      probability: "0.1",
      label: "",
    });
  });

  test("a quote inside a bare cell is text", async () => {
    expect((await read('item,p\n5" disk,0.1\n')).rows).toEqual([{ item: '5" disk', p: "0.1" }]);
  });

  test("--encoding reads a legacy encoding, and its absence is named", async () => {
    const bytes = Buffer.from("item,p\n\x80\x92\xe9,0.1\n", "latin1");
    expect((await read(bytes, { encoding: "windows-1252" })).rows[0]!.item).toBe("€’é");
    expect(
      (await read(Buffer.from("a,p\n\x82\xa0,1\n", "latin1"), { encoding: "shift_jis" })).rows[0]!
        .a,
    ).toBe("あ");
    await expect(read(bytes)).rejects.toThrow(/not valid UTF-8.*--encoding/);
    await expect(read(bytes, { encoding: "klingon" })).rejects.toThrow('--encoding is "klingon"');
  });

  test("a dotted path reaches into JSON in a cell", async () => {
    const content = `id,out.v2\na,"{""gpt-4.1"":{""p"":[0.1,0.9]}}"\nb,"{'gpt-4.1': {'p': [0.3, 0.7]}}"\nc,\n`;
    const { rows } = await read(content, {}, ["out.v2.gpt-4.1.p[1]"]);
    expect(rows.flatMap(Object.values)).toEqual([0.9, 0.7, undefined]);
  });
});

test("places name the line on which a row starts", async () => {
  const row = fc.record({ gap: fc.nat(2), breaks: fc.nat(2), size: fc.constantFrom(1, 1, 30_000) });
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 1, maxLength: 12 }),
    fc.constantFrom("\n", "\r\n", "\r"),
    async (rows, eol) => {
      let text = `Title${eol}item,note${eol}`;
      const expected = rows.map(({ gap, breaks, size }) => {
        text += eol.repeat(gap);
        const line = text.split(eol).length;
        text += `a,"${`é${eol}`.repeat(breaks)}${"x".repeat(size)}"${eol}`;
        return `t.csv, line ${line}`;
      });
      expect((await read(text)).places).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

describe("a table that cannot be trusted", () => {
  test.each([
    [
      "too many cells",
      `${CLEAN}c,0,75,no\n`,
      /line 4: The row has 4 cells and the header 3, so "no"/,
    ],
    ["a note below", `${CLEAN}(2 rows)\n`, /line 4: The row holds only "\(2 rows\)"/],
    ["a last row cut off", `${CLEAN}c,0.`, /line 4: The file ends within a row/],
    ["a quote never closed", `${CLEAN}"c,0.1,no\nd,0.2,no\n`, /line 4: A cell opens with a quote/],
    [
      "a quote closed by a later row",
      `${CLEAN}"c,0.1,no\n"d",0.2,no\n`,
      /line 4: A cell opens with a quote/,
    ],
    [
      "one name for two columns",
      "p,label,p\n0.1,1,0.2\n",
      /line 2: Columns 1 and 3 are both named "p"/,
    ],
    ["too many columns", "a,".repeat(LIMITS.columns), /100001 columns, over the limit/],
    ["no bytes", "", /t.csv: There are no rows/],
    ["only a header", "p,label\n", /t.csv: There are no rows/],
    ["UTF-16 without its mark", Buffer.from("p,label\n", "utf16le"), /--encoding utf-16le/],
  ])("%s", async (_, content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test("--skip-invalid counts ragged rows", async () => {
    const { rows, setAside } = await read(`${CLEAN}c,0,75,no\n`, { skipInvalid: true });
    expect([rows, setAside]).toEqual([ROWS, { invalid: 1 }]);
  });

  test("a repeated name does no harm unread, or where the columns agree", async () => {
    expect((await read("id,x,x,id\na,1,2,a\n", {}, ["id"])).rows).toEqual([{ id: "a" }]);
  });

  test("a row over the limit is refused", async () => {
    await expect(read(`${CLEAN}"${"x".repeat(LIMITS.record + 2e5)}`)).rejects.toThrow(
      /line 4: The row is over the limit of 64 MB/,
    );
  });
});
