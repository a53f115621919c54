/** One simulated figure, and the promise that it is held to. */
export interface Finding {
  /** What was simulated, such as `weak grader, 300 items`. */
  setting: string;
  /** What was measured, such as `pass promise broken`. */
  measure: string;
  value: number;
  atMost?: number;
  atLeast?: number;
  /** A hope, not a promise: a miss is printed, and does not fail the run. */
  aim?: boolean;
  /**
   * For a share of samples whose true value may sit right at the limit, as an exact test's does:
   * the number of samples. It then fails only if it passes the limit by more than chance allows.
   */
  samples?: number;
}

/**
 * What each `*.study.ts` in this folder exports as `study`.
 * @param effort Multiplies the number of samples: 1 for the full run, less for a quick look.
 */
export type Study = (effort: number) => AsyncIterable<Finding>;
