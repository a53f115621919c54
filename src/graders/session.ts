import { setMaxListeners } from "node:events";
import { InputError } from "../model/errors.js";
import { reportProgress } from "../model/progress.js";
import { type Budget, costOf } from "./budget.js";
import { type Grader, RequestFailure } from "./grader.js";
import type { Outcome, Task } from "./rows.js";
import { Sender } from "./sender.js";
import type { GraderSettings } from "./settings.js";

/** So many requests in a row, each out of retries, mean that the server is down. */
const MOST_UNREACHED = 20;

/** One run's requests: so many at a time, within the budget, until done or stopped. */
export class Session {
  /** The version that answered last. Undefined until one has. */
  version: string | null | undefined;
  readonly versions = new Set<string | null>();
  readonly usage = { inputTokens: 0, outputTokens: 0, costUsd: null as number | null };
  capReached = false;
  private readonly fatal = new AbortController();
  private readonly stop: AbortSignal;
  private readonly sender: Sender;
  private unreached = 0;

  constructor(
    grader: Grader,
    private readonly settings: GraderSettings,
    private readonly budget: Budget,
    interrupt: AbortSignal | undefined,
  ) {
    this.stop = AbortSignal.any([this.fatal.signal, ...(interrupt ? [interrupt] : [])]);
    setMaxListeners(0, this.stop);
    this.sender = new Sender(grader, settings, this.stop);
  }

  get requests(): number {
    return this.sender.sent;
  }

  get stopped(): boolean {
    return this.capReached || this.stop.aborted;
  }

  /** Gives each outcome to `record` as it arrives. Rejects if no request can succeed. */
  async run(tasks: Task[], record: (task: Task, outcome: Outcome) => void): Promise<void> {
    let next = 0;
    let done = 0;
    const work = async () => {
      while (next < tasks.length && !this.stopped) {
        await this.perform(tasks[next++]!, record).catch((error: unknown) => {
          if (!this.stop.aborted) this.fatal.abort(error);
        });
        reportProgress("Grading", ++done, tasks.length);
      }
    };
    await Promise.all(Array.from({ length: this.settings.concurrency }, work));
    this.fatal.signal.throwIfAborted();
  }

  private async perform(task: Task, record: (task: Task, outcome: Outcome) => void): Promise<void> {
    if (!(await this.budget.reserve(task))) {
      this.capReached = true;
      return;
    }
    let charge: number | null = 0;
    try {
      const { item, checks } = task;
      const response = await this.sender.send({ item: item.name, state: item.state, checks });
      if (response instanceof RequestFailure) {
        record(task, this.failed(task, response));
        this.requireReachable(response);
      } else {
        charge = costOf(response, this.settings);
        record(task, this.counted({ ...response, costUsd: charge }));
      }
    } finally {
      this.budget.settle(task, charge);
    }
  }

  private counted(outcome: Outcome): Outcome {
    this.version = outcome.version;
    this.versions.add(outcome.version);
    this.unreached = 0;
    this.usage.inputTokens += outcome.inputTokens ?? 0;
    this.usage.outputTokens += outcome.outputTokens ?? 0;
    if (outcome.costUsd !== null) this.usage.costUsd = (this.usage.costUsd ?? 0) + outcome.costUsd;
    return outcome;
  }

  private failed({ checks }: Task, { message }: RequestFailure): Outcome {
    const answers = checks.map(() => ({ error: message }));
    const unknown = { inputTokens: null, outputTokens: null, latencyMs: null, costUsd: null };
    return { ...unknown, version: this.version ?? null, answers };
  }

  private requireReachable({ worthRetrying, message }: RequestFailure): void {
    this.unreached = worthRetrying ? this.unreached + 1 : 0;
    if (this.unreached < MOST_UNREACHED) return;
    throw new InputError(
      `${MOST_UNREACHED} requests in a row failed, the last with: ${message.slice(0, 200)}.`,
      "Check that the grader is up, then run the same command to go on from here.",
    );
  }
}
