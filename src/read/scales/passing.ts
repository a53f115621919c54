import { YES } from "../../model/scale.js";
import { keyOf } from "../fields/words.js";
import { classOf, type Vocabulary } from "./vocabulary.js";

/** For each class, whether it passes by `--pass`. Undefined if that names no class of these. */
export function passesBy(vocabulary: Vocabulary, pass: readonly string[]): boolean[] | undefined {
  const { classes, ordered, yesNo } = vocabulary;
  const named = pass
    .map(keyOf)
    .map((key) => (yesNo && key === "pass" ? YES : classOf(vocabulary, key)));
  if (named.includes(undefined) || (yesNo && named.length > 1)) return undefined;
  return classes.map((_, at) =>
    ordered && named.length === 1 ? at >= named[0]! : named.includes(at),
  );
}

/** Yes passes, and so does the top level. Among options, nothing says. */
export function passesByDefault({ classes, ordered, yesNo }: Vocabulary): boolean[] | null {
  return ordered || yesNo ? classes.map((_, at) => at === classes.length - 1) : null;
}
