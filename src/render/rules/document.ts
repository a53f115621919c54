import type { RulesResult } from "../../analysis/rules/types.js";
import type { Document } from "../document.js";
import { inputPointer, inputSection } from "../input-section.js";
import { rulesSection } from "./explain.js";
import { rankingParts } from "./ranking.js";
import { searchParts } from "./search.js";

export function rulesDocument(result: RulesResult): Document {
  const { blocks, ...verdict } =
    result.input === "graph" ? searchParts(result) : rankingParts(result);
  return {
    title: "Scoring rules report",
    ...verdict,
    blocks: [...inputPointer(result), ...blocks, rulesSection(), inputSection(result)],
    script: "render/rules/sliders",
  };
}
