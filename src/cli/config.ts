import { existsSync } from "node:fs";
import { pairs } from "../model/options/option.js";

const DEFAULT_CONFIG = "calibrant.yaml";

/** Settings by name, as given and not yet checked. */
export type Settings = Record<string, unknown>;

/** The flags laid over the config file. `config` in the result is the file's path, if any. */
export async function withConfig(flags: Settings): Promise<Settings> {
  const named = flags.config as string | undefined;
  if (named === undefined && !existsSync(DEFAULT_CONFIG)) return flags;
  const path = named ?? DEFAULT_CONFIG;
  const { readConfig } = await import("./config-file.js");
  const config = readConfig(path);
  const merged = Object.entries(flags).map(([name, flag]) => [name, overlay(config[name], flag)]);
  return { ...config, ...(Object.fromEntries(merged) as Settings), config: path };
}

const anyPairs = pairs("KEY=VALUE", "");

/** A flag replaces the config's value, except that `--map` and its like replace key by key. */
function overlay(configured: unknown, flag: unknown): unknown {
  const flagged = Array.isArray(flag) ? anyPairs.parse(flag) : undefined;
  const stored = anyPairs.parse(configured);
  if (!flagged || !stored) return flag;
  const kept = stored.filter(({ key }) => !flagged.some((pair) => pair.key === key));
  return [...kept, ...flagged].map(({ key, value }) => `${key}=${value}`);
}
