/** The least and the greatest value, leaving out NaN. Both are Infinity if there is no other. */
export function extent(values: Float64Array): [number, number] {
  const low = values.reduce((least, value) => (value < least ? value : least), Infinity);
  return [low, values.reduce((most, value) => (value > most ? value : most), low)];
}
