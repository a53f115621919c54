/**
 * The rising sequence of rates closest to those seen, by pooling adjacent violators. Takes the
 * weight of events and non-events at each score, in order; each score must have some weight.
 */
export function isotonicFit(yes: ArrayLike<number>, no: ArrayLike<number>): Float64Array {
  const { length } = yes;
  const events = new Float64Array(length);
  const mass = new Float64Array(length);
  const ends = new Uint32Array(length);
  let pools = 0;
  for (let cell = 0; cell < length; cell++) {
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
  const fitted = new Float64Array(length);
  for (let pool = 0, cell = 0; pool < pools; pool++) {
    for (; cell < ends[pool]!; cell++) fitted[cell] = events[pool]! / mass[pool]!;
  }
  return fitted;
}
