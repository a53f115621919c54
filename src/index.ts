export { report } from "./analysis/report/report.js";
export { InputError } from "./model/errors.js";
