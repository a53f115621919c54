import { METHODS } from "../curve.js";
import { bandOptions } from "./band.js";
import { calibrationOptions } from "./calibration.js";
import { seedOption } from "./common.js";
import { type Given, oneOf, share, text, toggle, withDefault } from "./option.js";
import { readOptions } from "./read.js";
import type { PerCheck } from "./resolve.js";

// A map is for all of a grader's answers to a check, so there is no `by`.
const { by: _, ...wholeGroups } = readOptions;

export const recalibrateOptions = {
  ...wholeGroups,
  method: withDefault(oneOf(["auto", ...METHODS], "the kind of map"), "auto"),
  reserve: share(
    "of the labels, those kept from the fit so that they can certify a band (default: up to half, once 200 are left to fit)",
  ),
  sampled: bandOptions.sampled,
  ...calibrationOptions,
  ...seedOption,
};

export const applyOptions = {
  ...wholeGroups,
  newItems: toggle("with --apply, on rows without an item: none of them helped to fit the maps"),
};

export const mapFileOptions = {
  save: text("FILE", "write the maps to this JSON file"),
  apply: text("FILE", "fit nothing: write the answers as these saved maps recalibrate them"),
};

type Settings = Given<typeof recalibrateOptions>;

export type RecalibrateOptions = Settings & PerCheck<Settings>;

export type ApplyOptions = Given<typeof applyOptions> & PerCheck<Given<typeof applyOptions>>;
