import type { Report } from "../../analysis/report/types.js";
import type { View } from "../view.js";
import { reportDocument } from "./document.js";
import { reportTable } from "./table.js";

export const reportView: View<Report> = { document: reportDocument, table: reportTable };
