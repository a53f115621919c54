import { oneOf, whole, withDefault } from "./option.js";

/** How scores are binned for the reliability table and ECE. */
export const calibrationOptions = {
  bins: withDefault(whole(1, 1000, "how many ranges of probability ECE and its chart use"), 10),
  binning: withDefault(oneOf(["equal-width", "equal-mass"], "how bins are cut"), "equal-width"),
};
