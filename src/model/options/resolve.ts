import { InputError, quote } from "../errors.js";
import type { OptionTable, Resolved } from "./option.js";

/** Settings for single checks, by name. They outrank those given for all checks. */
export interface PerCheck<Options> {
  checks?: Record<string, Options & Record<string, unknown>> | undefined;
}

/** `maxFalsePass` as `--max-false-pass`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/**
 * A table's settings, checked and with defaults filled in. With `check`, that check's own
 * settings come first, so that a flag meant for all checks never loosens a stricter one.
 */
export function resolveOptions<Table extends OptionTable>(
  table: Table,
  given: object,
  check?: string,
): Resolved<Table> {
  const own = check === undefined ? {} : checkSettings(given, check);
  const entries = Object.entries(table).map(([name, option]) => {
    const value = own[name] ?? (given as Record<string, unknown>)[name];
    if (value === undefined || value === null) return [name, option.default];
    const parsed = option.parse(value);
    if (parsed !== undefined) return [name, parsed];
    const subject = name in own ? `${name} of check ${quote(check)}` : flagOf(name);
    throw new InputError(`${subject} is ${quote(value)}.`, `It must be ${option.expected}.`);
  });
  return Object.fromEntries(entries) as Resolved<Table>;
}

/** Everything written under one check's name, unchecked. */
export function checkSettings(given: object, check: string): Record<string, unknown> {
  const { checks } = given as PerCheck<object>;
  return (checks && Object.hasOwn(checks, check) ? checks[check] : undefined) ?? {};
}
