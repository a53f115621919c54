import type { Dataset, Group } from "../../model/dataset.js";
import type { bandOptions } from "../../model/options/band.js";
import type { Resolved } from "../../model/options/option.js";
import type { BandTargets } from "../../model/policy.js";
import type { ScoreCell } from "../report/types.js";
import type { LabelWeights } from "../sampling/types.js";
import { badFigures } from "./bad-figures.js";
import { type Choice, drawLines } from "./lines.js";
import { listItems } from "./listing.js";
import { scoreCells } from "./score-cells.js";
import { type ScoredItems, scoreItems } from "./scored-items.js";
import { describeSide } from "./side.js";
import { runningTotals, type Totals } from "./totals.js";
import type { Band, BandSide } from "./types.js";

export type BandSettings = Resolved<typeof bandOptions> & { seed: number };

/** Which scores fail, which pass and which go to a person. See docs/methods/bands.md. */
export function findBand(
  dataset: Dataset,
  group: Group,
  weights: LabelWeights,
  settings: BandSettings,
): { band: Band; scores: ScoreCell[] } {
  const view = scoreItems(group, weights, settings.seed);
  const totals = runningTotals(view);
  const targets = targetsOf(settings);
  const reason = whyNoBand(view, totals);
  const choices = reason === null ? drawLines(view, totals, targets) : { pass: null, fail: null };
  const describe = (choice: Choice | null) => choice && describeSide(dataset, view, choice);
  const [upper, fail] = [describe(choices.pass), describe(choices.fail)];
  const [pass, accept] = group.scale.passing === null ? [null, upper] : [upper, null];
  const [passed, failed] = [certified(upper)?.share ?? 0, certified(fail)?.share ?? 0];
  const passAt = certified(pass)?.line ?? null;
  const band: Band = {
    failBelow: certified(fail)?.line ?? null,
    passAt,
    acceptAt: certified(accept)?.line ?? null,
    reason,
    pass,
    fail,
    accept,
    shares: { passed, reviewed: Math.max(0, 1 - passed - failed), failed },
    ...badFigures(view, passAt),
    ties: listTies(dataset, view),
    targets,
  };
  const lines = [upper?.line, fail?.line].filter((line) => typeof line === "number");
  return { band, scores: scoreCells(totals, lines) };
}

function certified(side: BandSide | null): BandSide | null {
  return side?.status === "certified" ? side : null;
}

function targetsOf(settings: BandSettings): BandTargets {
  const { maxFalsePass, maxFalseFail, maxMissed, confidenceLevel } = settings;
  const { costFalsePass, costFalseFail } = settings;
  return { maxFalsePass, maxFalseFail, maxMissed, confidenceLevel, costFalsePass, costFalseFail };
}

function whyNoBand({ group }: ScoredItems, totals: Totals): string | null {
  if (totals.score.length === 0) return "The grader failed on every item.";
  if (group.labels.length === 0) return "A band needs labels, and no item has one.";
  if (group.scale.kind === "rating" && group.scale.passing === null) {
    return "Nothing says which labels pass. Name the lowest that does with --pass.";
  }
  const labelled = totals.good.at(-1)! + totals.bad.at(-1)!;
  return labelled > 0 ? null : "No item has both an answer and a label to hold it against.";
}

function listTies(dataset: Dataset, view: ScoredItems) {
  if (view.ties.length === 0) return { total: 0, items: [] };
  const tied = new Set(view.ties);
  const items = (row: number) => (tied.has(row) ? view.count[row]! : 0);
  return listItems(dataset, view, items, (row) => row);
}
