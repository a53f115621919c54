import { type CsvError, type Options, Parser } from "csv-parse";
import { InputError } from "../../model/errors.js";
import { LIMITS, tooLarge } from "./limits.js";

/**
 * `relax_quotes` allows 5" in a bare cell. With `trim`, text after a closing quote is still an
 * error, so a quote left open cannot silently swallow the rows up to the next one.
 */
const DIALECT: Options = {
  record_delimiter: ["\n", "\r\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  skip_empty_lines: true,
};

export const LINE_BREAK = /\r\n|\r|\n/g;

/** csv-parse, giving each record and its first line straight to a function. */
export class CsvRecords extends Parser {
  /** The line after the last record, had there been no empty lines. */
  private nextLine: number;
  private linesSeen = 0;
  /** Characters fed since a record ended. The parser's own limit does not count separators. */
  private sinceRecord = 0;
  /** What `onRecord` threw. It is kept for `feed`, as a throw would leave the stream stuck. */
  private refusal: Error | undefined;

  constructor(
    options: Options,
    private readonly onRecord: (record: string[], line: number) => void,
    private readonly placeOf: (line: number) => string,
    firstLine = 1,
  ) {
    super({ ...DIALECT, ...options });
    this.nextLine = firstLine;
    // Errors are taken from the callbacks of `write` and `end`.
    this.on("error", () => {});
  }

  /** Skips the stream's queue and the `info` option, which cost more than the parsing does. */
  override push(record: string[] | null): boolean {
    if (record === null) return super.push(null);
    const { lines, empty_lines: emptyLines } = this.info;
    const line = this.nextLine + emptyLines;
    // The parser counts a CR LF inside quotes as two lines.
    const spansLines = lines - emptyLines - this.linesSeen > 1;
    this.nextLine += spansLines ? record.join().split(LINE_BREAK).length : 1;
    this.linesSeen = lines - emptyLines;
    this.sinceRecord = 0;
    try {
      if (!this.refusal) this.onRecord(record, line);
    } catch (error) {
      this.refusal = error as Error;
    }
    return true;
  }

  /** Parses some more text, or with none, what is left. */
  async feed(text?: string): Promise<void> {
    this.sinceRecord += text?.length ?? 0;
    const error = await new Promise<Error | null | undefined>((done) => {
      if (text === undefined) this.end(done);
      else this.write(text, done);
    });
    if (this.refusal) throw this.refusal;
    const place = () => this.placeOf(this.nextLine + this.info.empty_lines);
    if (error) {
      if (!(error as CsvError).code.includes("QUOTE")) throw error;
      const remedy = 'Close it, and write a quote inside the cell twice ("").';
      throw new InputError(
        "A cell opens with a quote, and does not end with one.",
        remedy,
        place(),
      );
    }
    if (this.sinceRecord > LIMITS.record) {
      const remedy = "Look for a quote that is never closed, or leave out the longest column.";
      throw tooLarge("The row", LIMITS.record, remedy, place());
    }
  }
}
