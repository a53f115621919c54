import type { OptionTable } from "../model/options/option.js";

/** The exit statuses, which scripts and CI rely on. */
export const EXIT = {
  fine: 0,
  /** A gate failed, drift was found, or the verdict is to keep the old grader. */
  failed: 1,
  badInput: 2,
  /** Items need review, or a verdict is inconclusive. */
  personNeeded: 3,
} as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** What each file in `commands/` exports as `command`. */
export interface Command<Options = never> {
  /** One line for `--help`. */
  summary: string;
  /** For its own `--help`: what to give it, and what comes of it. */
  details: string;
  /** What follows the command's name, such as `FILE...`. */
  operands: string;
  options: OptionTable;
  /** Ends `--help`. It must run from the root of a checkout. */
  example: string;
  /**
   * @param operands For `FILE...`, never empty: piped input arrives as `-`.
   * @param options Flags over the config file, unchecked: the same object that the library takes.
   */
  run(operands: string[], options: Options): Promise<ExitStatus>;
}
