import { expect, test } from "vitest";
import { isTornLine } from "./torn-line.js";

const line = JSON.stringify({
  format: 1,
  item: 'a "b"\n\u0001é}',
  label: null,
  sample_rate: -1.5e-7,
  choices: [{ passes: true }, []],
});

test("whatever a crash leaves of a line is torn", () => {
  const starts = Array.from(line, (_, length) => line.slice(0, length));
  expect(starts.filter((start) => !isTornLine(start))).toEqual([]);
});

test.each([
  line.replace(/}$/, ",}"),
  line.replace('"label"', 'label"'),
  line.replace("null", "no"),
  line.slice(0, 30) + line,
  line + line,
])("%s holds a label, and is not torn", (slip) => {
  expect(isTornLine(slip)).toBe(false);
});
