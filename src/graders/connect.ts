import { dirname } from "node:path";
import { chatGrader } from "./chat.js";
import { commandGrader } from "./command.js";
import { type Endpoint, endpointOf } from "./endpoint.js";
import { functionGrader } from "./function.js";
import type { Check, Grader } from "./grader.js";
import { jevGrader } from "./jev.js";
import type { GraderSettings } from "./settings.js";

/** The grader that the settings describe, and its server if it has one. Nothing is sent. */
export function connect(
  settings: GraderSettings,
  checks: Check[],
  configFile = "",
): { grader: Grader; endpoint?: Endpoint } {
  if (settings.type === "function")
    return { grader: functionGrader(settings.answer, settings.model) };
  if (settings.type === "command") return { grader: commandGrader(settings, dirname(configFile)) };
  const endpoint = endpointOf(settings.type, settings);
  const grader =
    settings.type === "jev"
      ? jevGrader(endpoint, settings.model ?? "jev-latest")
      : chatGrader(endpoint, settings, checks);
  return { grader, endpoint };
}
