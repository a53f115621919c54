import { answerAt, type Group, isFailure } from "../../model/dataset.js";
import { choiceConfidence, mode, scoreConfidence } from "../../model/distribution.js";

/** Each answer's confidence: as reported, or else by Jev's formula for its kind. NaN if neither. */
export function confidences(group: Group): Float64Array {
  const { answers } = group;
  const column = answers.confidence?.slice() ?? new Float64Array(answers.length).fill(Number.NaN);
  for (let row = 0; row < column.length; row++) {
    if (isFailure(answers, row)) column[row] = Number.NaN;
    else if (Number.isNaN(column[row])) column[row] = computedConfidence(group, row);
  }
  return column;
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
