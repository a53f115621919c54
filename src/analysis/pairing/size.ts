const ROUNDING = 1e-12;

/** A change of exactly the size that matters must not fall short of it by a rounding error. */
export function reaches(change: number, size: number): boolean {
  return change >= size - ROUNDING;
}
