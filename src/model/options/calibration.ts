import { type Given, oneOf, whole, withDefault } from "./option.js";

/** How scores are binned for the reliability table and ECE. */
export const calibrationOptions = {
  bins: withDefault(whole(1, 1000, "the number of bins"), 10),
  binning: withDefault(oneOf(["equal-width", "equal-mass"], "how bins are cut"), "equal-width"),
};

export type CalibrationOptions = Given<typeof calibrationOptions>;
