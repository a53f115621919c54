import type { Format, JsonObject } from "./format.js";

export { inspectRecords, isInspectArchive } from "./inspect-archive.js";

export const formats: readonly Format[] = [];

/** The tool whose export begins with this record, if any. */
export function recogniseFormat(first: JsonObject): Format | undefined {
  return formats.find((format) => format.recognises(first));
}
