import { bandOptions } from "./band.js";
import { calibrationOptions } from "./calibration.js";
import { outputOptions } from "./common.js";
import { compareOptions, marginOptions } from "./compare.js";
import { driftOptions, driftPolicyOption, toleranceOptions } from "./drift.js";
import { gateOptions, gateOutputOptions } from "./gate.js";
import { gradeOptions } from "./grade.js";
import type { OptionTable } from "./option.js";
import { scaleOptions } from "./read.js";
import { applyOptions, mapFileOptions, recalibrateOptions } from "./recalibrate.js";
import { reportOptions } from "./report.js";
import { reviewOptions } from "./review.js";
import { explainOptions, rulesOptions } from "./rules.js";
import { sampleOptions } from "./sample.js";
import { sqlOptions } from "./sql.js";
import { thresholdsOptions } from "./thresholds.js";

/** Every command's settings: what a config file may hold. */
export const allOptions: OptionTable = {
  ...sqlOptions,
  ...gradeOptions,
  ...sampleOptions,
  ...recalibrateOptions,
  ...applyOptions,
  ...mapFileOptions,
  ...explainOptions,
  ...rulesOptions,
  ...driftPolicyOption,
  ...driftOptions,
  ...compareOptions,
  ...reviewOptions,
  ...gateOptions,
  ...gateOutputOptions,
  ...thresholdsOptions,
  ...reportOptions,
  ...outputOptions,
};

/** What may be written under one check's name. */
export const checkKeys: readonly string[] = [
  "type",
  "question",
  "criteria",
  "method",
  "reserve",
  "size",
  ...[scaleOptions, bandOptions, calibrationOptions, marginOptions, toleranceOptions].flatMap(
    Object.keys,
  ),
];

/** What may be written beside `checks`, and that too. */
export const topKeys: readonly string[] = [...Object.keys(allOptions), "grader", "checks"];
