// Usage: npm run build, or tsx scripts/build.ts FOLDER for the code alone, without types.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.js";

const folder = process.argv[2];
if (folder === undefined) {
  rmSync("dist", { recursive: true, force: true });
  await bundle("dist");
  const tsc = new URL("bin/tsc", import.meta.resolve("typescript/package.json"));
  execFileSync(process.execPath, [fileURLToPath(tsc), "-p", "tsconfig.build.json"], {
    stdio: "inherit",
  });
} else {
  await bundle(folder);
}
