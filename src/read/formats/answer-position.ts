const WORD = String.raw`[\p{L}\p{N}_]`;
const MARKS = String.raw`[\s"'\x60*_()[\]]*`;
const KEY = "(?:answer|verdict|label|grade|score|rating|choice|result|decision|judge?ment)";

/** What stands before and after an answer, surest first. A "no" within a sentence is none. */
const SETTINGS = [
  // Verdict: yes
  [String.raw`${KEY}${MARKS}(?:[:=>]|\sis:?)${MARKS}`, String.raw`(?! +\p{L})`],
  // {"correct": "yes"}
  [String.raw`"\s*:\s*"?`, String.raw`"?\s*(?:[,}]|$)`],
  // Yes, because …
  [String.raw`^[^\p{L}\p{N}-]*`, String.raw`(?! +\p{L}|-\p{L})`],
  // … and so on. Yes.
  [String.raw`(?:[.!?:]\s|\n)${MARKS}`, String.raw`[^\p{L}\p{N}]*$`],
];

/** A function that gives where in a reply one of these words is the answer, or why none is. */
export function answerFinder(words: readonly string[]): (reply: string) => number | string {
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`));
  const answer = String.raw`(?<![\p{L}\p{N}])(${escaped.join("|")})(?!${WORD}|[.,]\d)`;
  const patterns = SETTINGS.map(
    ([before, after]) => new RegExp(`${before}${answer}(?=${after})`, "dgiu"),
  );
  return (reply) => {
    for (const pattern of patterns) {
      const [first, second] = reply.matchAll(pattern);
      if (second) return "the reply holds more than one answer";
      if (first) return first.indices![1]![0];
    }
    return "the reply is none of the options";
  };
}
