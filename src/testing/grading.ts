import { onTestFinished } from "vitest";
import { type GradeOptions, grade } from "../graders/grade.js";
import { graderServer, type Handler, jevResponse } from "./grader-server.js";

export const ONE_CHECK = { ok: { question: "It is right." } };

export const THREE_CHECKS = {
  ok: { question: "It is right.", criteria: { yes: "right", no: "wrong" } },
  depth: { question: "How full?", levels: ["none", "part", "full"], criteria: { part: "a gap" } },
  tone: { question: "Which tone?", options: ["warm", "rude"], pass: "warm" },
};

export function someItems(count: number): { item: string; state: string }[] {
  return Array.from({ length: count }, (_, at) => ({ item: `i${at}`, state: `state ${at}` }));
}

/** A server for the length of one test, and `grade` pointed at it. */
export async function gradingAgainst(
  handle: Handler = (request) => jevResponse(request),
  grader: object = {},
) {
  const server = await graderServer(handle);
  onTestFinished(() => server.close());
  const run = (items: number | object[], options: GradeOptions = {}) =>
    grade(typeof items === "number" ? someItems(items) : items, {
      checks: ONE_CHECK,
      ...options,
      grader: { type: "jev", model: "jev-1.13.0", ...grader, baseUrl: server.url },
    });
  return { server, run };
}
