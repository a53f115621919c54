import type { Curve, Method } from "../../model/curve.js";
import type { Subject } from "../../model/map.js";
import { decimal, plural } from "../format.js";

export const METHOD_NAMES: Record<Method, string> = {
  none: "Leave it alone",
  temperature: "Temperature",
  platt: "Platt",
  beta: "Beta",
  isotonic: "Isotonic",
};

export const SUBJECT_NAMES: Record<Subject, string> = {
  yes: "the probability of yes",
  pass: "the score, to make it the probability of passing",
  "top-answer": "the grader's number for its own answer, to make it the chance of being right",
  distribution: "the whole distribution",
};

/** Above this temperature even 0.999 becomes less than 0.54. */
const FLAT = 50;

const figure = (value: number) => String(Number(value.toPrecision(3)));

/** The fitted numbers, briefly. */
export function parametersOf(curve: Curve): string {
  switch (curve.method) {
    case "none":
      return "";
    case "temperature":
      if (curve.temperature > FLAT)
        return `${figure(curve.temperature)}: its answers say next to nothing`;
      return `${figure(curve.temperature)}, which makes it ${curve.temperature > 1 ? "less" : "more"} sure`;
    case "platt":
      return `slope ${figure(curve.slope)}, intercept ${decimal(curve.intercept)}`;
    case "beta":
      return `slopes ${figure(curve.lowSlope)} and ${figure(curve.highSlope)}, intercept ${decimal(curve.intercept)}`;
    case "isotonic":
      return plural(new Set(curve.to).size, "step");
  }
}
