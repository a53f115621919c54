import { type Dataset, type Group, isFailure } from "../model/dataset.js";
import type { ScoredAnswer } from "../model/decide.js";
import { InputError } from "../model/errors.js";
import { itemDraw } from "../model/item.js";
import { type Policy, policyCheck } from "../model/policy.js";
import type { Scale } from "../model/scale.js";
import { misfitOf } from "./fit.js";
import type { Selection } from "./selection.js";

/** Everything that the input says about one item. */
export interface InputItem {
  name: string | null;
  /** From 0 to 1. The item is audited if this is below the audit rate. */
  auditDraw: number;
  /** Whether `--where` asks for it. */
  selected: boolean;
  checks: Map<string, InputCheck>;
}

interface InputCheck {
  answers: PlacedAnswer[];
  /** `--where` left out some answers. */
  leftOut: boolean;
  /** As the answers were read. */
  scale: Scale | null;
}

/** An answer, and where it is in the dataset. */
export interface PlacedAnswer extends ScoredAnswer {
  group: Group;
  row: number;
}

/** Each decision is an object with a sentence in it, and all of them must fit in one JSON text. */
const MOST_DECISIONS = 1_000_000;

/** Turns groups into items. An item stays in even if `--where` leaves it no answer. */
export function inputItems(
  dataset: Dataset,
  policy: Policy,
  selection: Selection,
  seed: number,
): InputItem[] {
  const items = new Map<number, InputItem>();
  const most = Math.floor(MOST_DECISIONS / Object.keys(policy.checks).length);
  const itemAt = (id: number) => {
    if (items.has(id)) return items.get(id)!;
    if (items.size >= most) throw tooMany(most);
    const item: InputItem = {
      name: dataset.itemName(id),
      auditDraw: 1,
      selected: false,
      checks: new Map(),
    };
    items.set(id, item);
    return item;
  };

  for (const group of dataset.groups) {
    const rule = policyCheck(policy, group.key.check);
    const wanted = selection.wantsGroup(group, rule);
    const misfit = wanted && rule ? misfitOf(group, rule) : null;
    for (let index = 0; index < group.items.length; index++) {
      const item = itemAt(group.items.id[index]!);
      if (item.name !== null) item.auditDraw = itemDraw(group.items, index, "audit", seed);
      const check = wanted || rule ? checkOf(item, group.key.check) : null;
      if (check && wanted) check.scale ??= group.scale;
      else if (check) check.leftOut = true;
      for (
        let row = group.items.answerStart[index]!;
        row < group.items.answerStart[index + 1]!;
        row++
      ) {
        item.selected ||= selection.wantsItemOf(group, row);
        if (!wanted) continue;
        addAnswer(check!, placedAnswer(group, row, misfit));
      }
    }
  }

  return [...items.values()].sort(byName);
}

function checkOf({ checks }: InputItem, name: string): InputCheck {
  if (!checks.has(name)) checks.set(name, { answers: [], leftOut: false, scale: null });
  return checks.get(name)!;
}

/** Most checks have one answer, and a push onto an empty array makes room for seventeen. */
function addAnswer(check: InputCheck, answer: PlacedAnswer): void {
  if (check.answers.length === 0) check.answers = [answer];
  else check.answers.push(answer);
}

function placedAnswer(group: Group, row: number, misfit: string | null): PlacedAnswer {
  const { grader, version, rubric } = group.key;
  const failed = isFailure(group.answers, row);
  return {
    group,
    row,
    score: failed ? null : group.answers.score[row]!,
    grader: group.graderNamed ? grader : null,
    version,
    rubric,
    misfit: failed ? null : misfit,
  };
}

function byName({ name: a }: InputItem, { name: b }: InputItem): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a < b ? -1 : 1;
}

function tooMany(most: number): InputError {
  return new InputError(
    `There are more than ${most} items, and one run makes at most ${MOST_DECISIONS} decisions on checks.`,
    "Split the input.",
  );
}
