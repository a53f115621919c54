/** The start of a stream, and what follows it. */
export interface Peeked<Piece> {
  head: Piece;
  rest: AsyncIterable<Piece>;
}

/** Takes pieces from a stream until `enough` says so of the latest, or the stream ends. */
export async function takeUntil<Piece>(
  stream: AsyncIterable<Piece>,
  enough: (piece: Piece) => boolean,
): Promise<{ taken: Piece[]; rest: AsyncIterable<Piece> }> {
  const iterator = stream[Symbol.asyncIterator]();
  const taken: Piece[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    taken.push(next.value);
    if (enough(next.value)) break;
  }
  return { taken, rest: { [Symbol.asyncIterator]: () => iterator } };
}

export async function* prepend<Piece>(
  head: Piece,
  rest: AsyncIterable<Piece>,
): AsyncIterable<Piece> {
  yield head;
  yield* rest;
}

/** For `takeUntil`: enough once the pieces add up to this length. */
export function reaching(length: number): (piece: { length: number }) => boolean {
  let total = 0;
  return (piece) => (total += piece.length) >= length;
}

/** Every piece of a stream that has to be held whole. */
export async function takeAll<Piece extends { length: number }>(
  stream: AsyncIterable<Piece>,
  limit: number,
  refusal: () => Error,
): Promise<Piece[]> {
  const pieces: Piece[] = [];
  const isOver = reaching(limit + 1);
  for await (const piece of stream) {
    if (isOver(piece)) throw refusal();
    pieces.push(piece);
  }
  return pieces;
}
