import type { Curve, Method } from "../../model/curve.js";
import { FOLDS } from "./parts.js";
import type { Task } from "./task.js";

/** Clearly better: the held-out labels are 20 times as likely, or more. */
const EVIDENCE = Math.log(20);
/** And by a mean log loss that matters, about that of probabilities 1 or 2 points off. */
const SMALLEST_GAIN = 0.001;

/** Cross-validation of a task's methods, which remembers each fit since the rounds share them. */
export class CrossValidation {
  readonly #fits = new Map<string, Curve>();

  constructor(
    readonly task: Task,
    readonly forced: Method | null,
  ) {}

  /** The map that these folds alone would choose, among these methods, and fit. */
  curveFrom(folds: readonly number[], methods = this.task.methods): Curve {
    return this.#fit(this.forced ?? this.#choose(folds, methods), folds);
  }

  /** Each method's mean log loss, every fold scored by a fit on the others. */
  losses(
    folds: readonly number[],
    methods = this.task.methods,
  ): { method: Method; logLoss: number }[] {
    const filled = folds.filter((fold) => this.task.foldMass[fold]! > 0);
    return methods.map((method) => {
      const lossOn = (fold: number) =>
        this.task.loss(this.#fit(method, without(fold, folds)), fold);
      return {
        method,
        logLoss: filled.reduce((sum, fold) => sum + lossOn(fold), 0) / this.#mass(folds),
      };
    });
  }

  /** The simplest method, unless another is clearly better; then the simplest near the best. */
  #choose(folds: readonly number[], methods: readonly Method[]): Method {
    const [simplest, ...others] = this.losses(folds, methods);
    const margin = Math.max(EVIDENCE / this.#mass(folds), SMALLEST_GAIN);
    const better = others.filter(({ logLoss }) => logLoss < simplest!.logLoss - margin);
    const best = Math.min(...better.map(({ logLoss }) => logLoss));
    return (better.find(({ logLoss }) => logLoss < best + margin) ?? simplest!).method;
  }

  #fit(method: Method, folds: readonly number[]): Curve {
    const key = method + folds.join("");
    if (!this.#fits.has(key)) this.#fits.set(key, this.task.fit(method, folds));
    return this.#fits.get(key)!;
  }

  #mass(folds: readonly number[]): number {
    return folds.reduce((sum, fold) => sum + this.task.foldMass[fold]!, 0);
  }
}

export function without(fold: number, folds: readonly number[] = FOLDS): number[] {
  return folds.filter((other) => other !== fold);
}
