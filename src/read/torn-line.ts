const LINE_START = /^\{"format":\d+,"item":/;
const FIRST_BYTES = '{"format":1,"item":';

/**
 * Whether a line that is not valid JSON is what a crash left of a line of the label store or the
 * queue. Such a line was never acknowledged, so nothing is lost with it.
 */
export function isTornLine(line: string): boolean {
  const text = line.replace(/[\0\s]+$/, "");
  return FIRST_BYTES.startsWith(text) || (LINE_START.test(text) && endsEarly(text));
}

/** Sound as far as it goes. A slip in an edit, or two lines run together, hides a whole label. */
function endsEarly(json: string): boolean {
  try {
    JSON.parse(json);
    return false;
  } catch (error) {
    const fault = new RegExp(`^Unexpected end of JSON|in JSON at position ${json.length}\\b`);
    return fault.test((error as Error).message);
  }
}
