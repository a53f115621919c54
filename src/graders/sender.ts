import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../model/errors.js";
import { type Grader, type Question, RequestFailure, type Response } from "./grader.js";
import type { GraderSettings } from "./settings.js";

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_DELAY_MS = 10 * 60_000;
/** Node fires a timer that is set for longer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sends requests at the set rate, with time-outs and retries. */
export class Sender {
  /** Requests sent, retries included. */
  sent = 0;
  private nextStart = 0;

  constructor(
    private readonly grader: Grader,
    private readonly limits: Pick<GraderSettings, "rate" | "timeout" | "retries">,
    private readonly stop: AbortSignal,
  ) {}

  /** The response with its latency, or the last try's failure. Rejects if the run has to stop. */
  async send(question: Question): Promise<(Response & { latencyMs: number }) | RequestFailure> {
    for (let retry = 0; ; retry++) {
      await this.turn();
      const started = performance.now();
      try {
        const response = await this.tryOnce(question);
        return { ...response, latencyMs: Math.round(performance.now() - started) };
      } catch (error) {
        this.stop.throwIfAborted();
        if (!(error instanceof RequestFailure)) throw error;
        if (!error.worthRetrying) return error;
        if (error.retryAfterMs !== undefined) this.holdAll(error.retryAfterMs);
        if (retry === this.limits.retries) return error;
        if (error.retryAfterMs === undefined) await this.wait(backoff(retry));
      }
    }
  }

  /** A server's delay is for every request of ours, not only the one that it refused. */
  private holdAll(delayMs: number): void {
    if (delayMs > LONGEST_DELAY_MS) {
      const problem = `The server asks for a wait of ${Math.ceil(delayMs / 60_000)} minutes.`;
      throw new InputError(problem, "Run the same command then, to go on from here.");
    }
    this.nextStart = Math.max(this.nextStart, performance.now() + delayMs);
  }

  private async turn(): Promise<void> {
    while (performance.now() < this.nextStart) await this.wait(this.nextStart - performance.now());
    this.stop.throwIfAborted();
    const { rate } = this.limits;
    if (rate !== undefined) this.nextStart = performance.now() + 60_000 / rate;
    this.sent++;
  }

  private wait(ms: number): Promise<void> {
    return sleep(Math.min(Math.ceil(ms), LONGEST_TIMER_MS), undefined, { signal: this.stop });
  }

  /** Ends at the time-out even if the grader ignores its signal. */
  private tryOnce(question: Question): Promise<Response> {
    const { timeout } = this.limits;
    const controller = new AbortController();
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        release();
        reject(new RequestFailure(`no response within ${timeout} s`, true));
        controller.abort();
      };
      const timer = setTimeout(giveUp, Math.min(timeout * 1000, LONGEST_TIMER_MS));
      const release = () => {
        clearTimeout(timer);
        this.stop.removeEventListener("abort", giveUp);
      };
      this.stop.addEventListener("abort", giveUp);
      void this.grader.ask(question, controller.signal).finally(release).then(resolve, reject);
    });
  }
}

/** Spread a little, so that requests refused together do not return together. */
function backoff(retry: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** retry, LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
}
