import { digestOf } from "./digest.js";
import type { Curve } from "./curve.js";
import type { GradedCheck } from "./policy.js";
import type { Scale } from "./scale.js";

export const MAPS_FORMAT = 1;

/** The stored file of recalibration maps. See docs/recalibrating.md. */
export interface MapFile {
  format: typeof MAPS_FORMAT;
  maps: StoredMap[];
}

/** One group's map, pinned as a policy's band is. */
export interface StoredMap
  extends Pick<GradedCheck, "grader" | "version" | "rubric" | "fingerprint" | "readAs"> {
  check: string;
  /** Where the grader has no name, that of its file or key. It only tells two such maps apart. */
  source?: string | undefined;
  scale: Scale;
  of: Subject;
  curve: Curve;
  fitted: FittedItems;
}

/**
 * What the curve is applied to: P(yes), the score, the top answer's own number, or (a temperature
 * only) the whole distribution.
 */
export const SUBJECTS = ["yes", "pass", "top-answer", "distribution"] as const;

export type Subject = (typeof SUBJECTS)[number];

/** The items whose labels chose and fitted a map. */
export interface FittedItems {
  /** Of the labelled items, the share that was drawn, and the seed of that draw. */
  share: number;
  seed: number;
  /** False where some rows had no `item`. Those are known again only in the very same input. */
  named: boolean;
  /** Their 32-bit hashes, ascending and little-endian, in base64. It gives away no name. */
  hashes: string;
}

/** Made from the curve itself, so that an edited or refitted map is another map. */
export function mapName({ of, curve }: StoredMap): string {
  const parameters = Object.entries(curve).sort(([a], [b]) => (a < b ? -1 : 1));
  return `map-${digestOf([of, parameters], 8)}`;
}

export function packHashes(hashes: Uint32Array): string {
  return Buffer.from(hashes.toSorted().buffer).toString("base64");
}

/** As signed numbers, which a Set holds far faster. Look a hash up as `hash | 0`. */
export function unpackHashes(packed: string): Set<number> {
  return new Set(new Int32Array(Uint8Array.from(Buffer.from(packed, "base64")).buffer));
}
