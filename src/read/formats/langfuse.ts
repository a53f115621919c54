import { exportOptions } from "../../model/options/exports.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ExportRow, type Format, type JsonObject, Skipped } from "./format.js";
import { isMissing, objectOf, objectsOf, textOf } from "./json.js";
import { GRADERS_ANSWER } from "./roles.js";

const SOURCES = new Set<unknown>(["API", "EVAL", "ANNOTATION"]);
const API_SCORE = new Skipped("a score sent by API (--api-scores labels takes these as people's)");

/** Langfuse scores: exported from its pages or to blob storage, or as its API returns them. */
export const langfuse: Format = {
  name: "langfuse",
  recognises(record) {
    const [score = {}] = scoresIn(record);
    // A table may be recognised by its header alone.
    const sourced = SOURCES.has(score.source) || ("source" in score && isMissing(score.source));
    return sourced && "name" in score && ("dataType" in score || "data_type" in score);
  },
  open({ role, options }) {
    const { apiScores } = resolveOptions(exportOptions, options);
    const rowOf = (score: JsonObject): ExportRow | Skipped => {
      const { source } = score;
      if (!SOURCES.has(source)) return new Skipped("not a Langfuse score");
      const type = String(score.dataType ?? score.data_type);
      if (type === "TEXT" || type === "CORRECTION") return new Skipped(`a score of type ${type}`);
      const row = { ...score, item: itemOf(score), check: score.name, time: timeOf(score) };
      const value = valueIn(score, type);
      if (source === "ANNOTATION" || (source === "API" && apiScores === "labels")) {
        if (isMissing(value)) return new Skipped("an empty label");
        // `userId` is the application's user, not the rater.
        return { ...row, label: value, rater: score.authorUserId ?? score.authorUserName };
      }
      if (role === "labels") return source === "API" && !apiScores ? API_SCORE : GRADERS_ANSWER;
      const grader = `langfuse-${String(source).toLowerCase()}`;
      return { ...row, grader, [type === "NUMERIC" ? "rating" : "predicted"]: value };
    };
    return { read: (record) => scoresIn(record).map(rowOf) };
  },
};

function scoresIn(record: JsonObject): JsonObject[] {
  return Array.isArray(record.data) ? objectsOf(record.data) : [record];
}

function itemOf(score: JsonObject): string | undefined {
  const subject = objectOf(score.subject);
  const trace = textOf(score.traceId ?? score.trace_id ?? subject.traceId);
  const within = textOf(score.observationId ?? score.observation_id ?? subject.id);
  if (trace && within && trace !== within) return `${trace}/${within}`;
  const session = textOf(score.sessionId ?? score.session_id);
  return trace ?? within ?? session ?? textOf(score.datasetRunId ?? score.dataset_run_id);
}

/** A category's `value` is 0 unless it has a config, so its name is what counts. */
function valueIn(score: JsonObject, type: string): unknown {
  const named = textOf(score.stringValue ?? score.string_value);
  return type === "NUMERIC" ? score.value : (named ?? score.value);
}

/** The CSV export writes a time as JSON, quotes and all. */
function timeOf({ timestamp }: JsonObject): unknown {
  return typeof timestamp === "string" ? timestamp.replaceAll('"', "") : timestamp;
}
