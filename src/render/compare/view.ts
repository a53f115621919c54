import type { Comparison } from "../../analysis/compare/types.js";
import type { View } from "../view.js";
import { compareDocument } from "./document.js";
import { compareTable } from "./table.js";

export const compareView: View<Comparison> = { document: compareDocument, table: compareTable };
