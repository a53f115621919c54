import type { Dataset } from "../model/dataset.js";
import type { Input, Source } from "./input.js";
import { type DatasetOptions, prepare, type ReadRequest } from "./prepare.js";

/** Reads answers and labels from files or from data in memory. */
export function readDataset(
  input: Input,
  options: DatasetOptions = {},
  request: ReadRequest = {},
): Promise<Dataset> {
  return readSources(sourcesOf(input), options, request);
}

/** As `readDataset`, for several sources of any sort. `Group.inputs` holds positions among them. */
export async function readSources(
  sources: readonly Source[],
  options: DatasetOptions = {},
  request: ReadRequest = {},
): Promise<Dataset> {
  return (await prepare(sources, options, request)).dataset;
}

export function sourcesOf(input: Input): readonly Source[] {
  return Array.isArray(input) && typeof input[0] === "string"
    ? (input as string[])
    : [input as Source];
}
