import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { graderServer } from "../../testing/grader-server.js";
import { attempt } from "../../testing/sturdy/attempt.js";
import { cases, TIME_LIMIT } from "../../testing/sturdy/faults.js";
import { allSpecimens, mangled } from "../../testing/sturdy/specimens.js";

const server = await graderServer(() => ({}));
afterAll(() => server.close());

/** Any change to these fails a checksum, unless it falls on something that is not read. */
const CHECKSUMMED = /\.(gz|zip|xlsx)$/;

test.each(await allSpecimens(server.url))("%s, mangled", TIME_LIMIT, async (_, specimen) => {
  const { file, content, commands, beside } = specimen;
  const run = (command: string, bytes: string | Uint8Array) =>
    attempt(command.split(" "), { ...beside, [file]: bytes });
  for (const command of commands) {
    const sound = await run(command, content);
    expect(sound.status, sound.stderr).not.toBe(2);
    const property = fc.asyncProperty(mangled(specimen), async (bytes) => {
      const { faults, status, stdout } = await run(command, bytes);
      expect(faults).toEqual([]);
      if (CHECKSUMMED.test(file) && status !== 2) expect(stdout).toBe(sound.stdout);
    });
    await fc.assert(property, cases(30 / commands.length));
  }
});
