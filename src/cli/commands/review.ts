import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { userInfo } from "node:os";
import { serve } from "../../gate/review/server.js";
import { Session } from "../../gate/review/session.js";
import { exportSheet, holdsUnimportedWork, importSheet } from "../../gate/review/sheet.js";
import type { ReviewFiles } from "../../gate/review/tasks.js";
import { InputError } from "../../model/errors.js";
import { statOf, writeWhole } from "../../model/files.js";
import { DEFAULT_FILES } from "../../model/options/gate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ReviewOptions, reviewOptions } from "../../model/options/review.js";
import { count, plural } from "../../render/format.js";
import { type Command, EXIT } from "../command.js";
import { printNotice, printResult } from "../messages.js";
import { extensionOf, guardOutputs, openForUser } from "../output-file.js";

export const command: Command<ReviewOptions> = {
  summary: "Label the gate's queue, on a local page or in a spreadsheet",
  details:
    "With no flags it serves the page, on this machine only. Labels go to the store. The gate's next run uses them, and so does any command given --labels calibrant-labels.jsonl.",
  operands: "",
  options: reviewOptions,
  example: "calibrant review --export to-label.csv",
  async run(_, options) {
    const settings = resolveOptions(reviewOptions, options);
    const files = {
      queue: settings.queue ?? DEFAULT_FILES.queue,
      store: settings.store ?? DEFAULT_FILES.store,
    };
    const rater = settings.rater?.trim() || ownName();
    if (settings.import !== undefined) {
      const { added, known, blank } = await importSheet(files, settings.import, rater);
      printNotice(
        `Added ${plural(added, "label")} to ${files.store}; ${count(known)} there already, ${count(blank)} left empty.`,
        ...(added > 0 ? ["Run the gate again to use them."] : []),
      );
    }
    if (settings.export !== undefined) await writeSheet(files, settings.export, rater);
    if ((settings.import ?? settings.export) === undefined)
      await servePage(new Session(files, rater), settings.port ?? 0, settings.open, files.store);
    return EXIT.fine;
  },
};

async function writeSheet(files: ReviewFiles, path: string, rater: string): Promise<void> {
  extensionOf("--export", path, [".csv"]);
  guardOutputs([path], [], files);
  if (statOf(path)?.size && (await holdsUnimportedWork(files, path))) {
    const remedy = "Import it first with --import, or name another file.";
    throw new InputError("This file holds something that is not in the store.", remedy, path);
  }
  const { csv, rows } = exportSheet(files, rater);
  writeWhole(path, csv);
  printNotice(
    `Wrote ${plural(rows, "row")} to ${path}. Fill in the label column, then run: calibrant review --import ${path}`,
  );
}

async function servePage(
  session: Session,
  port: number,
  open: boolean,
  store: string,
): Promise<void> {
  const { total, rater } = session.act({ type: "look" });
  if (total === 0)
    return printNotice("Nothing is waiting for a label. `calibrant gate` fills the queue.");
  const { url, server } = await serve(session, port);
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  printNotice(`${plural(total, "label")} to give, as ${rater}. Each is saved to ${store} at once.`);
  printNotice("Open this address. Ctrl-C stops.");
  printResult(`${url}\n`);
  if (open) await openForUser(url);
  await stopped;
  server.close().closeAllConnections();
}

/** Git's name first, since two people's machines may both call them `ubuntu`. */
function ownName(): string {
  try {
    const name = execFileSync("git", ["config", "user.name"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    return name.toString().trim() || userInfo().username;
  } catch {
    return userInfo().username;
  }
}
