import { type ExportRow, type Format, type JsonObject, Skipped } from "./format.js";
import { isObject, objectOf, objectsOf, textOf } from "./json.js";
import { ownId } from "./naming.js";
import { GRADERS_ANSWER } from "./roles.js";

type Rows = (ExportRow | Skipped)[];

/** Label Studio's full JSON export. */
export const labelStudio: Format = {
  name: "label-studio",
  recognises: ({ data, annotations, predictions }) =>
    isObject(data) && Array.isArray(annotations ?? predictions),
  open: ({ role }) => ({
    read(task) {
      const { id, data, meta } = task;
      const own = { item: ownId(data) ?? id, id, data, meta };
      const answers = objectsOf(task.predictions).flatMap((prediction) =>
        role === "labels" ? [GRADERS_ANSWER] : answerRows(own, prediction),
      );
      const rows = [...answers, ...labelRows(own, objectsOf(task.annotations))];
      return rows.length > 0 ? rows : [new Skipped("a task with no annotation")];
    },
  }),
};

function labelRows(own: ExportRow, annotations: JsonObject[]): Rows {
  const settled = annotations.some((one) => one.ground_truth === true && !one.was_cancelled);
  return annotations.flatMap((annotation): Rows => {
    if (annotation.was_cancelled === true) return [new Skipped("a cancelled annotation")];
    if (settled && annotation.ground_truth !== true)
      return [new Skipped("an annotation outranked by the ground truth")];
    const { completed_by: author, updated_at: time, lead_time } = annotation;
    const rater = isObject(author) ? author.id : author;
    return resultRows(annotation, (label, { from_name: check, origin }) =>
      origin === "prediction"
        ? new Skipped("a model's suggestion that no person changed")
        : { ...own, check, label, rater, time, lead_time },
    );
  });
}

function answerRows(own: ExportRow, prediction: JsonObject): Rows {
  // A prediction's own score speaks of all its results together.
  const shared = objectsOf(prediction.result).length === 1 ? prediction.score : undefined;
  return resultRows(prediction, (value, { from_name: check, type, score = shared }) => {
    const row = { ...own, check, version: prediction.model_version, score };
    if (type !== "choices") return { ...row, rating: value };
    return { ...row, predicted: value, probability: score };
  });
}

function resultRows(
  { result }: JsonObject,
  rowOf: (value: unknown, result: JsonObject) => ExportRow | Skipped,
): Rows {
  const results = objectsOf(result);
  return results.map((one) => {
    const type = textOf(one.type) ?? "unknown";
    if (!["choices", "rating", "number"].includes(type))
      return new Skipped(`a result of the unsupported type ${type}`);
    const values = [objectOf(one.value)[type] ?? []].flat();
    const perRegion = results.some((other) => other !== one && other.from_name === one.from_name);
    if (values.length === 1 && !perRegion) return rowOf(values[0], one);
    return new Skipped("a result with several values or none");
  });
}
