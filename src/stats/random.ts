/** Stirs two 32-bit numbers into one, with MurmurHash3's finaliser. */
export function mix(value: number, salt: number): number {
  let hash = value ^ Math.imul(salt + 1, 0x9e3779b9);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** A 32-bit hash of text: FNV-1a, stirred so that names in sequence look unrelated. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return mix(hash, text.length);
}

/** A 32-bit hash as a number strictly between 0 and 1. */
export function unitInterval(hash: number): number {
  return (hash + 0.5) / 2 ** 32;
}

/** A source of uniform numbers strictly between 0 and 1. */
export type Random = () => number;

/** The same seed gives the same sequence on every machine. */
export function seededRandom(seed: number): Random {
  const first = mix(seed, 0);
  const second = mix(seed, 1);
  let position = 0;
  // Two rounds with separate keys, so that one seed's stream is no shifted copy of another's.
  return () => unitInterval(mix(mix(position++, first), second));
}

/** A standard normal draw (Box and Muller). */
export function drawNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
}
