import { InputError } from "../model/errors.js";
import type { Usage } from "./grader.js";
import type { Task } from "./rows.js";
import type { GraderSettings } from "./settings.js";

type Prices = Pick<GraderSettings, "inputPrice" | "outputPrice">;

/** English text runs nearer 4; code and other languages run lower. */
const BYTES_PER_TOKEN = 3;
const OVERHEAD_TOKENS = 300;
const OUTPUT_TOKENS_PER_CHECK = 40;

/** What a request cost. Null without a price, or without the tokens that it applies to. */
export function costOf(usage: Usage, { inputPrice, outputPrice }: Prices): number | null {
  if (inputPrice === undefined && outputPrice === undefined) return null;
  if ((inputPrice && usage.inputTokens === null) || (outputPrice && usage.outputTokens === null))
    return null;
  const input = (usage.inputTokens ?? 0) * (inputPrice ?? 0);
  return (input + (usage.outputTokens ?? 0) * (outputPrice ?? 0)) / 1e6;
}

/** A request's cost as guessed from its size. */
export function guessCost({ item, checks }: Task, prices: Prices): number | null {
  const bytes = item.bytes + JSON.stringify(checks.map(({ rubric }) => rubric)).length;
  const inputTokens = OVERHEAD_TOKENS + bytes / BYTES_PER_TOKEN;
  return costOf({ inputTokens, outputTokens: OUTPUT_TOKENS_PER_CHECK * checks.length }, prices);
}

/** Keeps a run under its cap by setting money aside for each request before it is sent. */
export class Budget {
  private spent = 0;
  /** The most that any request has cost, as a multiple of its guess. Null until one is known. */
  private overrun: number | null = null;
  private readonly inFlight = new Map<Task, number>();
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly cap: number | undefined,
    private readonly prices: Prices,
  ) {
    if (cap === undefined || (prices.inputPrice ?? prices.outputPrice) !== undefined) return;
    const remedy = "Set --input-price and --output-price, in dollars per million tokens.";
    throw new InputError("--max-cost needs a price.", remedy);
  }

  /** Waits until the task can be afforded. False if it cannot. */
  async reserve(task: Task): Promise<boolean> {
    if (this.cap === undefined) return true;
    const guess = guessCost(task, this.prices)!;
    for (;;) {
      const guessed = [...this.inFlight.values()].reduce((sum, one) => sum + one, guess);
      const fits = this.spent + guessed * (this.overrun ?? 1) <= this.cap;
      // Requests go one at a time until a real cost has been seen.
      if (fits && (this.overrun !== null || this.inFlight.size === 0)) break;
      if (this.inFlight.size === 0) return false;
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    this.inFlight.set(task, guess);
    return true;
  }

  /** @param cost Null if the server answered without saying; then the guess is charged. */
  settle(task: Task, cost: number | null): void {
    const guess = this.inFlight.get(task);
    if (guess === undefined) return;
    const charged = cost ?? guess * (this.overrun ?? 1);
    this.spent += charged;
    if (guess === 0) this.overrun = 1;
    else if (charged > 0) this.overrun = Math.max(this.overrun ?? 1, charged / guess);
    this.inFlight.delete(task);
    for (const wake of this.waiting.splice(0)) wake();
  }
}
