import { expect, test } from "vitest";
import type { Group } from "../../model/dataset.js";
import { inOrder } from "./order.js";

/** Each version in a file of its own, in the order given. */
function ordered(versions: string[]): (string | null)[] {
  const stages = versions.map((version, input) => [
    { key: { version }, inputs: [input], answers: {} } as unknown as Group,
  ]);
  return inOrder(stages, ({ key }) => key.version).map(([group]) => group!.key.version);
}

test("numbers outrank the order of the files, but a month and day do not", () => {
  expect(ordered(["1.10", "1.9"])).toEqual(["1.9", "1.10"]);
  expect(ordered(["2025-03-01", "2024-11-20"])).toEqual(["2024-11-20", "2025-03-01"]);
  expect(ordered(["owl-0613", "owl-0125"])).toEqual(["owl-0613", "owl-0125"]);
});
