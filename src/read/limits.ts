/** Each is set well above real use. Reaching one nearly always means that a column was misread. */
export const LIMITS = {
  groups: 10_000,
  /** Options or levels of one check. */
  classes: 25_000,
  /** Answers times classes, in one group's distributions. */
  probabilities: 200_000_000,
  /** The size of a rating, label, latency or cost, so that sums of their squares stay finite. */
  magnitude: 1e18,
  /** The lowest sample rate above 0, so that sums of squared weights stay finite. */
  sampleRate: 1e-12,
  /** The counts of one group, summed. Beyond this, adding one more item changes nothing. */
  items: Number.MAX_SAFE_INTEGER,
} as const;
