import { chat } from "./chat.js";
import { deepeval } from "./deepeval.js";
import type { Format, JsonObject } from "./format.js";
import { inspect } from "./inspect.js";
import { jev } from "./jev.js";
import { jevals } from "./jevals.js";
import { labelStudio } from "./label-studio.js";
import { langfuse } from "./langfuse.js";
import { promptfoo } from "./promptfoo.js";
import { byRole } from "./roles.js";

export { inspectRecords, isInspectArchive } from "./inspect-archive.js";

/** In the order tried. Logged calls come last, as other tools' exports may hold some. */
export const formats: readonly Format[] = [
  promptfoo,
  inspect,
  langfuse,
  jevals,
  labelStudio,
  deepeval,
  jev,
  chat,
].map(byRole);

/** The tool whose export has this record, if any. */
export function recogniseFormat(record: JsonObject): Format | undefined {
  return formats.find((format) => format.recognises(record));
}
