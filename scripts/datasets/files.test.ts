import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { datasetFiles } from "./files.js";

test("the committed datasets are what `npm run datasets` writes", () => {
  const stale = [...datasetFiles()].filter(
    ([name, text]) =>
      readFileSync(new URL(`../../datasets/${name}`, import.meta.url), "utf8") !== text,
  );
  expect(stale.map(([name]) => name)).toEqual([]);
});
