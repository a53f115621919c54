import { storedFileOptions } from "./gate.js";
import { type Given, text, toggle, whole } from "./option.js";

export const reviewOptions = {
  ...storedFileOptions,
  rater: text("NAME", "who is labelling (default: git's user.name)"),
  port: whole(0, 65535, "the port of the page (default: any that is free)"),
  open: toggle("open the page in a browser"),
  export: text("FILE", "write the waiting items to a CSV file, to label in a spreadsheet"),
  import: text("FILE", "add the labels in such a file to the store"),
};

export type ReviewOptions = Given<typeof reviewOptions>;
