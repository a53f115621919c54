import { answerAt, type Group } from "../../model/dataset.js";
import { choiceConfidence, mode, scoreConfidence } from "../../model/distribution.js";

/** An answer's confidence: as reported, or else by Jev's formula for its kind. NaN if neither. */
export function confidenceAt(group: Group, row: number): number {
  const reported = group.answers.confidence?.[row] ?? Number.NaN;
  return Number.isNaN(reported) ? computedConfidence(group, row) : reported;
}

function computedConfidence(group: Group, row: number): number {
  const { kind, classes } = group.scale;
  const value = group.answers.value[row]!;
  switch (kind) {
    case "binary":
      return choiceConfidence(Math.max(value, 1 - value), 2);
    case "top-label":
      return choiceConfidence(value, Math.max(2, classes.length));
    case "categorical": {
      const distribution = answerAt(group, row).distribution!;
      return choiceConfidence(distribution[mode(distribution)]!, classes.length);
    }
    case "ordinal":
      return scoreConfidence(answerAt(group, row).distribution!);
    case "verdict":
    case "rating":
      return Number.NaN;
  }
}
