import { drawNormal, seededRandom } from "../stats/random.js";

export interface GradedRow {
  item: string;
  probability: number | null;
  label: number | null;
}

/**
 * Answers to items `from` up to `to`. Every fourth item is bad. The grader gives the right side 0.9,
 * and the wrong side where `isWrong` says.
 */
export function gradedRows<Fields extends object>(
  [from, to]: [number, number],
  isWrong: (item: number) => boolean,
  fields?: Fields,
): (GradedRow & Fields)[] {
  return Array.from({ length: to - from }, (_, at) => {
    const item = from + at;
    const good = item % 4 !== 0;
    const probability = good !== isWrong(item) ? 0.9 : 0.1;
    return { item: `item-${item}`, probability, label: Number(good), ...fields! };
  });
}

/** Wrong on `times` items of every 25, good and bad alike. A higher number errs on the same, and more. */
export function wrongOn(times: number, offset = 0): (item: number) => boolean {
  return (item) => (item + offset) % 25 < times;
}

export function unlabelled<Row extends GradedRow>(rows: readonly Row[]): Row[] {
  return rows.map((row) => ({ ...row, label: null }));
}

/** Scores spread evenly from 0 to 1, each then moved by `shift` and by noise of this deviation. */
export function spreadRows(size: number, fields: object, { shift = 0, noise = 0 } = {}) {
  const random = seededRandom(7);
  return Array.from({ length: size }, (_, item) => {
    const moved = (item + 0.5) / size + shift + noise * drawNormal(random);
    return { item: `item-${item}`, probability: Math.min(1, Math.max(0, moved)), ...fields };
  });
}
