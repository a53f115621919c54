import { seedOption } from "./common.js";
import { type Given, names, whole, withDefault } from "./option.js";
import { readOptions } from "./read.js";
import type { PerCheck } from "./resolve.js";

export const sampleOptions = {
  size: withDefault(whole(1, 1_000_000, "how many more items to label, for each check"), 100),
  show: names("COLUMN", "copy these columns into the sheet, such as the item's text"),
  ...readOptions,
  ...seedOption,
};

type Settings = Given<typeof sampleOptions>;

export type SampleOptions = Settings & PerCheck<Settings>;
