import * as z from "zod/mini";

/** One setting, the same as a flag (`--max-false-pass`), a config key and a library option. */
export interface Option<Value, Default = Value | undefined> {
  help: string;
  /** What follows the flag in `--help`; null for a switch. */
  placeholder: string | null;
  /** The flag may be given several times. */
  repeats: boolean;
  /** Completes "must be …" in a message. */
  expected: string;
  /** Reads a typed value or its text, as flags and YAML give it. Undefined if it is neither. */
  parse(given: unknown): Value | undefined;
  default: Default;
}

export type OptionTable = Record<string, Option<unknown, unknown>>;

/** A table's settings as a caller gives them. */
export type Given<Table extends OptionTable> = {
  [Name in keyof Table]?: Loose<NonNullable<ReturnType<Table[Name]["parse"]>>> | undefined;
};

/** A table's settings as inner code sees them: checked, with defaults filled in. */
export type Resolved<Table extends OptionTable> = {
  [Name in keyof Table]: NonNullable<ReturnType<Table[Name]["parse"]>> | Table[Name]["default"];
};

type Loose<Value> = Value extends Pair[]
  ? Record<string, string | readonly string[]> | readonly string[]
  : Value extends string[]
    ? string | number | readonly (string | number)[]
    : Value;

/** One `key=value`. */
export interface Pair {
  key: string;
  value: string;
}

const textual = () => z.pipe(z.union([z.string(), z.number(), z.boolean()]), z.transform(String));
const numeric = () =>
  z.union([z.number(), z.pipe(z.string().check(z.regex(/\d/)), z.coerce.number())]);

function oneOrMany<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value[]> {
  return z.pipe(
    z.transform((given: unknown) => [given].flat()),
    z.array(schema),
  );
}

/** The schema is built when first needed: a run declares a hundred options, and is given a few. */
function option<Value>(
  build: () => z.ZodMiniType<Value>,
  about: Pick<Option<Value>, "placeholder" | "help" | "expected"> & { repeats?: boolean },
): Option<Value, undefined> {
  let schema: z.ZodMiniType<Value> | undefined;
  const parse = (given: unknown) => (schema ??= build()).safeParse(given).data;
  return { repeats: false, ...about, parse, default: undefined };
}

export function withDefault<Value>(
  base: Option<Value, undefined>,
  value: NoInfer<Value>,
): Option<Value, Value> {
  return { ...base, default: value };
}

export function toggle(help: string): Option<boolean, boolean> {
  const schema = () => z.union([z.boolean(), z.stringbool()]);
  return withDefault(option(schema, { placeholder: null, help, expected: "true or false" }), false);
}

export function text(placeholder: string, help: string): Option<string, undefined> {
  return option(textual, { placeholder, help, expected: "text" });
}

export function oneOf<const Choice extends string>(
  choices: readonly Choice[],
  help: string,
): Option<Choice, undefined> {
  const expected = `one of ${choices.join(", ")}`;
  const inline = choices.join("|");
  // A long placeholder would squeeze the help of every other flag.
  if (inline.length <= 16)
    return option(() => z.literal(choices), { placeholder: inline, help, expected });
  const listed = `${help}: ${choices.join(", ")}`;
  return option(() => z.literal(choices), { placeholder: "NAME", help: listed, expected });
}

function bounded(
  placeholder: string,
  help: string,
  expected: string,
  accepts: (value: number) => boolean,
): Option<number, undefined> {
  return option(() => numeric().check(z.refine(accepts)), { placeholder, help, expected });
}

/** A number from 0 to 1. */
export function share(help: string): Option<number, undefined> {
  return bounded("SHARE", help, "a number from 0 to 1, such as 0.05", (x) => x >= 0 && x <= 1);
}

/** A number above 0 and below 1, for a risk or a level that no sample could show at either end. */
export function strictShare(help: string): Option<number, undefined> {
  return bounded("SHARE", help, "above 0 and below 1, such as 0.05", (x) => x > 0 && x < 1);
}

/** A number that is 0 or more. */
export function amount(placeholder: string, help: string): Option<number, undefined> {
  return bounded(placeholder, help, "a number from 0 to 1e15", (x) => x >= 0 && x <= 1e15);
}

export function whole(min: number, max: number, help: string): Option<number, undefined> {
  const accepts = (x: number) => Number.isInteger(x) && x >= min && x <= max;
  return bounded("N", help, `a whole number from ${min} to ${max}`, accepts);
}

/** Names, as an array or as one text with commas. A name in an array may hold a comma. */
export function names(placeholder: string, help: string): Option<string[], undefined> {
  const split = (list: string) => list.split(",").map((name) => name.trim());
  const schema = () => z.union([z.array(textual()), z.pipe(textual(), z.transform(split))]);
  return option(schema, { placeholder, help, expected: "a list of names" });
}

/** Texts, one for each time that the flag is given. */
export function texts(placeholder: string, help: string): Option<string[], string[]> {
  const about = { placeholder, help, expected: "text, or a list of texts", repeats: true };
  return withDefault(
    option(() => oneOrMany(textual()), about),
    [],
  );
}

/** `key=value` texts, or an object of them. */
export function pairs(placeholder: string, help: string): Option<Pair[], Pair[]> {
  const about = { placeholder, help, expected: `of the form ${placeholder}`, repeats: true };
  return withDefault(option(pairsSchema, about), []);
}

function pairsSchema(): z.ZodMiniType<Pair[]> {
  const fromText = z.pipe(
    z.string().check(z.regex(/^[^=]+=/)),
    z.transform((pair) => {
      const at = pair.indexOf("=");
      return [{ key: pair.slice(0, at).trim(), value: pair.slice(at + 1).trim() }];
    }),
  );
  const fromObject = z.pipe(
    z.record(z.string(), oneOrMany(textual())),
    z.transform((given) =>
      Object.entries(given).map(([key, values]) => ({ key, value: values.join(",") })),
    ),
  );
  return z.pipe(
    oneOrMany(z.union([fromText, fromObject])),
    z.transform((lists) => lists.flat()),
  );
}
