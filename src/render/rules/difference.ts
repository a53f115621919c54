import type { Estimate } from "../../stats/estimate.js";
import type { Cell, Text, Tone } from "../document.js";
import { NO_VALUE, points, rangeOf } from "../format.js";

/** Good or bad only where the interval leaves out 0. */
export function toneOf(difference: Estimate | null | undefined): Tone {
  if (!difference || difference.value === null) return "neutral";
  if (difference.low > 0) return "good";
  return difference.high < 0 ? "bad" : "neutral";
}

/** A figure, with a word where it differs clearly, since colour alone may not be seen. */
export function marked(figure: string, tone: Tone): Text {
  if (tone === "neutral") return figure;
  return [{ badge: tone === "good" ? "better" : "worse", tone }, ` ${figure}`];
}

/** A difference of shares, in points. */
export function differenceCell(difference: Estimate | null | undefined): Cell {
  if (!difference || difference.value === null) return NO_VALUE;
  return {
    text: marked(points(difference.value), toneOf(difference)),
    detail: rangeOf(difference, points),
  };
}
