import { expect, test } from "vitest";
import { documentAround } from "../testing/documents.js";
import type { Block, Text } from "./document.js";
import { toMarkdown } from "./markdown.js";

const show = (block: Block) =>
  toMarkdown({ title: "T", answer: "A", nextStep: null, blocks: [block] })
    .replace("## T\n\n**A**\n\n", "")
    .trimEnd();

test.each<[Text, string]>([
  ["[x](y) ![z](w)", "\\[x\\](y) !\\[z\\](w)"],
  ["<img src=x> &lt;", "\\<img src=x\\> \\&lt;"],
  ["ask @team about #12", "ask `@team` about `#12`"],
  [["@", "team"], "`@team`"],
  [
    "https://example.com www.example.com :tada:",
    "`https://example.com` `www.example.com` `:tada:`",
  ],
  ["`@a`", "\\``@a`\\`"],
  ["*a* _b_ ~c~ $d$", "\\*a\\* \\_b\\_ \\~c\\~ \\$d\\$"],
  ["- item", "\\- item"],
  ["1. item", "1\\. item"],
  ["0.5 is chance", "0.5 is chance"],
  ["a\n# b", "a\\\\n\\# b"],
])("%j stays text", (text, markdown) => {
  expect(show({ type: "paragraph", text })).toBe(markdown);
});

test.each(["a|b", "a\\|b", "a\nb", "`|`", "@a|@b", "a\\"])("%j cannot break a table", (name) => {
  const rows = toMarkdown(documentAround(name))
    .split("\n")
    .filter((line) => line.startsWith("|"));
  const borders = rows.map((row) => row.replace(/\\./g, "").split("|").length - 1);
  expect(borders).toEqual([5, 5, 5]);
});

test("a code block outlasts any fence inside it", () => {
  expect(show({ type: "code", text: "a\n```\nb" })).toBe("````text\na\n```\nb\n````");
});

test("a fold's title cannot close its tag or mention anyone", () => {
  expect(show({ type: "details", title: "</summary> @a", blocks: [] })).toContain(
    "<summary>&lt;/summary&gt; <code>@a</code></summary>",
  );
});
