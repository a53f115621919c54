import type { Drift } from "../../analysis/drift/types.js";
import type { View } from "../view.js";
import { driftDocument } from "./document.js";
import { driftTable } from "./table.js";

export const driftView: View<Drift> = { document: driftDocument, table: driftTable };
