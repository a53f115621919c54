import { InputError, quote } from "../../model/errors.js";
import type { Pair, Resolved } from "../../model/options/option.js";
import { readOptions } from "../../model/options/read.js";
import { type PerCheck, resolveOptions } from "../../model/options/resolve.js";
import { NUMBER_FORMS, type NumberForm } from "../../model/scale.js";
import { type Field, FIELDS, fieldNamed } from "./names.js";
import { type Scoped, scopedChoices, splitScope } from "./scope.js";

/** One `--map`, `--label-map` or `--set`. */
export interface Assignment extends Scoped {
  flag: string;
  name: Field;
  value: string;
}

/** The settings that decide which cells are read, checked once. */
export interface Settings
  extends Pick<Resolved<typeof readOptions>, "labels" | "columnPer" | "dateOrder" | "skipInvalid"> {
  map: Assignment[];
  labelMap: Assignment[];
  set: Assignment[];
  where: Pair[];
  labelWhere: Pair[];
  numbers: (Scoped & { name: NumberForm })[];
  by: string[];
  keep: readonly string[];
  /** The checks that have settings of their own. */
  checks: string[];
}

export function readSettings(options: PerCheck<object>, keep: readonly string[]): Settings {
  const given = resolveOptions(readOptions, options);
  return {
    ...given,
    map: assignments("--map", given.map),
    labelMap: assignments("--label-map", given.labelMap),
    set: assignments("--set", given.set),
    numbers: scopedChoices("--numbers", given.numbers, NUMBER_FORMS),
    by: [...new Set(given.by)],
    keep,
    checks: Object.keys(options.checks ?? {}),
  };
}

function assignments(flag: string, pairs: readonly Pair[]): Assignment[] {
  return pairs.map(({ key, value }) => {
    const { scope, name } = splitScope(key);
    const field = fieldNamed(name);
    if (field !== undefined) return { flag, scope, name: field, value };
    throw new InputError(
      `${flag} names the field ${quote(name)}, which does not exist.`,
      `Write the field first, then "=". The fields are ${FIELDS.join(", ")}.`,
    );
  });
}
