import type { PolicyDraft } from "../../analysis/thresholds/types.js";
import type { View } from "../view.js";
import { thresholdsDocument } from "./document.js";
import { thresholdsTable } from "./table.js";

export const thresholdsView: View<PolicyDraft> = {
  document: thresholdsDocument,
  table: thresholdsTable,
};
