/**
 * The rising sequence of rates closest to those seen, by pooling adjacent violators. Takes the
 * weight of events and non-events at each score, in order; each score must have some weight.
 */
export function isotonicFit(yes: Float64Array, no: Float64Array): Float64Array {
  return new IsotonicFitter(yes.length).fit(yes, no);
}

/** For many fits of one length: each reuses the memory, and overwrites the result, of the last. */
export class IsotonicFitter {
  private readonly events: Float64Array;
  private readonly mass: Float64Array;
  private readonly ends: Int32Array;

  constructor(length: number) {
    this.events = new Float64Array(length);
    this.mass = new Float64Array(length);
    this.ends = new Int32Array(length);
  }

  fit(yes: Float64Array, no: Float64Array): Float64Array {
    const { events, mass, ends } = this;
    let pools = 0;
    for (let cell = 0; cell < yes.length; cell++) {
      let poolEvents = yes[cell]!;
      let poolMass = poolEvents + no[cell]!;
      while (pools > 0 && events[pools - 1]! * poolMass >= poolEvents * mass[pools - 1]!) {
        pools--;
        poolEvents += events[pools]!;
        poolMass += mass[pools]!;
      }
      events[pools] = poolEvents;
      mass[pools] = poolMass;
      ends[pools++] = cell + 1;
    }
    // From the top down, so that the rates can take the place of the pools' events.
    for (let cell = yes.length - 1; pools-- > 0; ) {
      const rate = events[pools]! / mass[pools]!;
      for (const start = pools > 0 ? ends[pools - 1]! : 0; cell >= start; cell--)
        events[cell] = rate;
    }
    return events;
  }
}
