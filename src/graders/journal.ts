import * as fs from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../model/errors.js";
import { cannotWrite, writeWhole } from "../model/files.js";
import { objectOf } from "../read/formats/json.js";
import { parseBody } from "./response.js";
import type { GradedRow } from "./rows.js";

/** The rows that earlier runs wrote. A last line that a crash cut short is left out. */
export function readJournal(path: string): GradedRow[] {
  if (!fs.existsSync(path)) return [];
  const refusal = (place: string) =>
    new InputError(
      "This was not written by `calibrant grade`, so it is left as it is.",
      "Name another file with --out.",
      place,
    );
  if (!fs.statSync(path).isFile()) throw refusal(path);
  const lines = new TextDecoder().decode(fs.readFileSync(path)).split("\n");
  return lines.flatMap((line, index) => {
    const row = parseBody(line);
    if (typeof objectOf(row).state_hash === "string") return [row as GradedRow];
    const torn = index === lines.length - 1 && row === line && (index > 0 || line.startsWith("{"));
    if (torn || line.trim() === "") return [];
    throw refusal(`${path}, line ${index + 1}`);
  });
}

/** The output file of one run. Rows are added as they arrive, so that a crash loses none. */
export class Journal {
  private readonly lock: string;

  /** Two runs on one file would both pay for every answer, so the second is refused. */
  constructor(private readonly path: string) {
    this.lock = `${path}.lock`;
    const holder = fs.existsSync(this.lock) ? Number(fs.readFileSync(this.lock, "utf8")) : 0;
    if (isRunning(holder)) {
      const remedy = `Wait for it or, if that is no run of calibrant, delete ${this.lock}.`;
      throw new InputError(`Process ${holder} is writing this file.`, remedy, path);
    }
    this.writing(() => {
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.rmSync(this.lock, { force: true });
      const lock = fs.openSync(this.lock, "wx");
      try {
        fs.writeFileSync(lock, String(process.pid));
      } catch (error) {
        fs.rmSync(this.lock);
        throw error;
      } finally {
        fs.closeSync(lock);
      }
    });
  }

  add(rows: GradedRow[]): void {
    this.writing(() => fs.appendFileSync(this.path, rows.map(lineOf).join("")));
  }

  replace(rows: GradedRow[]): void {
    writeWhole(this.path, rows.map(lineOf).join(""));
  }

  /** Keeps answers that no longer belong in the file, since they were paid for. Returns where. */
  setAside(rows: GradedRow[]): string {
    const path = `${this.path}.old`;
    this.writing(() => fs.appendFileSync(path, rows.map(lineOf).join("")));
    return path;
  }

  close(): void {
    fs.rmSync(this.lock, { force: true });
  }

  private writing(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw cannotWrite(this.path, error);
    }
  }
}

function lineOf(row: GradedRow): string {
  return `${JSON.stringify(row)}\n`;
}

/** In a container, a killed run's successor often has the same id. */
function isRunning(pid: number): boolean {
  if (!(pid > 0) || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
