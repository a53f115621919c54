import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

/** The program as V8 compiled it at build time. Another Node finds none, and compiles its own. */
export function cacheFile(folder: string): string {
  return join(folder, `program-${process.versions.v8}-${process.arch}.cache`);
}

/** The bundled command. Compiling it afresh would take a third of a short run. */
export function loadProgram(folder: string): { script: Script; run: () => void } {
  const filename = join(folder, "program.cjs");
  const cache = cacheFile(folder);
  const script = new Script(`(function (require) {${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  const start = script.runInThisContext() as (require: NodeJS.Require) => void;
  return { script, run: () => start(createRequire(filename)) };
}
