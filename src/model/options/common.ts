import { text, toggle, whole, withDefault } from "./option.js";

export const seedOption = {
  seed: withDefault(whole(0, 2 ** 32 - 1, "fixes every choice made at random"), 1),
};

/** For a command that writes no file of its own accord. */
export const jsonOption = { json: toggle("print the result as JSON") };

export const outputOptions = {
  out: text("FILE", "where to write; .html, .md, .json or .csv picks the form"),
  json: toggle("print the result as JSON, and write no file unless --out names one"),
  open: toggle("open the written file"),
};

/** The same, with a command's own words for `--out`. */
export function outputOptionsSaying(help: string): typeof outputOptions {
  return { ...outputOptions, out: { ...outputOptions.out, help } };
}

/** The same, for a command that writes this page unless told otherwise. */
export function pageOptions(defaultFile: string): typeof outputOptions {
  return outputOptionsSaying(`${outputOptions.out.help} (default: ${defaultFile})`);
}
