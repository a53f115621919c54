import type { Archive, JsonObject } from "./format.js";
import { objectOf, objectsOf } from "./json.js";

// An unfinished run has only the journal's copy of the header.
const HEADERS = ["header.json", "_journal/start.json"];
const SAMPLE = /^samples\/.+_epoch_\d+(?<chunked>\/sample)?\.json$/;

export function isInspectArchive(names: readonly string[]): boolean {
  return HEADERS.some((name) => names.includes(name));
}

/** An Inspect `.eval` file as records of the `inspect` format: a log for each sample. */
export async function* inspectRecords(archive: Archive): AsyncGenerator<JsonObject> {
  const names = new Set(archive.names);
  const header = objectOf(await archive.json(HEADERS.find((name) => names.has(name))!));
  const chunks = eventChunks(names);
  yield { ...header, samples: [] };
  for (const name of names) {
    const match = SAMPLE.exec(name);
    if (match === null) continue;
    const sample = objectOf(await archive.json(name));
    if (match.groups?.chunked !== undefined) {
      const folder = name.slice(0, -"sample.json".length);
      if (names.has(`${folder}metadata.json`))
        sample.metadata = await archive.json(`${folder}metadata.json`);
      const events = (chunks.get(folder) ?? []).map((chunk) => archive.json(chunk));
      sample.events = (await Promise.all(events)).flatMap(objectsOf);
    }
    yield { ...header, samples: [sample] };
  }
}

/** For each sample's folder in the chunked layout, its event files in order. */
function eventChunks(names: Iterable<string>): Map<string, string[]> {
  const chunks = new Map<string, string[]>();
  const numbered = [...names].flatMap((name) => {
    const match = /^(samples\/.+\/)events\/(\d+)\.json$/.exec(name);
    return match === null ? [] : [{ name, folder: match[1]!, start: Number(match[2]) }];
  });
  for (const { name, folder } of numbered.sort((a, b) => a.start - b.start))
    chunks.set(folder, [...(chunks.get(folder) ?? []), name]);
  return chunks;
}
