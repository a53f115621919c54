import { existsSync, statSync } from "node:fs";

/** A label store starts out empty, while any other label file with no rows is a mistake. */
export function isEmptyStore(path: string): boolean {
  if (!path.endsWith(".jsonl") || !existsSync(path)) return false;
  const file = statSync(path);
  return file.isFile() && file.size === 0;
}
