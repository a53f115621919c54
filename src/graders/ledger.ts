import type { Check } from "./grader.js";
import type { ItemLabels } from "./item-labels.js";
import type { Item } from "./items.js";
import { askedKey, type GradedRow, type Task } from "./rows.js";

/** Everything that is to be graded, and by whom. */
export interface Job {
  items: Item[];
  labels: ItemLabels;
  checks: Check[];
  repeat: number;
  grader: string;
  takesAllChecks: boolean;
}

/** Which answers there are, from earlier runs and this one, and which are still to be asked for. */
export class Ledger {
  /** Earlier answers to a state that has since changed. */
  readonly outdated: GradedRow[] = [];
  /** The versions of this grader that earlier answers came from. */
  readonly versions = new Set<string | null>();
  private readonly byKey = new Map<string, GradedRow[]>();
  private readonly askedNow = new Set<string>();
  private readonly states: Map<string, string>;
  private readonly checks: Map<string, Check>;

  constructor(
    private readonly job: Job,
    earlier: GradedRow[],
  ) {
    this.states = new Map(job.items.map(({ name, stateHash }) => [name, stateHash]));
    this.checks = new Map(job.checks.map((check) => [check.name, check]));
    for (const row of earlier) {
      const changed = this.isOfJob(row) && this.states.get(row.item) !== row.state_hash;
      if (changed) this.outdated.push(row);
      else this.keep(row);
      if (row.grader === job.grader && row.error === undefined) this.versions.add(row.version);
    }
  }

  /** Requests for what no version has answered, or with `version`, for what that one has not. */
  tasks(version?: string | null): Task[] {
    return this.tasksFor((key) => {
      const answers = this.answersAt(key);
      if (version === undefined) return answers.length === 0;
      return answers.every((row) => row.version !== version);
    });
  }

  /** Requests for all that this run has not asked, whatever earlier runs answered. */
  allTasks(): Task[] {
    return this.tasksFor(() => true);
  }

  /** Notes this run's rows. Returns those that are not there already, as the file should have them. */
  add(rows: GradedRow[]): GradedRow[] {
    for (const row of rows) this.askedNow.add(askedKey(row));
    return rows.filter((row) => this.keep(row)).map((row) => this.withTodaysLabels(row));
  }

  /** This run's failures that came before any answer belong with the version that then answered. */
  attribute(version: string | null): void {
    for (const key of this.askedNow) {
      const rows = this.byKey.get(key)!;
      const last = rows.at(-1)!;
      if (last.error === undefined || last.version !== null) continue;
      this.keep({
        ...last,
        version: version ?? rows.findLast(isFailureOfVersion)?.version ?? null,
      });
    }
  }

  /** Every row, in an order that does not depend on when answers arrived. */
  rows(): GradedRow[] {
    return [...this.byKey.keys()]
      .sort()
      .flatMap((key) => this.byKey.get(key)!.map((row) => this.withTodaysLabels(row)));
  }

  /** An answer stands. A failure gives way to a later row of its version, or to any if it has none. */
  private keep(row: GradedRow): boolean {
    const key = askedKey(row);
    const rows = this.byKey.get(key) ?? [];
    if (this.answersAt(key).some(({ version }) => version === row.version)) return false;
    const stands = ({ error, version }: GradedRow) =>
      error === undefined || (version !== null && version !== row.version);
    this.byKey.set(key, [...rows.filter(stands), row]);
    return true;
  }

  /** Labels and what passes come from today's items and suite, whenever the answer was given. */
  private withTodaysLabels(row: GradedRow): GradedRow {
    if (!this.isOfJob(row)) return row;
    const check = this.checks.get(row.check);
    const pass = check?.fingerprint === row.rubric ? check.pass : row.pass;
    return { ...row, pass, ...this.job.labels.of(row.item, row.check) };
  }

  private isOfJob(row: GradedRow): boolean {
    return row.grader === this.job.grader && this.states.has(row.item);
  }

  private answersAt(key: string): GradedRow[] {
    return this.byKey.get(key)?.filter(({ error }) => error === undefined) ?? [];
  }

  private keyOf(item: Item, { name, fingerprint }: Check, run: number): string {
    return askedKey({
      item: item.name,
      check: name,
      grader: this.job.grader,
      rubric: fingerprint,
      run,
    });
  }

  private tasksFor(wanted: (key: string) => boolean): Task[] {
    const tasks: Task[] = [];
    for (let run = 1; run <= this.job.repeat; run++) {
      for (const item of this.job.items) {
        const checks = this.job.checks.filter((check) => {
          const key = this.keyOf(item, check, run);
          return !this.askedNow.has(key) && wanted(key);
        });
        if (!this.job.takesAllChecks)
          tasks.push(...checks.map((one) => ({ item, run, checks: [one] })));
        else if (checks.length > 0) tasks.push({ item, run, checks });
      }
    }
    return tasks;
  }
}

function isFailureOfVersion({ error, version }: GradedRow): boolean {
  return error !== undefined && version !== null;
}
