const MAP_SUFFIX = /(?:^|\+)(map-[0-9a-f]{8})$/;

/**
 * Recalibrated answers are a version of their own, such as `2.0+map-1a2b3c4d`. So they are never
 * pooled with raw ones, and a policy made for one kind does not fit the other.
 */
export function versionWithMap(version: string | null, mapName: string): string {
  return version === null ? mapName : `${version}+${mapName}`;
}

/** The map that answers of this version went through; null for a grader's own answers. */
export function mapNamedIn(version: string | null): string | null {
  return MAP_SUFFIX.exec(version ?? "")?.[1] ?? null;
}
