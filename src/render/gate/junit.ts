import type { CheckDecision } from "../../model/decide.js";
import type { GateResult } from "../../model/gate-result.js";
import { escapeHtml } from "../html-text.js";

type Case = Pick<CheckDecision, "check" | "decision" | "why">;

/**
 * A suite per item and a test per check. A review is a failure of its own type, since reporters
 * show a skipped test as green. In shadow mode both are skipped.
 */
export function toJunit({ items, shadow, unreadRows }: GateResult): string {
  const suites: { name: string; cases: Case[] }[] = items.map(({ item, checks }, index) => ({
    name: item ?? `unnamed item ${index + 1}`,
    cases: checks,
  }));
  if (unreadRows > 0) {
    const why = `Rows that could not be read: ${unreadRows}.`;
    suites.push({ name: "input", cases: [{ check: "readable", decision: "review", why }] });
  }
  const totals = (cases: Case[]) => {
    const held = cases.filter(({ decision }) => decision !== "pass").length;
    return `tests="${cases.length}" failures="${shadow ? 0 : held}" errors="0" skipped="${shadow ? held : 0}"`;
  };
  const lines = suites.flatMap(({ name, cases }) => [
    `  <testsuite name="${xml(name)}" ${totals(cases)}>`,
    ...cases.map(
      (one) =>
        `    <testcase classname="${xml(name)}" name="${xml(one.check)}">${outcome(one, shadow)}</testcase>`,
    ),
    "  </testsuite>",
  ]);
  const opening = `<testsuites name="calibrant gate" ${totals(suites.flatMap(({ cases }) => cases))}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', opening, ...lines, "</testsuites>\n"].join(
    "\n",
  );
}

function outcome({ decision, why }: Case, shadow: boolean): string {
  if (decision === "pass") return `<system-out>${xml(why)}</system-out>`;
  const message = xml(`${decision === "fail" ? "Fails" : "Needs review"}. ${why}`);
  if (shadow) return `<skipped message="Shadow mode. ${message}"/>`;
  return `<failure type="${decision}" message="${message}">${message}</failure>`;
}

/** Besides controls, XML forbids lone surrogates and two non-characters, even as references. */
function xml(text: string): string {
  return escapeHtml(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}
