// Usage: npm run datasets. Every draw is seeded, so the files come out the same each time.
import { writeFileSync } from "node:fs";
import { datasetFiles } from "./files.js";

for (const [name, text] of datasetFiles()) {
  writeFileSync(new URL(`../../datasets/${name}`, import.meta.url), text);
}
