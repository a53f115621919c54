import type { Document } from "./document.js";
import type { Spreadsheet } from "./spreadsheet.js";

/** The ways to show one command's result. */
export interface View<Result> {
  document(result: Result): Document;
  table(result: Result): Spreadsheet;
}
