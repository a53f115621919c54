/**
 * What a command has to say, free of any medium. One writer each turns it into HTML, Markdown and
 * terminal text, and only those writers escape, so that users' text always stays text.
 */
export interface Document {
  title: string;
  /** The answer in one plain sentence. */
  answer: string;
  nextStep: string | null;
  blocks: Block[];
}

/** Filled in by the writers' owner. */
export type Block = { type: "paragraph"; text: string };
