import type { RulesResult } from "../../analysis/rules/types.js";
import type { View } from "../view.js";
import { rulesDocument } from "./document.js";
import { rulesTable } from "./table.js";

export const rulesView: View<RulesResult> = { document: rulesDocument, table: rulesTable };
