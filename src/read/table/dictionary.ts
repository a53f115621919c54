import type { Cells } from "../fields/rows.js";
import { detached, textOf } from "../fields/words.js";
import { Chunks, codesFor } from "./chunks.js";
import type { Codes, TextColumn } from "./table.js";

/** A column of text with few distinct values, kept as codes. */
export class Dictionary {
  private readonly values = [""];
  private readonly codes = new Map<unknown, number>([["", 0]]);
  private readonly chunks = new Chunks<Codes>();

  add(start: number, cells: Cells, length: number): Codes {
    const codes = new Uint32Array(length);
    let last: unknown = "";
    let code = 0;
    for (let row = 0; row < length; row++) {
      const cell = cells[row];
      if (cell !== last) code = this.codes.get((last = cell)) ?? this.learn(cell);
      codes[row] = code;
    }
    this.chunks.add(start, codes);
    return codes;
  }

  finish(length: number): TextColumn {
    const { values } = this;
    const codes =
      values.length > 1 ? this.chunks.join(length, (size) => codesFor(values.length, size)) : null;
    return { codes, values };
  }

  private learn(cell: unknown): number {
    const text = detached(textOf(cell));
    const code = this.codes.get(text) ?? this.values.push(text) - 1;
    this.codes.set(text, code);
    if (typeof cell !== "object" || cell === null) this.codes.set(detached(cell), code);
    return code;
  }
}
