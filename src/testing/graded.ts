/** So many items with one score and label. Anything else that a row can hold may be added. */
export type Batch = [
  items: number,
  probability: number | null,
  label: number | string | null,
  more?: Record<string, unknown>,
];

/** Rows for the library, one per item, named `i0`, `i1` and so on. */
export function graded(...batches: Batch[]): Record<string, unknown>[] {
  return batches
    .flatMap(([items, probability, label, more]) =>
      Array.from({ length: items }, () => ({ probability, label, sample_rate: null, ...more })),
    )
    .map((row, index) => ({ item: `i${index}`, ...row }));
}
