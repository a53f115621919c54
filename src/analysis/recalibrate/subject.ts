import type { Method } from "../../model/curve.js";
import { ranksItems, YES } from "../../model/scale.js";
import type { Missing } from "../../stats/estimate.js";
import { Forecasts } from "../../stats/forecasts.js";
import { answerColumn } from "../measure/observations.js";
import { questionsOf } from "../measure/questions.js";
import { reasons } from "../measure/reasons.js";
import { distributionTask } from "./distribution-task.js";
import { eventTask } from "./event-task.js";
import type { Parted } from "./parts.js";
import type { Task } from "./task.js";

/** Which of a group's numbers a map would repair, and against what in the labels. */
export function taskFor(parted: Parted, method: Method | "auto"): Task | Missing {
  const { scale, answers } = parted.group;
  if (!ranksItems(scale)) return reasons.noNumber;
  const questions = questionsOf(parted);
  const { main, pass, right, terms } = questions;
  // A fit on one outcome gives every item the same probability, whatever the grader said.
  const [first] = pass?.outcome ?? [];
  const oneOutcome = (first === 0 || first === 1) && pass!.outcome.every((one) => one === first);
  if (oneOutcome && !answers.distribution) return reasons.oneOutcome;
  const against = (outcome: Float64Array) =>
    new Forecasts(parted.clusters, answerColumn(parted, answers.value), outcome);

  if (main?.of === "yes") return eventTask(parted, "yes", main.forecasts);
  if (scale.kind === "binary" && pass) {
    const yesPasses = scale.passing!.includes(scale.classes[YES]!);
    return eventTask(
      parted,
      "yes",
      against(pass.outcome.map((share) => (yesPasses ? share : 1 - share))),
    );
  }
  if (main?.of === "top-answer") {
    if (!answers.distribution) return eventTask(parted, "top-answer", main.forecasts);
    if (["auto", "none", "temperature"].includes(method))
      return distributionTask(parted, questions);
  }
  if (pass) return eventTask(parted, "pass", pass);
  if (scale.kind === "verdict" && terms && right)
    return eventTask(parted, "top-answer", against(right));
  return reasons.noPass;
}
