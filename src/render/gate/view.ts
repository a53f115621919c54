import type { GateResult } from "../../model/gate-result.js";
import type { View } from "../view.js";
import { gateDocument } from "./document.js";
import { gateTable } from "./table.js";

export const gateView: View<GateResult> = { document: gateDocument, table: gateTable };
