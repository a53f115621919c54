import { InputError } from "../model/errors.js";
import type { gateOptions } from "../model/options/gate.js";
import type { Resolved } from "../model/options/option.js";
import { checkSettings, type PerCheck } from "../model/options/resolve.js";
import { isGraded, type Policy, pinnedScales } from "../model/policy.js";
import type { Dataset } from "../model/dataset.js";
import { type CellsOf, type Content, columnsToKeep } from "../read/content.js";
import { type DatasetOptions, readDataset } from "../read/dataset.js";
import { fieldNamed } from "../read/fields/names.js";
import { conditionsOf } from "../read/fields/rows.js";
import { splitScope } from "../read/fields/scope.js";
import type { Input } from "../read/input.js";
import { contentColumns, contentWith, type ItemTexts } from "./content.js";
import { readItemTexts } from "./item-texts.js";
import { type InputItem, inputItems, type PlacedAnswer } from "./items.js";
import { selectionOf } from "./selection.js";

export type GateSettings = Resolved<typeof gateOptions>;

export interface GateInput extends Pick<Dataset, "reading" | "warnings"> {
  items: InputItem[];
  /** How many items `--where` did not ask for. */
  unselected: number;
  unreadRows: number;
  contentOf(item: InputItem, check: string): Content;
}

/**
 * Left unread beside the answers. Whatever wrote the answers could write a label too, and the rest
 * could only make a row vanish or turn a fail into a malformed row.
 */
const UNREAD: readonly (string | undefined)[] = [
  "label",
  "rater",
  "label_source",
  "sample_rate",
  "count",
  "time",
  "latency_ms",
  "cost_usd",
];

/** Why the reader sets aside a row that names no item it can make out. */
const UNREADABLE = new Set(["invalid", "malformed"]);

/** Reads new answers as the policy's own were read. */
export async function readGateInput(
  input: Input,
  policy: Policy,
  options: PerCheck<object>,
  settings: GateSettings,
): Promise<GateInput> {
  const conditions = conditionsOf(settings.where);
  const keep = [
    ...new Set([...columnsToKeep(settings.content), ...conditions.map(({ column }) => column)]),
  ];
  const request = { scales: pinnedScales(policy), keep, malformedFails: true };
  const dataset = await readDataset(input, answersOnly(policy, options, settings), request);
  const all = inputItems(dataset, policy, selectionOf(dataset, conditions), settings.seed);
  const items = all.filter(({ selected }) => selected);
  if (items.length === 0) throw new InputError("--where leaves no item.", "Check its values.");
  const apart =
    settings.items === undefined ? undefined : await readItemTexts(settings.items, settings);
  const columns = contentColumns(dataset, apart, settings.content);
  return {
    items,
    unselected: all.length - items.length,
    unreadRows: dataset.reading.setAside
      .filter(({ reason }) => UNREADABLE.has(reason))
      .reduce((sum, { rows }) => sum + rows, 0),
    reading: dataset.reading,
    // The gate says what it does with repeats.
    warnings: dataset.warnings.filter(({ code }) => code !== "repeats-without-run"),
    contentOf: contentFinder(apart, columns),
  };
}

function contentFinder(
  apart: ItemTexts | undefined,
  columns: readonly string[],
): GateInput["contentOf"] {
  const contentIn = ({ name }: InputItem, places: PlacedAnswer[]) =>
    contentWith(places.map(cellsAt), apart?.rows.get(name!) ?? [], columns);
  // Kept, since an item's checks are decided one after another and each may need it.
  let whole: { item: InputItem; content: Content } | undefined;
  return (item, check) => {
    const own = contentIn(item, item.checks.get(check)?.answers ?? []);
    if (own.hash !== null) return own;
    // The text may stand on only one of an item's rows.
    if (whole?.item !== item) {
      const places = [...item.checks.values()].flatMap(({ answers }) => answers);
      whole = { item, content: contentIn(item, places) };
    }
    return whole.content;
  };
}

function cellsAt({ group, row }: PlacedAnswer): CellsOf {
  return (column) => group.answers.extra?.get(column)?.[row];
}

function answersOnly(
  policy: Policy,
  options: PerCheck<object>,
  { map, set }: GateSettings,
): DatasetOptions {
  const about = (pairs: GateSettings["map"]) =>
    pairs
      .filter(({ key }) => !UNREAD.includes(fieldNamed(splitScope(key).name)))
      .map(({ key, value }) => `${key}=${value}`);
  const programs = Object.entries(policy.checks).flatMap(([name, rule]) =>
    isGraded(rule)
      ? []
      : [
          [
            name,
            { ...checkSettings(options, name), type: rule.type, pass: rule.pass ?? "yes" },
          ] as const,
        ],
  );
  return {
    ...options,
    map: [...about(map), ...UNREAD.map((field) => `${field}=`)],
    set: about(set),
    labels: [],
    labelMap: [],
    labelWhere: [],
    where: [],
    by: [],
    checks: { ...options.checks, ...Object.fromEntries(programs) },
  };
}
