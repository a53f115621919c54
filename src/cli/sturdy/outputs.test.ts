import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cliPath, scratch } from "../../testing/cli.js";
import { jsonLines } from "../../testing/gate.js";
import { attempt, type Files } from "../../testing/sturdy/attempt.js";
import { PLAIN, rowsOf } from "../../testing/sturdy/suites.js";

const answers = (version: number) => jsonLines(rowsOf({ ...PLAIN, kind: "ordinal" }, version));
const config = {
  levels: "poor,fair,good",
  grader: { type: "command", command: "cat" },
  checks: { c0: { question: "Good?", levels: ["poor", "fair", "good"] } },
};

/** Inputs are told by their content, so they can be given an ending that an output may have. */
async function inputs(ending: string): Promise<Files> {
  const files = {
    [`a${ending}`]: answers(1),
    [`b${ending}`]: answers(2),
    [`config${ending}`]: JSON.stringify(config),
  };
  const made = async (command: string, name: string) =>
    (await attempt(`${command} a${ending} --config config${ending}`.split(" "), files)).written[
      name
    ]!;
  const policy = JSON.stringify({ format: 1, checks: { c0: { failBelow: 0.01, passAt: 0.99 } } });
  Object.assign(files, { [`policy${ending}`]: policy });
  return {
    ...files,
    [`labels${ending}`]: jsonLines([{ item: "i1", label: "good" }]),
    [`texts${ending}`]: jsonLines([{ item: "i1", state: "text" }]),
    [`maps${ending}`]: await made(
      "recalibrate --json --method temperature --save m.json",
      "m.json",
    ),
    [`queue${ending}`]: await made(`gate --policy policy${ending}`, "calibrant-queue.jsonl"),
  };
}

/** `*` stands for the ending. The output's flag comes last. */
const WRITERS: [command: string, ending: string][] = [
  ["report a* --labels labels* --out", ".md"],
  ["thresholds a* --labels labels* --out", ".json"],
  ["thresholds a* --policy", ".json"],
  ["thresholds a* --policy policy* --out", ".md"],
  ...["--out", "--junit", "--summary", "--queue"].map((flag): [string, string] => [
    `gate a* --policy policy* --items texts* --labels labels* ${flag}`,
    ".json",
  ]),
  ["review --rater r --queue queue* --export", ".csv"],
  ["sample b* --map label= --out", ".csv"],
  ["compare a* b* --out", ".csv"],
  ["drift a* b* --policy policy* --out", ".json"],
  ["recalibrate a* --out", ".json"],
  ["recalibrate a* --json --method temperature --save", ".json"],
  ["recalibrate a* --apply maps* --out", ".json"],
  ["rules a* --out", ".json"],
  ["convert a* --labels labels* --out", ".csv"],
  ["init a* --out", ".yaml"],
  ["grade texts* --out", ".jsonl"],
];

describe.each(WRITERS)("%s", async (command, ending) => {
  const files = await inputs(ending);
  const [name, ...rest] = command.replaceAll("*", ending).split(" ");
  const withOutput = (path: string) => [name!, `--config`, `config${ending}`, ...rest, path];

  test("never writes over a file that it reads", async () => {
    for (const input of withOutput("").filter((arg) => arg in files)) {
      const { status, written, faults } = await attempt(withOutput(`./${input}`), files);
      expect({ input, status, written, faults }).toEqual({
        input,
        status: 2,
        written: {},
        faults: [],
      });
    }
  });

  test("names a place that cannot be written", async () => {
    const places = [`a${ending}/o${ending}`, `folder${ending}`, "o".repeat(300) + ending];
    for (const place of places) {
      const run = await attempt(withOutput(place), { ...files, [`folder${ending}/x`]: "" });
      expect(run).toMatchObject({ status: 2, faults: [], stderr: expect.stringContaining(place) });
    }
  });

  test("leaves nothing half written on a full disk", () => {
    const cwd = scratch(files);
    const { status, stderr } = spawnSync(
      "sh",
      [
        "-c",
        'ulimit -f 0 && exec "$@"',
        "sh",
        process.execPath,
        cliPath,
        ...withOutput(`o${ending}`),
      ],
      { cwd, encoding: "utf8" },
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Error: [^\n]*too large[^\n]*\n$/)]);
    const added = readdirSync(cwd).filter((file) => !(file in files));
    expect(
      added.filter((file) => readFileSync(join(cwd, file)).length > 0 || /tmp|lock/.test(file)),
    ).toEqual([]);
  });
});
