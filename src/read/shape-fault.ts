import type * as z from "zod/mini";
import { quote, quoteList } from "../model/errors.js";

/** How a value departs from a schema, to follow its name in a sentence. Null if it does not. */
export function shapeFault(schema: z.ZodMiniType, value: unknown): string | null {
  const issues = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  // A misspelt key also shows as a missing one, and is the better clue.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue === undefined) return null;
  const key = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    return `has the unknown key ${quoteList(issue.keys)}${key && ` under ${key}`}`;
  }
  if (issue.input === undefined) return `lacks ${key}`;
  const found = key === "" ? `is ${quote(issue.input)}` : `has ${key} ${quote(issue.input)}`;
  if (issue.code === "invalid_value") return `${found}, not one of ${quoteList(issue.values)}`;
  if (issue.code !== "invalid_type") return `${found}, which is out of range`;
  return `${found}, which must be of type ${issue.expected}`;
}
