import { expect, test } from "vitest";
import { readingLines } from "./reading.js";

test("says how columns were read, what was set aside, and what did not join", () => {
  const answers = {
    role: "answers",
    format: "csv",
    fields: { item: "item", probability: "p\x1b" },
  } as const;
  const lines = readingLines({
    rowsRead: 1200,
    rowsUsed: 1197,
    setAside: [{ reason: "blank", rows: 3 }],
    sources: [
      { ...answers, source: "a.csv" },
      { ...answers, source: "b.csv" },
      { ...answers, source: "b.csv" },
    ],
    join: {
      matched: 40,
      labelsWithoutAnswer: { count: 2, examples: [{ item: "x", check: "scope" }] },
      answersWithoutLabel: { count: 0, examples: [] },
    },
  });
  expect(lines).toEqual([
    "Read a.csv and b.csv as answers (csv): item, probability ← p\\u001b.",
    "1,200 rows read: 1,197 used, 3 set aside (blank: 3).",
    "Labels joined to answers for 40 pairs of item and check.",
    'With a label but no answer: 2, such as "x" on "scope".',
  ]);
});
