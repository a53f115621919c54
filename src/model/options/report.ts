import { bandOptions } from "./band.js";
import { calibrationOptions } from "./calibration.js";
import { seedOption } from "./common.js";
import type { Given } from "./option.js";
import { readOptions } from "./read.js";
import type { PerCheck } from "./resolve.js";

export const reportOptions = {
  ...readOptions,
  ...calibrationOptions,
  ...bandOptions,
  ...seedOption,
};

type Settings = Given<typeof reportOptions>;

export type ReportOptions = Settings & PerCheck<Settings>;
