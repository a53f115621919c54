import { oneOf, pairs } from "./option.js";

/** What a tool's export leaves for the user to say. */
export const exportOptions = {
  apiScores: oneOf(
    ["answers", "labels"],
    "whether Langfuse scores sent by API are a grader's or people's",
  ),
  labelsFor: pairs(
    "CHECK=NAME",
    "in a tool's export, the name that people's labels for CHECK have",
  ),
};
