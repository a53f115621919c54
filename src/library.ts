// The commands as the library offers them. A command's flags and config file are checked as they are
// parsed; a caller's options are checked here.
import { compare as compareUnchecked, isOptions } from "./analysis/compare/compare.js";
import { convert as convertUnchecked } from "./analysis/convert.js";
import { drift as driftUnchecked } from "./analysis/drift/drift.js";
import { applyMaps as applyMapsUnchecked } from "./analysis/recalibrate/apply.js";
import { recalibrate as recalibrateUnchecked } from "./analysis/recalibrate/recalibrate.js";
import { report as reportUnchecked } from "./analysis/report/report.js";
import { explain as explainUnchecked } from "./analysis/rules/explain.js";
import { rules as rulesUnchecked } from "./analysis/rules/rules.js";
import { search as searchUnchecked } from "./analysis/rules/search.js";
import { sample as sampleUnchecked } from "./analysis/sample/sample.js";
import { thresholds as thresholdsUnchecked } from "./analysis/thresholds/thresholds.js";
import { gate as gateUnchecked } from "./gate/gate.js";
import { grade as gradeUnchecked } from "./graders/grade.js";
import { init as initUnchecked } from "./graders/init.js";
import { topKeys } from "./model/options/all.js";
import { requireKnown } from "./model/options/known.js";
import { searchOptions } from "./model/options/rules.js";
import type { Input } from "./read/input.js";
import { sql as sqlUnchecked } from "./render/sql.js";

type Guard = (args: unknown[]) => void;

/** Any command's settings pass, so that one object can serve them all, as a config file does. */
function optionsAt(position: number, known = topKeys): Guard {
  return (args) => requireKnown(args[position], known);
}

function guarded<Run extends (...args: never[]) => unknown>(run: Run, guard = optionsAt(1)): Run {
  return ((...args) => {
    guard(args);
    return run(...args);
  }) as Run;
}

/** The same, but a refusal rejects the promise. */
function guardedAsync<Run extends (...args: never[]) => Promise<unknown>>(
  run: Run,
  guard?: Guard,
): Run {
  return (async (...args) => guarded(run, guard)(...args)) as Run;
}

const SEARCH_KEYS = [...Object.keys(searchOptions), "start", "expand", "score", "isDone", "rule"];

export const report: typeof reportUnchecked = guardedAsync(reportUnchecked);
export const thresholds: typeof thresholdsUnchecked = guardedAsync(thresholdsUnchecked);
export const gate: typeof gateUnchecked = guardedAsync(gateUnchecked);
export const sample: typeof sampleUnchecked = guardedAsync(sampleUnchecked);
export const drift: typeof driftUnchecked = guardedAsync(driftUnchecked);
export const recalibrate: typeof recalibrateUnchecked = guardedAsync(recalibrateUnchecked);
export const rules: typeof rulesUnchecked = guardedAsync(rulesUnchecked);
export const init: typeof initUnchecked = guardedAsync(initUnchecked);
export const convert: typeof convertUnchecked = guardedAsync(convertUnchecked);
export const applyMaps: typeof applyMapsUnchecked = guardedAsync(applyMapsUnchecked, optionsAt(2));
export const search: typeof searchUnchecked = guardedAsync(
  searchUnchecked,
  optionsAt(0, SEARCH_KEYS),
);
export const grade: typeof gradeUnchecked = guardedAsync(
  gradeUnchecked,
  optionsAt(1, [...topKeys, "signal", "config"]),
);
export const compare: typeof compareUnchecked = guardedAsync(
  compareUnchecked,
  ([, second = {}, third]) => requireKnown(isOptions(second as Input) ? second : third, topKeys),
);
export const explain: typeof explainUnchecked = guarded(explainUnchecked);
export const sql: typeof sqlUnchecked = guarded(sqlUnchecked);
