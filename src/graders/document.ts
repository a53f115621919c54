import { type Block, type Document, type Text, withCode } from "../render/document.js";
import { count, dollars, graderName, listOf, plural } from "../render/format.js";
import type { GradeResult } from "./result.js";

const MOST_REASONS = 5;
const RESUME = "Run the same command again to go on from here.";

/** What a run did, for the terminal. */
export function gradeDocument(result: GradeResult, out: string): Document {
  const blocks = result.status === "dry-run" ? [] : [figures(result), ...failureBlocks(result)];
  return {
    title: "Grading",
    answer: answerOf(result, out),
    nextStep: nextStep(result, out),
    blocks,
  };
}

function answerOf(result: GradeResult, out: string): string {
  const { status, grader, versions, requests, fewestRequests, answered, failed, reused } = result;
  const checks = plural(result.checks.length, "check");
  const work = `${plural(result.items, "item")} on ${checks}${result.repeat > 1 ? `, ${result.repeat} times` : ""}`;
  const lacking = `${plural(result.remaining, "answer")} still to get`;
  switch (status) {
    case "dry-run": {
      const cost = result.costUsd === null ? "" : `, and roughly ${dollars(result.costUsd)}`;
      const fewer = `, or ${count(fewestRequests!)} if ${out} proves to be of today's version`;
      return `Grading ${work} takes ${plural(requests, "request")} to ${result.baseUrl ?? grader}${cost}${fewestRequests === requests ? "" : fewer}. Nothing was sent.`;
    }
    case "interrupted":
      return `Stopped, with ${lacking}. What arrived is in ${out}.`;
    case "cost-cap":
      return `Stopped at the cap on spend, with ${lacking}. What arrived is in ${out}.`;
    case "unverified":
      return `The grader gave no answer, so those in ${out} may be of another version than today's.`;
    case "complete": {
      if (answered + reused === 0) return `Every request failed. The failures are in ${out}.`;
      const names = versions.map((version) => graderName({ grader, version }));
      const but = failed > 0 ? `, but ${plural(failed, "answer")} failed` : "";
      if (answered + failed === 0) return `${out} already holds every answer for ${work}.`;
      return `${listOf(names) || grader} graded ${work}${but}. The answers are in ${out}.`;
    }
  }
}

function nextStep({ status, failed }: GradeResult, out: string): Text {
  if (status === "dry-run") return withCode("Run it without `--dry-run`.");
  if (status !== "complete") return RESUME;
  if (failed > 0) return "Run the same command again to retry only what failed.";
  return [
    "Run ",
    { code: `calibrant report ${out}` },
    ", or compare versions with ",
    { code: "calibrant drift" },
    ".",
  ];
}

function figures({
  answered,
  reused,
  requests,
  inputTokens,
  outputTokens,
  costUsd,
}: GradeResult): Block {
  const shown = [
    { label: "New answers", value: count(answered) },
    { label: "Reused", value: count(reused) },
    { label: "Requests", value: count(requests) },
  ];
  if (inputTokens + outputTokens > 0)
    shown.push({ label: "Tokens", value: `${count(inputTokens)} in, ${count(outputTokens)} out` });
  if (costUsd !== null) shown.push({ label: "Cost", value: dollars(costUsd) });
  return { type: "figures", figures: shown };
}

function failureBlocks({ failures }: GradeResult): Block[] {
  if (failures.length === 0) return [];
  const columns = [{ label: "Commonest failures" }, { label: "Answers", numeric: true }];
  const rows = failures.slice(0, MOST_REASONS).map((one) => [one.reason, count(one.count)]);
  return [{ type: "table", columns, rows }];
}
