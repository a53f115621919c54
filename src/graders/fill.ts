import type { Journal } from "./journal.js";
import type { Ledger } from "./ledger.js";
import { type GradedRow, type Outcome, rowsOf, type Task } from "./rows.js";
import type { Session } from "./session.js";
import type { GraderSettings } from "./settings.js";

const MOST_PROBES = 3;

/**
 * The model asked for, if earlier answers show it to be a version and no alias. Null for a grader
 * of the user's own that has no versions. Otherwise undefined.
 */
export function exactVersion(ledger: Ledger, { model }: GraderSettings): string | null | undefined {
  return ledger.versions.has(model ?? null) ? (model ?? null) : undefined;
}

/**
 * Asks for every answer that the ledger lacks, and returns the new rows. An earlier answer counts
 * only if it is of the version answering now. Behind an alias that is known only from a response,
 * so what must be asked in any case goes first.
 */
export async function fill(
  ledger: Ledger,
  session: Session,
  settings: GraderSettings,
  journal: Journal | undefined,
): Promise<GradedRow[]> {
  const added: GradedRow[] = [];
  const record = (task: Task, outcome: Outcome) => {
    const fresh = ledger.add(rowsOf(task, outcome, settings.name));
    journal?.add(fresh);
    added.push(...fresh);
  };
  // A probe that fails says nothing of the answer that its item has already.
  const recordProbe = (task: Task, outcome: Outcome) => {
    if (session.version !== undefined) record(task, outcome);
  };

  const exact = exactVersion(ledger, settings);
  try {
    await session.run(ledger.tasks(exact), record);
    if (exact !== undefined && session.version === undefined) return added;
    for (const probe of ledger.allTasks().slice(0, MOST_PROBES)) {
      if (session.version === undefined) await session.run([probe], recordProbe);
    }
    if (session.version !== undefined) await session.run(ledger.tasks(session.version), record);
    return added;
  } finally {
    const [first = exact ?? null] = session.versions;
    ledger.attribute(first);
  }
}
