import { InputError } from "../../model/errors.js";

/** The error for a malformed value. `remedy` is a sentence without its full stop. */
export function malformed(problem: string, remedy: string, place: string): InputError {
  return new InputError(
    problem,
    `${remedy}. To go on without such rows, add --skip-invalid.`,
    place,
  );
}
