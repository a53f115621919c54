/** Where an item's text is looked for beside its answers, in the order in which it is shown. */
export const CONTENT_COLUMNS: readonly string[] =
  "state task prompt input text content output response completion diff patch".split(" ");

/** A hash of the item that its source supplies, used in place of our own. */
export const HASH_COLUMN = "content_hash";
