import type { Recalibration } from "../../analysis/recalibrate/types.js";
import type { View } from "../view.js";
import { recalibrationDocument } from "./document.js";
import { recalibrationTable } from "./table.js";

export const recalibrationView: View<Recalibration> = {
  document: recalibrationDocument,
  table: recalibrationTable,
};
