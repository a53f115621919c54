/** Bad input or usage: something the user can put right. The command prints it and exits with 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  /**
   * @param problem What is wrong, with the offending value.
   * @param remedy What to do about it.
   * @param place Where, such as `scores.csv, line 12`.
   */
  constructor(
    readonly problem: string,
    readonly remedy: string,
    readonly place?: string,
  ) {
    super(`${place === undefined ? "" : `${place}: `}${problem} ${remedy}`);
  }
}

/** Something the reader should know that does not stop the run. Codes are stable. */
export interface Warning {
  code: string;
  message: string;
}

const LONGEST_QUOTE = 60;

/** A user's value, quoted and cut short for a message. */
export function quote(value: unknown): string {
  const text = typeof value === "object" ? describeObject(value) : String(value as string);
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return typeof value === "string" ? JSON.stringify(short) : short;
}

function describeObject(value: object | null): string {
  try {
    return JSON.stringify(value, (_, part: unknown) =>
      typeof part === "bigint" ? Number(part) : part,
    );
  } catch {
    return "a value that holds itself";
  }
}

/** The first few values, quoted: `"a", "b" and 3 more`. */
export function quoteList(values: readonly unknown[], most = 8): string {
  const shown = values.slice(0, most).map(quote).join(", ");
  return values.length > most ? `${shown} and ${values.length - most} more` : shown;
}
