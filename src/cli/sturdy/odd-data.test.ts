import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cases, TIME_LIMIT } from "../../testing/sturdy/faults.js";
import {
  extremeFlags,
  JOURNEYS,
  type Journey,
  oddFlags,
  outs,
  travel,
} from "../../testing/sturdy/journeys.js";
import { PLAIN, type Row, shapes } from "../../testing/sturdy/suites.js";
import { seededRandom } from "../../stats/random.js";

function shuffled(rows: Row[]): Row[] {
  const random = seededRandom(rows.length);
  const drawn = rows.map((row) => ({ row, draw: random() }));
  return drawn.sort((a, b) => a.draw - b.draw).map(({ row }) => row);
}

describe.each(Object.keys(JOURNEYS) as Journey[])("%s", (journey) => {
  test("works on ordinary data, whatever things are called", async () => {
    const shape = { ...PLAIN, kind: "ordinal", checks: 2, odd: true } as const;
    const steps = await travel(journey, shape, { out: "o.html", flags: ["--method=temperature"] });
    expect(steps.flatMap(({ faults }) => faults)).toEqual([]);
    expect(steps.filter(({ status }) => status === 2)).toEqual([]);
  });

  test(
    "is sound on extreme data and settings, with the same bytes in any order",
    TIME_LIMIT,
    async () => {
      const flagSets = await extremeFlags(JOURNEYS[journey]);
      const property = fc.asyncProperty(shapes, outs, flagSets, async (shape, out, flags) => {
        const results = async (arrange: (rows: Row[]) => Row[]) => {
          const steps = await travel(journey, shape, { out, flags, arrange });
          expect(steps.flatMap(({ faults }) => faults)).toEqual([]);
          return steps.map(({ status, stdout, written }) => ({ status, stdout, written }));
        };
        expect(await results(shuffled)).toEqual(await results((rows) => rows));
      });
      await fc.assert(property, cases(8));
    },
  );

  test("is sound whatever text a flag is given", TIME_LIMIT, async () => {
    const property = fc.asyncProperty(await oddFlags(JOURNEYS[journey]), async (flags) => {
      const shape = {
        ...PLAIN,
        kind: journey === "rules" ? "ordinal" : "binary",
        items: 12,
      } as const;
      const steps = await travel(journey, shape, { out: "o.md", flags });
      expect(steps.flatMap(({ faults }) => faults)).toEqual([]);
    });
    await fc.assert(property, cases(10));
  });
});
