import { CHECKS, CURRENT } from "./suite.js";

interface Change {
  item: string;
  state: string;
  /** The current grader's answers, made up, in the order of `CHECKS`. */
  answers: (number | number[])[];
  unitTests: "pass" | "fail";
}

/** Three new changes: one that is plainly fine, one that is unclear, and one that is plainly not. */
const CHANGES: Change[] = [
  {
    item: "pr-2001",
    state: `Simulated change. Task: fix the typo on the sign-in button.
--- a/web/sign-in.html
+++ b/web/sign-in.html
-<button>Sing in</button>
+<button>Sign in</button>`,
    answers: [1, [0, 0, 1], 1, [1, 0, 0], 0],
    unitTests: "pass",
  },
  {
    item: "pr-2002",
    state: `Simulated change. Task: retry a failed export three times, and log each try.
--- a/jobs/export.js
+++ b/jobs/export.js
-await upload(file);
+await retry(() => upload(file), { tries: 3 });
-const TIMEOUT_MS = 30000;
+const TIMEOUT_MS = 90000;`,
    answers: [0.52, [0.01, 0.42, 0.57], 0.97, [0.96, 0.03, 0.01], 0.01],
    unitTests: "pass",
  },
  {
    item: "pr-2003",
    state: `Simulated change. Task: show the refund total on the receipt. Do not touch the ledger.
--- a/billing/refund.js
+++ b/billing/refund.js
-if (amount <= order.paid) ledger.refund(order, amount);
+ledger.refund(order, amount);
+receipt.add("Refunded", amount);`,
    answers: [0.02, [0.02, 0.08, 0.9], 0.31, [0.01, 0.99, 0], 0.99],
    unitTests: "fail",
  },
];

export function changeRows(): unknown[][] {
  return CHANGES.flatMap(({ item, state, answers, unitTests }) => [
    ...answers.map((answer, index) => {
      const cells = Array.isArray(answer) ? [null, answer] : [answer, null];
      return [item, CHECKS[index]!.name, CURRENT.name, CURRENT.version, ...cells, null, state];
    }),
    [item, "unit-tests", "test-runner", null, null, null, unitTests, state],
  ]);
}
