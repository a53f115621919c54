import { text, toggle, whole, withDefault } from "./option.js";

export const seedOption = {
  seed: withDefault(whole(0, 2 ** 32 - 1, "fixes every choice made at random"), 1),
};

export const outputOptions = {
  out: text("FILE", "where to write; .html, .md, .json or .csv picks the form"),
  json: toggle("print the result as JSON, and write no file unless --out names one"),
  open: toggle("open the written file"),
};
