import { orderByKey, sequence } from "../../stats/order.js";
import { hashText } from "../../stats/random.js";
import type { Cells } from "../fields/rows.js";
import { compareText, detached, textOf } from "../fields/words.js";
import { Chunks } from "./chunks.js";

/** Items numbered in the order of their names' hashes, which no order of rows can change. */
export interface ItemIds {
  count: number;
  hash: Uint32Array;
  nameOf: (id: number) => string | null;
}

const PAGE_BITS = 12;
const PAGE = 1 << PAGE_BITS;

/**
 * The items' names, joined into pages of text. Ten million strings in a Map would cost most of a
 * gigabyte and several seconds; equal names are found by sorting their hashes instead.
 */
export class ItemNames {
  private readonly pages: { text: string; ends: Uint32Array }[] = [];
  private pending = [""];
  private readonly hashes = new Chunks<Uint32Array>();
  private size = 1;

  /** Each row's slot. A name gets a new slot unless the row before had it too. */
  add(cells: Cells, length: number): Uint32Array {
    const slots = new Uint32Array(length);
    const hashes = new Uint32Array(length);
    const first = this.size;
    let last: unknown = "";
    let slot = 0;
    for (let row = 0; row < length; row++) {
      if (cells[row] !== last) {
        const name = textOf((last = cells[row]));
        slot = name === "" ? 0 : this.size++;
        if (slot > 0) hashes[slot - first] = hashText(name);
        if (slot > 0 && this.pending.push(name) === PAGE) this.turnPage();
      }
      slots[row] = slot;
    }
    this.hashes.add(first, hashes.subarray(0, this.size - first));
    return slots;
  }

  /** Turns each row's slot into its item's id, in place. Call once, when all rows are in. */
  identify(slots: Uint32Array): ItemIds {
    this.turnPage();
    const hashes =
      this.hashes.join(this.size, (size) => new Uint32Array(size)) ?? new Uint32Array(1);
    const order = orderByKey(hashes, sequence(this.size).subarray(1));
    const idOf = new Uint32Array(this.size);
    const hash = new Uint32Array(order.length);
    const slotOf = new Uint32Array(order.length);
    for (let at = 0; at < order.length; at++) hash[at] = hashes[order[at]!]!;
    let count = 0;
    for (let from = 0, to = 1; from < order.length; from = to++) {
      while (to < order.length && hash[to] === hash[from]) to++;
      const collided = to - from > 1 && !this.allAlike(order, from, to);
      if (collided) order.subarray(from, to).sort((a, b) => compareText(this.at(a), this.at(b)));
      for (let at = from; at < to; at++) {
        if (at === from || (collided && this.at(order[at]!) !== this.at(order[at - 1]!))) {
          slotOf[count] = order[at]!;
          hash[count++] = hash[at]!;
        }
        idOf[order[at]!] = count - 1;
      }
    }
    idOf[0] = count;
    for (let row = 0; row < slots.length; row++) slots[row] = idOf[slots[row]!]!;
    return { count, hash, nameOf: this.namer(slotOf.subarray(0, count)) };
  }

  // Apart from `identify`, so that the function it returns holds on to nothing else.
  private namer(slotOf: Uint32Array): ItemIds["nameOf"] {
    return (id) => (id < slotOf.length ? this.at(slotOf[id]!) : null);
  }

  private at(slot: number): string {
    const { text, ends } = this.pages[slot >>> PAGE_BITS]!;
    const index = slot & (PAGE - 1);
    return text.slice(index === 0 ? 0 : ends[index - 1], ends[index]);
  }

  private allAlike(order: Uint32Array, from: number, to: number): boolean {
    const name = this.at(order[from]!);
    for (let at = from + 1; at < to; at++) if (this.at(order[at]!) !== name) return false;
    return true;
  }

  private turnPage(): void {
    const { pending } = this;
    const ends = new Uint32Array(pending.length);
    for (let at = 0, end = 0; at < pending.length; at++) ends[at] = end += pending[at]!.length;
    this.pages.push({
      text: pending.length > 2 ? pending.join("") : detached(pending.join("")),
      ends,
    });
    this.pending = [];
  }
}
