import { InputError, quote } from "../model/errors.js";
import { graderOptions } from "../model/options/grade.js";
import {
  type Given,
  oneOf,
  type Resolved,
  text,
  texts,
  whole,
  withDefault,
} from "../model/options/option.js";
import { resolveOptions } from "../model/options/resolve.js";
import { isObject } from "../read/formats/json.js";
import type { GraderFunction } from "./function.js";

/** What can be written only under `grader`. */
const identity = {
  type: oneOf(["jev", "openai", "command"], "the API that it speaks"),
  name: text("NAME", "the grader's name on its answers"),
  apiKeyEnv: text("NAME", "the environment variable that holds the key"),
  command: texts("COMMAND", "a shell command, or a program and its arguments"),
  maxTokens: withDefault(whole(1, 100_000, "the longest reply of a chat model"), 1),
  topLogprobs: withDefault(whole(2, 20, "alternatives to ask a chat model for"), 20),
  reasoningEffort: text("LEVEL", "passed to a chat model"),
};

const graderKeys = { ...identity, ...graderOptions };

/** The `grader` setting. In the library, `answer` may stand in place of `type`. */
export type GraderOption = Given<typeof graderKeys> & { answer?: GraderFunction | undefined };

export type GraderSettings = Omit<Resolved<typeof graderKeys>, "type" | "name"> & {
  name: string;
} & ({ type: "jev" | "openai" | "command" } | { type: "function"; answer: GraderFunction });

const EXAMPLE =
  "Add `grader: { type: jev, model: VERSION }` to calibrant.yaml; `calibrant init` writes one.";

/** The grader's settings, checked, with flags laid over what stands under `grader`. */
export function graderSettings(options: { grader?: unknown }): GraderSettings {
  const given = typeof options.grader === "function" ? { answer: options.grader } : options.grader;
  if (!isObject(given)) throw new InputError("No grader is described.", EXAMPLE);
  const { answer, ...written } = given;
  requireValid(typeof answer === "function" ? written : given);
  const flags = Object.entries(options).filter(
    ([name, value]) => Object.hasOwn(graderOptions, name) && value !== undefined && value !== null,
  );
  const settings = resolveOptions(graderKeys, { ...written, ...Object.fromEntries(flags) });
  for (const key of ["timeout", "rate"] as const) {
    if (settings[key] === 0) throw new InputError(`--${key} is 0.`, "It must be above 0.");
  }
  if (typeof answer === "function") {
    const name = settings.name ?? "function";
    return { ...settings, name, type: "function", answer: answer as GraderFunction };
  }
  const { type } = settings;
  if (type === undefined)
    throw new InputError("The grader has no type.", `It must be ${identity.type.expected}.`);
  return { ...settings, type, name: settings.name ?? type };
}

function requireValid(written: Record<string, unknown>): void {
  const known = new Map(Object.entries(graderKeys));
  for (const [key, value] of Object.entries(written)) {
    const option = known.get(key);
    // The value of an unknown setting is never shown, as it may be a key.
    if (option === undefined) {
      const remedy = `Those allowed are ${[...known.keys()].sort().join(", ")}. A key comes from the environment variable that apiKeyEnv names.`;
      throw new InputError(`${quote(key)} is not a setting of the grader.`, remedy);
    }
    if (value === undefined || value === null || option.parse(value) !== undefined) continue;
    throw new InputError(
      `The grader's ${key} is ${quote(value)}.`,
      `It must be ${option.expected}.`,
    );
  }
}
