import { bandOptions } from "./band.js";
import { calibrationOptions } from "./calibration.js";
import { outputOptions } from "./common.js";
import type { OptionTable } from "./option.js";
import { reportOptions } from "./report.js";

/** Every command's settings: what a config file may hold. */
export const allOptions: OptionTable = { ...reportOptions, ...outputOptions };

/** What may be written under one check's name. */
export const checkKeys: readonly string[] = [
  ...["type", "question", "criteria", "pass", "levels", "options"],
  ...Object.keys({ ...bandOptions, ...calibrationOptions }),
];
