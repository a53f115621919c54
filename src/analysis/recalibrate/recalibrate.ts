import type { Group } from "../../model/dataset.js";
import { MAPS_FORMAT, packHashes, type StoredMap } from "../../model/map.js";
import { mapNamedIn } from "../../model/map-version.js";
import { type RecalibrateOptions, recalibrateOptions } from "../../model/options/recalibrate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { isFingerprint } from "../../model/policy.js";
import { reportProgress } from "../../model/progress.js";
import { fingerprintOf } from "../../model/suite.js";
import { readDataset } from "../../read/dataset.js";
import type { Input } from "../../read/input.js";
import { countsOf } from "../measure/counts.js";
import { observe } from "../measure/observations.js";
import { reasons, whyUnweighted } from "../measure/reasons.js";
import { unusedSettings } from "../measure/unused-settings.js";
import { gradedGroups } from "../pairing/groups.js";
import type { LabelWeights } from "../sampling/types.js";
import { labelWeights } from "../sampling/weights.js";
import { CrossValidation } from "./choose.js";
import { canHoldOut, heldOut } from "./held-out.js";
import { FOLDS, fittedIn, intoParts } from "./parts.js";
import { taskFor } from "./subject.js";
import type { Fit, NoFit, Recalibration } from "./types.js";

/** Cross-validation on fewer labels would pick by luck. */
const FEWEST_TO_CHOOSE = 30;
/** No label is reserved by default until the fit has this many. */
const ENOUGH_TO_FIT = 200;

/**
 * For each check, grader and version, a map from its numbers to probabilities that can be trusted,
 * judged on held-out items.
 *
 * @example
 * const maps = await recalibrate("labelled.csv");
 * const { rows } = await applyMaps("new.csv", maps);
 */
export async function recalibrate(
  input: Input,
  options: RecalibrateOptions = {},
): Promise<Recalibration> {
  resolveOptions(recalibrateOptions, options);
  const dataset = await readDataset(input, { ...options, by: undefined });
  const graded = gradedGroups(dataset, options);
  const maps: StoredMap[] = [];
  const groups = graded.map((group, done) => {
    reportProgress("Fitting maps", done, graded.length);
    const weights = labelWeights(
      group,
      resolveOptions(recalibrateOptions, options, group.key.check),
    );
    const { key, scale, labelSources } = group;
    const about = {
      ...key,
      kind: scale.kind,
      ...countsOf(group),
      labelSources,
      sampling: weights.sampling,
    };
    const outcome = fitGroup(group, weights, options);
    if ("reason" in outcome) return { ...about, method: null, reason: outcome.reason };
    return { ...about, ...outcome.fit, map: maps.push(outcome.map) - 1 };
  });
  const warnings = [...dataset.warnings, ...unusedSettings(dataset, options)];
  return { format: MAPS_FORMAT, groups, maps, reading: dataset.reading, warnings };
}

function fitGroup(
  group: Group,
  { sampling, weight }: LabelWeights,
  options: RecalibrateOptions,
): { fit: Omit<Fit, "map">; map: StoredMap } | Pick<NoFit, "reason"> {
  const { check, grader, version, rubric } = group.key;
  const { method, reserve, ...settings } = resolveOptions(recalibrateOptions, options, check);
  if (mapNamedIn(version))
    return { reason: "these answers are recalibrated already; fit on the grader's own" };
  if (weight === null) return whyUnweighted(sampling);
  const labelled = observe(group, weight);
  const { size } = labelled.clusters;
  if (size === 0) return reasons.noAnswers;

  const share =
    reserve === undefined ? Math.min(1, Math.max(0.5, ENOUGH_TO_FIT / size)) : 1 - reserve;
  const draw = { share, seed: settings.seed };
  const parted = intoParts(labelled, draw);
  const fitted = fittedIn(parted);
  const task = taskFor(parted, method);
  if ("reason" in task) return task;
  if (fitted.count === 0) return { reason: "--reserve leaves no label to fit" };
  if (method === "auto" && (fitted.count < FEWEST_TO_CHOOSE || !canHoldOut(task))) {
    return {
      reason: `choosing a map takes ${FEWEST_TO_CHOOSE} labelled items, and there are ${fitted.count}`,
    };
  }
  if (method !== "auto" && !task.methods.includes(method)) {
    return {
      reason: `numbers that are not probabilities take --method ${task.methods.join(" or ")}`,
    };
  }

  const validation = new CrossValidation(task, method === "auto" ? null : method);
  const curve = validation.curveFrom(FOLDS);
  const map: StoredMap = {
    check,
    ...(group.graderNamed ? { grader } : { grader: null, source: grader }),
    version,
    rubric,
    fingerprint: isFingerprint(rubric) ? rubric : fingerprintOf(options, check),
    scale: group.scale,
    ...(group.readAs && { readAs: group.readAs }),
    of: task.of,
    curve,
    fitted: {
      ...draw,
      named: group.itemsNamed,
      hashes: curve.method === "none" ? "" : packHashes(fitted.hashes),
    },
  };
  const fit = {
    method: curve.method,
    forced: method !== "auto",
    of: task.of,
    fitted: fitted.count,
    reserved: size - fitted.count,
    candidates: canHoldOut(task) ? validation.losses(FOLDS) : [],
    ...heldOut(validation, curve, settings),
  };
  return { fit, map };
}
