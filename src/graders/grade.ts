import type { Warning } from "../model/errors.js";
import { type GradeFlags, runOptions } from "../model/options/grade.js";
import { type PerCheck, resolveOptions } from "../model/options/resolve.js";
import type { RubricSettings } from "../model/suite.js";
import type { Input } from "../read/input.js";
import { denoise } from "../stats/denoise.js";
import { Budget, guessCost } from "./budget.js";
import { judgedChecks } from "./checks.js";
import { requireKey } from "./endpoint.js";
import { exactVersion, fill } from "./fill.js";
import type { GraderFunction } from "./function.js";
import { readItems } from "./items.js";
import { Journal, readJournal } from "./journal.js";
import { type Job, Ledger } from "./ledger.js";
import { failuresByReason, type GradeResult } from "./result.js";
import type { Task } from "./rows.js";
import { Session } from "./session.js";
import { type GraderOption, type GraderSettings, graderSettings } from "./settings.js";
import { answerWarnings, LABELS_NOT_COPIED, outdatedWarning } from "./warnings.js";

export interface GradeOptions extends GradeFlags, PerCheck<RubricSettings> {
  grader?: GraderOption | GraderFunction | undefined;
  /** A JSON Lines file to write answers to as they arrive, and to resume from. */
  out?: string | undefined;
  /** Stops the run. What has been answered is kept and returned. */
  signal?: AbortSignal | undefined;
  /** The config file's path. A grader's command is run from its folder. */
  config?: string | undefined;
}

type Progress = Omit<GradeResult, "grader" | "baseUrl" | "items" | "checks" | "repeat" | "rows">;

/** Runs items, each `{item, state}`, through a grader on every judged check of the suite. */
export async function grade(input: Input, options: GradeOptions): Promise<GradeResult> {
  const { repeat, maxCost, dryRun } = resolveOptions(runOptions, options);
  const settings = graderSettings(options);
  const checks = judgedChecks(options);
  const budget = new Budget(maxCost, settings);
  const { connect } = await import("./connect.js");
  const { grader, endpoint } = connect(settings, checks, options.config);
  if (endpoint && !dryRun) requireKey(endpoint);
  const names = checks.map(({ name }) => name);
  const { takesAllChecks } = grader;
  const { items, labels } = await readItems(input, options, names);
  const job: Job = { items, labels, checks, repeat, grader: settings.name, takesAllChecks };
  const wanted = items.length * checks.length * repeat;

  const { out, signal } = options;
  const journal = out === undefined || dryRun ? undefined : new Journal(out);
  try {
    const ledger = new Ledger(job, out === undefined ? [] : readJournal(out));
    const session = new Session(grader, settings, budget, signal);
    const { warnings, ...progress } = dryRun
      ? plan(ledger, settings, wanted)
      : await run(ledger, session, settings, journal, wanted);
    return {
      grader: settings.name,
      baseUrl: endpoint?.url ?? null,
      items: items.length,
      checks: checks.map(({ name, fingerprint }) => ({ check: name, rubric: fingerprint })),
      repeat,
      ...progress,
      warnings: labels.copied ? warnings : [...warnings, LABELS_NOT_COPIED],
      rows: ledger.rows(),
    };
  } finally {
    journal?.close();
  }
}

function plan(ledger: Ledger, settings: GraderSettings, wanted: number): Progress {
  const exact = exactVersion(ledger, settings);
  const needed = ledger.tasks(exact);
  const most = exact === undefined ? ledger.allTasks() : needed;
  const costs = most.map((task) => guessCost(task, settings));
  const priced = (settings.inputPrice ?? settings.outputPrice) !== undefined;
  return {
    status: "dry-run",
    versions: [],
    requests: most.length,
    fewestRequests: Math.max(needed.length, Math.min(1, most.length)),
    answered: 0,
    failed: 0,
    reused: wanted - answersIn(most),
    remaining: answersIn(most),
    failures: [],
    inputTokens: 0,
    outputTokens: 0,
    costUsd: priced ? costs.reduce((sum: number, cost) => sum + cost!, 0) : null,
    warnings: [],
  };
}

async function run(
  ledger: Ledger,
  session: Session,
  settings: GraderSettings,
  journal: Journal | undefined,
  wanted: number,
): Promise<Progress> {
  const warnings: Warning[] = [];
  if (journal && ledger.outdated.length > 0)
    warnings.push(outdatedWarning(ledger.outdated.length, journal.setAside(ledger.outdated)));
  // Before, to mend a torn line; after, to drop the failures that now have answers.
  journal?.replace(ledger.rows());
  const added = await fill(ledger, session, settings, journal).finally(() =>
    journal?.replace(ledger.rows()),
  );

  const version = session.version === undefined ? exactVersion(ledger, settings) : session.version;
  const remaining = answersIn(version === undefined ? ledger.allTasks() : ledger.tasks(version));
  const failed = added.filter(({ error }) => error !== undefined).length;
  const versions = [...session.versions];
  const { costUsd, ...tokens } = session.usage;
  return {
    status: remaining === 0 ? "complete" : whyUnfinished(session),
    versions,
    requests: session.requests,
    fewestRequests: null,
    answered: added.length - failed,
    failed,
    reused: wanted - added.length - remaining,
    remaining,
    failures: failuresByReason(added),
    ...tokens,
    costUsd: costUsd === null ? null : denoise(costUsd),
    warnings: [...warnings, ...answerWarnings(added, versions)],
  };
}

function whyUnfinished({ capReached, stopped }: Session): GradeResult["status"] {
  if (capReached) return "cost-cap";
  return stopped ? "interrupted" : "unverified";
}

function answersIn(tasks: Task[]): number {
  return tasks.reduce((sum, { checks }) => sum + checks.length, 0);
}
