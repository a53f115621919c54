import type { Labels } from "../../model/dataset.js";
import { NO, YES } from "../../model/scale.js";
import { denoise } from "../../stats/denoise.js";
import type { Label } from "./meaning.js";

export const UNNAMED = -1;
export const PART_OF_SHARE = -2;

export interface Written {
  labels: Labels;
  labelStart: Uint32Array;
  passShare: Float64Array;
  /** The table's row behind each label. */
  rows: Uint32Array;
}

/** Writes items' labels one after another, sharing each item equally among its raters. */
export class LabelWriter {
  private readonly labels: Labels & { rater: Int32Array };
  private readonly rows: Uint32Array;
  private readonly labelStart: Uint32Array;
  private readonly passShare: Float64Array;
  private size = 0;
  private votes = 0;

  constructor(most: number, items: number) {
    this.labels = {
      length: most,
      class: new Int32Array(most),
      passes: new Int8Array(most),
      share: new Float64Array(most),
      rater: new Int32Array(most),
    };
    this.rows = new Uint32Array(most);
    this.labelStart = new Uint32Array(items + 1);
    this.passShare = new Float64Array(items);
  }

  add(label: Label, rater: number, row: number): void {
    this.votes++;
    if (label.share === undefined) return this.write(label.class, label.passes, 1, rater, row);
    this.write(NO, 1 - label.passes, denoise(1 - label.share), PART_OF_SHARE, row);
    this.write(YES, label.passes, label.share, PART_OF_SHARE, row);
  }

  /** Gives the number of the item's labels. */
  endItem(item: number): number {
    const { passes, share } = this.labels;
    let passing = 0;
    for (let at = this.labelStart[item]!; at < this.size; at++) {
      passing += passes[at]! < 0 ? Number.NaN : passes[at]! * share[at]!;
      share[at]! /= this.votes;
    }
    this.passShare[item] = this.votes === 0 ? Number.NaN : passing / this.votes;
    this.labelStart[item + 1] = this.size;
    this.votes = 0;
    return this.size - this.labelStart[item]!;
  }

  finish(): Written {
    const { labels, size, labelStart, passShare } = this;
    const rater = labels.rater.subarray(0, size);
    return {
      labels: {
        length: size,
        class: labels.class.subarray(0, size),
        passes: labels.passes.subarray(0, size),
        share: labels.share.subarray(0, size),
        rater: rater.some((rank) => rank !== UNNAMED) ? rater : null,
      },
      labelStart,
      passShare,
      rows: this.rows.subarray(0, size),
    };
  }

  private write(
    classIndex: number,
    passes: number,
    share: number,
    rater: number,
    row: number,
  ): void {
    const { labels } = this;
    const at = this.size++;
    labels.class[at] = classIndex;
    labels.passes[at] = passes;
    labels.share[at] = share;
    labels.rater[at] = rater;
    this.rows[at] = row;
  }
}
