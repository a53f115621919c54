import type { PinnedScale } from "../model/scale.js";
import type { Batch } from "./batch.js";

/** What a command needs of the reader, beyond the user's settings. */
export interface ReadRequest {
  /** Classes, what passes and how numbers are read, by check, as a policy pins them. The kind is still that of the rows. */
  scales?: ReadonlyMap<string, PinnedScale> | undefined;
  /** Columns to keep in `Answers.extra` and `Labels.extra`, where the input has them. */
  keep?: readonly string[] | undefined;
  /** Two inputs never share a group, even where their keys are equal. They still share labels. */
  apart?: boolean | undefined;
  /** With `--skip-invalid`, a malformed answer stays as a grader failure, so that no item vanishes. */
  malformedFails?: boolean | undefined;
  /** The first source's batches, if the caller has opened it: standard input can be read only once. */
  opened?: AsyncIterable<Batch> | undefined;
}
