import fc from "fast-check";

const place = fc.noBias(fc.nat());

const MARKS = Array.from("\"',;\t\n\r\0{}[]:#&*|-\\\uFEFF");
const SCRAPS = [...MARKS, "__proto__", "1e999", "\n---\n", " *a", "<<: "];

/** Damage such as a full disk, a bad transfer, a merge or a slip in an editor does. */
export const damages = fc
  .tuple(fc.nat(5), place, place, fc.noBias(fc.nat(255)), fc.constantFrom(...SCRAPS))
  .map(([way, first, second, byte, scrap]) => (content: string | Uint8Array) => {
    const bytes = Buffer.from(content);
    const at = first % bytes.length;
    const to = at + 1 + (second % 40);
    const spliced = (end: number, middle: string | Uint8Array = "") =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(end)]);
    return [
      spliced(bytes.length),
      spliced(at + 1, Uint8Array.of(byte)),
      spliced(at + 1, Uint8Array.of(bytes[at]! ^ (1 << (byte % 8)))),
      spliced(to),
      spliced(at, scrap),
      spliced(at, bytes.subarray(at, to)),
    ][way]!;
  });

const ODD_VALUES = [
  [undefined, null, true, 0, -1, 0.5, 2, 1e15, 1e308, -1e308, 5e-324],
  ["", " ", "x", "__proto__", "toString", "1e999", "\u001b[2J\0", "\ud800"],
  [[], [null], [[]], ["a", "a"], [0, 0], {}, { length: 1e9 }, { toString: 1 }],
  [JSON.parse('{"__proto__": {"__proto__": 1}}') as unknown],
].flat();

/** One part of a value, at any depth, is dropped or replaced by something of another sort. */
export const misfits = fc
  .tuple(place, fc.noBias(fc.constantFrom(...ODD_VALUES)))
  .map(([where, odd]) => <Value>(value: Value): Value => {
    const copy = structuredClone(value);
    const slots = slotsIn(copy);
    const [holder, key] = slots[where % slots.length]!;
    holder[key] = odd;
    return copy;
  });

function slotsIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [
    [value as Record<string, unknown>, key] as [Record<string, unknown>, string],
    ...slotsIn(part),
  ]);
}

/** A function's arguments, with a misfit somewhere within one of them. */
export function misfitArguments(sound: unknown[]): fc.Arbitrary<unknown[]> {
  const open = [...sound.keys()].filter((at) => slotsIn(sound[at]).length > 0);
  return fc
    .tuple(fc.constantFrom(...open), misfits)
    .map(([chosen, misfit]) => sound.map((one, at) => (at === chosen ? misfit(one) : one)));
}
