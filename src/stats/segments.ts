/** The cells from `from` up to `to`, and their sums. */
export interface Segment {
  from: number;
  to: number;
  events: number;
  trials: number;
}

// Twice the log likelihood ratio. The best of all cuts of a constant rate seldom reaches it.
const EVIDENCE = 11;

/** Cuts a row of cells wherever the rate of events changes, by binary segmentation. */
export function rateSegments(events: Float64Array, trials: Float64Array): Segment[] {
  const done: Segment[] = [];
  const open = [segment(events, trials, 0, events.length)];
  for (let whole = open.pop(); whole !== undefined; whole = open.pop()) {
    const cut = bestCut(events, trials, whole);
    if (cut === null) done.push(whole);
    else
      open.push(segment(events, trials, cut, whole.to), segment(events, trials, whole.from, cut));
  }
  return done;
}

export function segment(
  events: Float64Array,
  trials: Float64Array,
  from: number,
  to: number,
): Segment {
  const sum = (cells: Float64Array) => cells.subarray(from, to).reduce((a, b) => a + b, 0);
  return { from, to, events: sum(events), trials: sum(trials) };
}

function bestCut(events: Float64Array, trials: Float64Array, whole: Segment): number | null {
  let best: number | null = null;
  let bestFit = logLikelihood(whole.events, whole.trials) + EVIDENCE / 2;
  let [eventsBelow, trialsBelow] = [0, 0];
  for (let cut = whole.from + 1; cut < whole.to; cut++) {
    eventsBelow += events[cut - 1]!;
    trialsBelow += trials[cut - 1]!;
    // The best cut is never between two cells of the same rate.
    if (events[cut - 1]! * trials[cut]! === events[cut]! * trials[cut - 1]!) continue;
    const fit =
      logLikelihood(eventsBelow, trialsBelow) +
      logLikelihood(whole.events - eventsBelow, whole.trials - trialsBelow);
    if (fit > bestFit) [best, bestFit] = [cut, fit];
  }
  return best;
}

function logLikelihood(events: number, trials: number): number {
  if (events <= 0 || events >= trials) return 0;
  const rate = events / trials;
  return events * Math.log(rate) + (trials - events) * Math.log1p(-rate);
}
