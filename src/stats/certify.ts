import { binomialCdf } from "./binomial.js";

/** Ever larger sets of trials, such as the items beyond ever looser lines. */
export interface Steps {
  length: number;
  trials(step: number): number;
  events(step: number): number;
}

/** The steps at which the rate of events is shown to be at most `target`. */
export function certifySteps(steps: Steps, target: number, risk: number): number[] {
  const certified: number[] = [];
  const total = steps.trials(steps.length - 1);
  let next = Math.max(Math.log(risk) / Math.log1p(-target), total * (target > 0.1 ? 0.05 : 0.3));
  for (let step = 0; step < steps.length; step++) {
    const trials = steps.trials(step);
    if (trials < next) continue;
    if (binomialCdf(steps.events(step), trials, target) > risk) break;
    certified.push(step);
    next = trials + Math.min(trials / 2, total / 20);
  }
  return certified;
}
