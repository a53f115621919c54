/** How the input was read, so that a user can check it. */
export interface Reading {
  /** Always `rowsUsed` plus the rows in `setAside`. */
  rowsRead: number;
  rowsUsed: number;
  setAside: SetAside[];
  sources: SourceReading[];
  /** How labels from their own files met the answers; null without `--labels`. */
  join: Join | null;
}

export interface SetAside {
  reason: string;
  rows: number;
}

export interface SourceReading {
  source: string;
  role: "answers" | "labels";
  /** The container, or the tool whose export it is. */
  format: string;
  /** For each field, the column it was read from or the value it was set to. */
  fields: Record<string, string>;
}

/** Counts are of item and check pairs. */
export interface Join {
  matched: number;
  labelsWithoutAnswer: Unmatched;
  answersWithoutLabel: Unmatched;
}

export interface Unmatched {
  count: number;
  examples: { item: string; check: string | null }[];
}
