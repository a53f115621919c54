/** Each is set well above real use. Reaching one nearly always means that a column was misread. */
export const LIMITS = {
  groups: 10_000,
  /** Options or levels of one check. */
  classes: 25_000,
  /** Answers times classes, in one group's distributions. */
  probabilities: 200_000_000,
} as const;
