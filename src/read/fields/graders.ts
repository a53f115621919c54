import type { NumberForm } from "../../model/scale.js";
import type { Batch } from "../batch.js";
import { ANSWER_FIELDS, findColumn, meaningOf } from "./names.js";
import { mappedColumns } from "./plan.js";
import { type Rows, rowsWith } from "./rows.js";
import { fileNames, inScope } from "./scope.js";
import type { Settings } from "./settings.js";

/** Rows of a batch that the same limited settings apply to. */
export interface Part {
  rows: Rows;
  /** The names that a setting's scope can match. */
  names: string[];
  /** The grader that a scope brought into being, by giving it columns of its own. */
  grader?: string;
  /** How a policy or a map says that these rows' numbers are written. */
  numberForm?: NumberForm | undefined;
}

/** Splits a batch by grader, if some setting is limited to one. */
export async function partsOf(
  batch: Batch,
  settings: Settings,
  onlyFile: boolean,
): Promise<Part[]> {
  const file = [...fileNames(batch.origin.source), batch.origin.name];
  const forFile = ({ scope }: { scope: string | null }) => scope === null || inScope(scope, file);
  const limited = [...settings.map, ...settings.set, ...settings.numbers].filter(
    (one) => !forFile(one),
  );
  const scopes = [...new Set(limited.map(({ scope }) => scope!))];
  const given = settings.set.findLast((one) => one.name === "grader" && forFile(one));
  if (scopes.length === 0 || given) return [{ rows: null, names: [...file, given?.value ?? ""] }];

  const mapped = settings.map.findLast((one) => one.name === "grader" && forFile(one));
  const column = mapped
    ? mappedColumns(batch.columns, mapped.value)[0]
    : (findColumn(batch.columns, "grader") ??
      batch.columns.find((name) => meaningOf(name)?.field === "grader"));
  const [cells] = column === undefined ? [] : await batch.read([column]);
  if (cells !== undefined) {
    const scopeOf = (grader: string) => scopes.find((scope) => inScope(scope, [grader]));
    return [...scopes, undefined]
      .map((scope) => ({
        rows: rowsWith(cells, null, (grader) => scopeOf(grader) === scope),
        names: [...file, scope ?? ""],
      }))
      .filter(({ rows }) => rows.length > 0);
  }
  const ownColumns = (scope: string) =>
    settings.map.some((one) => one.scope === scope && ANSWER_FIELDS.includes(one.name));
  // Under the keys of one JSON object, a scope that fits nothing here may fit the next key.
  const graders = onlyFile && !batch.columns.includes("key") ? scopes.filter(ownColumns) : [];
  if (graders.length === 0) return [{ rows: null, names: file }];
  return graders.map((grader) => ({ rows: null, names: [...file, grader], grader }));
}
