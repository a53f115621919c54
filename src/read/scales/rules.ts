import { InputError, quote, quoteList } from "../../model/errors.js";
import { scaleOptions } from "../../model/options/read.js";
import { checkSettings, resolveOptions } from "../../model/options/resolve.js";
import type { PinnedScale, ReadAs, Scale } from "../../model/scale.js";
import { parseJsonCell } from "../containers/json-text.js";
import { applying, fileNames, inScope, scopedChoices } from "../fields/scope.js";
import { keyOf, textOf } from "../fields/words.js";
import type { Family } from "../groups/partition.js";

/** Classes that someone named, in the order given. */
export interface Declared {
  names: string[];
  ordered: boolean;
}

/** What settings, a policy and the rows themselves say about one family's scale. */
export interface Rules {
  check: string;
  pinned: Scale | undefined;
  /** A kind, or a config's `type`. */
  kind: string | undefined;
  declared: Declared | undefined;
  pass: string[] | undefined;
  /** The same, as an export or a converted file gives them. Settings outrank them. */
  inRows: { declared: Declared | undefined; pass: string[] | undefined };
  /** Whether a setting was given for several checks at once, so that it need not fit this one. */
  general: { declared: boolean; pass: boolean };
  positive: string | undefined;
  notApplicable: Set<string>;
  confidenceIs: ReadAs["confidenceIs"];
  /** False only if a `--confidence-is` for all graders is what applies here. */
  confidenceLimited: boolean;
  probabilityIs: ReadAs["probabilityIs"];
  /** The `probabilityIs` that a policy or a map pinned. It holds where a column's name does not say otherwise. */
  pinnedProbabilityIs: ReadAs["probabilityIs"];
  /** The scopes of `--confidence-is` and `--probability-is`, and whether each means this family. */
  scopes: { flag: string; scope: string; matches: boolean }[];
}

const KINDS = new Map([
  ...["binary", "ordinal", "categorical", "top-label", "verdict", "rating", "deterministic"].map(
    (kind) => [kind, kind] as const,
  ),
  ["noul", "binary"],
  ["score", "ordinal"],
  ["choice", "categorical"],
]);

export function rulesFor(
  family: Family,
  given: object,
  pinned: PinnedScale | undefined,
  severalChecks: boolean,
): Rules {
  const { check, grader, version } = family.key;
  const own = withNames(checkSettings(given, check));
  const settings = resolveOptions(
    scaleOptions,
    { ...given, checks: Object.fromEntries([[check, own]]) },
    check,
  );
  const ownClasses = (own.levels ?? own.options) !== undefined;
  const files = new Set(family.contexts.map(({ file }) => file.origin.source));
  const names = [grader, version, ...[...files].flatMap(fileNames)];
  const confidence = scopedChoices("--confidence-is", settings.confidenceIs, [
    "probability",
    "concentration",
  ]);
  const probability = scopedChoices("--probability-is", settings.probabilityIs, [
    "yes",
    "predicted",
  ]);
  const scopesOf = (flag: string, all: { scope: string | null }[]) =>
    all.flatMap(({ scope }) =>
      scope === null ? [] : { flag, scope, matches: inScope(scope, names) },
    );
  const inRows = (field: "levels" | "options" | "pass") => listIn(agreedOn(family, field));
  // Rows that state their kind, as `convert` writes them, are in standard form already.
  const readAs = kindIn(family) === undefined ? pinned?.readAs : undefined;
  return {
    check,
    pinned,
    kind: KINDS.get(textOf(own.type)) ?? kindIn(family),
    declared: declare(
      ownClasses && own.levels === undefined ? undefined : settings.levels,
      ownClasses && own.options === undefined ? undefined : settings.options,
    ),
    pass: settings.pass,
    inRows: { declared: declare(inRows("levels"), inRows("options")), pass: inRows("pass") },
    general: {
      declared: severalChecks && !ownClasses,
      pass: severalChecks && own.pass === undefined,
    },
    positive: settings.positive ?? readAs?.positive,
    notApplicable: new Set(settings.notApplicable?.map(keyOf)),
    confidenceIs: applying(confidence, names)?.name ?? readAs?.confidenceIs,
    confidenceLimited: applying(confidence, names)?.scope !== null,
    probabilityIs: applying(probability, names)?.name,
    pinnedProbabilityIs: readAs?.probabilityIs,
    scopes: [
      ...scopesOf("--confidence-is", confidence),
      ...scopesOf("--probability-is", probability),
    ],
  };
}

/** A config describes levels and options for the grader; only their names matter here. */
function withNames(own: Record<string, unknown>): Record<string, unknown> {
  const namesIn = (list: unknown) => {
    if (typeof list !== "object" || list === null) return list ?? undefined;
    if (!Array.isArray(list)) return Object.keys(list);
    return list.some((name) => typeof name === "object") ? [...list.keys()] : list;
  };
  return { ...own, levels: namesIn(own.levels), options: namesIn(own.options) };
}

function declare(
  levels: string[] | undefined,
  options: string[] | undefined,
): Declared | undefined {
  if (levels && options)
    throw new InputError(
      "Both levels and options are given.",
      "Give levels if they have an order, and options if not.",
    );
  const names = (levels ?? options)?.map(textOf);
  if (names === undefined) return undefined;
  if (names.includes("") || new Set(names.map(keyOf)).size < names.length)
    throw new InputError(
      `The classes ${quoteList(names)} hold an empty or repeated name.`,
      "Name each once.",
    );
  return { names, ordered: levels !== undefined };
}

function listIn(text: string | undefined): string[] | undefined {
  if (text === undefined) return undefined;
  const list = parseJsonCell(text);
  if (typeof list !== "object" || list === null) return text.split(",").map(textOf);
  const names = Object.values(list).map(textOf);
  return new Set(names).size === names.length ? names : Object.keys(list);
}

function kindIn(family: Family): string | undefined {
  const kind = agreedOn(family, "kind");
  if (kind === undefined || KINDS.has(kind.toLowerCase()))
    return KINDS.get(kind?.toLowerCase() ?? "");
  throw new InputError(
    `The kind ${quote(kind)} is unknown.`,
    `Use one of ${[...KINDS.keys()].join(", ")}, or leave the column unread with --map kind=.`,
    family.contexts.find((context) => context.kind === kind)!.place,
  );
}

function agreedOn(
  { key, contexts }: Family,
  field: "kind" | "levels" | "options" | "pass",
): string | undefined {
  const [first, ...rest] = contexts.filter((context) => context[field] !== "");
  const other = rest.find((context) => context[field] !== first![field]);
  if (other === undefined) return first?.[field];
  throw new InputError(
    `Check ${quote(key.check)} has ${field} ${quote(other[field])} here, but ${quote(first![field])} at ${first!.place}.`,
    "These are different questions: give each its own check or rubric.",
    other.place,
  );
}
