const LINE_START = /^\{"format":\d+,"item":/;
const FIRST_BYTES = '{"format":1,"item":';

/**
 * Whether a line that is not valid JSON is what a crash left of a line of the label store or the
 * queue. Such a line was never acknowledged, so nothing is lost with it.
 */
export function isTornLine(line: string): boolean {
  const text = line.replace(/[\0\s]+$/, "");
  // Two lines run together hold a whole label, which must not be dropped in silence.
  return FIRST_BYTES.startsWith(text) || (LINE_START.test(text) && !text.includes(FIRST_BYTES, 1));
}
