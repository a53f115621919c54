// The public API. docs/library.md describes every name here.

// One function per command, returning what its `--json` prints.
export {
  applyMaps,
  compare,
  convert,
  drift,
  explain,
  gate,
  grade,
  init,
  recalibrate,
  report,
  rules,
  sample,
  sql,
  thresholds,
} from "./library.js";

// For use on one answer at a time.
export { decide } from "./decide.js";
export { search } from "./library.js";
export { applyCurve, applyTemperature } from "./model/curve.js";
export {
  choiceConfidence,
  expectedLevel,
  progress,
  proximity,
  scoreConfidence,
  topLevelProbability,
} from "./model/distribution.js";
export { softmax } from "./stats/softmax.js";

// A result in other forms.
export { type ChartImage, charts, render, type Renderable, tabulate } from "./render/results.js";

export { InputError } from "./model/errors.js";

// Inputs and options.
export type { ConvertOptions } from "./analysis/convert.js";
export type { SearchOptions } from "./analysis/rules/search.js";
export type { AnswerRow } from "./decide.js";
export type { GraderFunction, GraderReply, GraderRequest } from "./graders/function.js";
export type { GradeOptions } from "./graders/grade.js";
export type { InitOptions } from "./graders/init.js";
export type { CompareOptions } from "./model/options/compare.js";
export type { DriftOptions } from "./model/options/drift.js";
export type { GateOptions } from "./model/options/gate.js";
export type { ApplyOptions, RecalibrateOptions } from "./model/options/recalibrate.js";
export type { ReportOptions } from "./model/options/report.js";
export type { ExplainOptions, RulesOptions } from "./model/options/rules.js";
export type { SampleOptions } from "./model/options/sample.js";
export type { SqlOptions } from "./model/options/sql.js";
export type { ThresholdsOptions } from "./model/options/thresholds.js";
export type { Input } from "./read/input.js";

// Results.
export type { Band } from "./analysis/band/types.js";
export type { CheckComparison, Comparison } from "./analysis/compare/types.js";
export type { Converted } from "./analysis/convert.js";
export type { CheckDrift, Drift } from "./analysis/drift/types.js";
export type { Recalibration } from "./analysis/recalibrate/types.js";
export type { GroupReport, Metrics, Report, Verdict } from "./analysis/report/types.js";
export type { Explanation } from "./analysis/rules/explain.js";
export type { SearchResult } from "./analysis/rules/search.js";
export type { RulesResult } from "./analysis/rules/types.js";
export type { Sample } from "./analysis/sample/types.js";
export type { Decision, ItemDecision } from "./decide.js";
export type { InitResult } from "./graders/init.js";
export type { GradeResult } from "./graders/result.js";
export type { GateResult } from "./model/gate-result.js";
export type { MapFile } from "./model/map.js";
export type { Policy } from "./model/policy.js";
export type { SqlResult } from "./render/sql.js";
export type { Estimate } from "./stats/estimate.js";
