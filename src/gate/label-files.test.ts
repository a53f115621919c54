import { join } from "node:path";
import { expect, test } from "vitest";
import type { Policy } from "../model/policy.js";
import { scratch } from "../testing/cli.js";
import { jsonLines } from "../testing/gate.js";
import { gate, runGate } from "./gate.js";

const policy: Policy = { format: 1, checks: { scope: { failBelow: 0.2, passAt: 0.9 } } };
const rows = [{ item: "a", check: "scope", probability: 0.5, state: "the diff" }];

test.each(["tie.jsonl", "empty.jsonl", "not-yet.jsonl"])(
  "the store %s settles nothing when it is also named as --labels",
  async (name) => {
    const { item, check, content_hash } = (await runGate(rows, { policy })).wanted[0]!;
    const line = { format: 1, item, check, content_hash };
    const tie = jsonLines([
      { ...line, label: "yes" },
      { ...line, label: "no", rater: "ann" },
    ]);
    const store = join(scratch({ "tie.jsonl": tie, "empty.jsonl": "" }), name);
    expect((await gate(rows, { policy, store, labels: store })).decision).toBe("review");
  },
);
