/**
 * The lower binomial tail along a path on which trials and events only grow. A move costs a few
 * multiplications, where a tail worked out afresh costs thousands. Good to about 1e-14, and while
 * the chance of no event at all does not underflow.
 */
export class TailWalk {
  trials = 0;
  events = 0;
  /** The chance of at most `events` in `trials`. */
  tail = 1;
  private exactly = 1;

  constructor(private readonly rate: number) {}

  moveTo(trials: number, events: number): this {
    const { rate } = this;
    for (; this.trials < trials; this.trials++) {
      this.tail -= this.exactly * rate;
      this.exactly *= ((this.trials + 1) / (this.trials + 1 - this.events)) * (1 - rate);
    }
    for (; this.events < events; this.events++) {
      this.exactly *= ((trials - this.events) / (this.events + 1)) * (rate / (1 - rate));
      this.tail += this.exactly;
    }
    return this;
  }
}
