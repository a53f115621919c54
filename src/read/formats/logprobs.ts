import { InputError, quote } from "../../model/errors.js";
import { answerFinder } from "./answer-position.js";
import type { Alternative, Position, Reply } from "./tokens.js";

export interface TokenDistribution {
  /** One for each option, summing to 1. */
  probabilities: number[];
  /** The share of the model's probability that fell on any option. */
  coverage: number;
  /** Options that were not among the alternatives. Each was given the most it can have had. */
  absent: number[];
}

/** No, then yes, with the words that mean each. */
export const YES_NO_WORDS = [
  ["no", "false"],
  ["yes", "true"],
];

const LEAST_COVERAGE = 0.5;
/** Past this, a distribution would rest on a guess. */
const MOST_UNKNOWN = 0.1;
/** A logprob of exactly 0 leaves no mass over, but only by single-precision rounding. */
const LEAST_ABSENT = 1e-7;
const SUM_NOISE = 1e-3;
const END_OF_THINKING = /^.*(?:<\/think(?:ing)?>|<\|channel\|>final<\|message\|>)/s;

/**
 * A function from a reply to its distribution over options, or to the reason that it has none.
 * @param spellings For each option, the words that mean it.
 */
export function logprobReader(
  spellings: readonly (readonly string[])[],
): (reply: Reply) => TokenDistribution | string {
  const words = spellings.map((option) => option.map(fold));
  requireDistinct(spellings.flat());
  const find = answerFinder(words.flat());
  return (reply) => {
    if (reply.refused) return "the grader refused to answer";
    if (reply.positions.length === 0) return "the reply has no logprobs";
    if (reply.positions.every(({ alternatives }) => alternatives.length === 0))
      return "the reply has no top_logprobs, so no distribution over options";
    const position = answerPosition(reply, find);
    return typeof position === "string" ? position : distributionAt(position, words);
  };
}

/** Tokens differ in case, in spaces and in the punctuation fused to them. */
function fold(token: string): string {
  // Ġ and ▁ are how some servers show a token's leading space.
  return token
    .replace(/^(?:Ġ|(?!-\d)[^\p{L}\p{N}])+|(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/gu, "")
    .toLowerCase();
}

function requireDistinct(spellings: string[]): void {
  const words = spellings.map(fold);
  for (const [index, word] of words.entries()) {
    const clash = words.findIndex((other, at) => at !== index && other.startsWith(word));
    if (clash < 0) continue;
    throw new InputError(
      `The first token of a reply cannot tell ${quote(spellings[index])} from ${quote(spellings[clash])}.`,
      "Have the grader answer with single letters or digits.",
    );
  }
}

function answerPosition(
  { text, positions }: Reply,
  find: (reply: string) => number | string,
): Position | string {
  // A reply of one token has one place for the answer, whatever was drawn there.
  if (positions.length === 1) return positions[0]!;
  const written = positions.map(({ token }) => token.replace(/^[Ġ▁]/, " ")).join("");
  // Some servers list the tokens of the model's thinking before those of its reply.
  const replyAt = text.trim() === "" ? -1 : written.lastIndexOf(text.trim());
  const start = Math.max(replyAt, END_OF_THINKING.exec(written)?.[0].length ?? 0);
  const reply = written.slice(start).replace(/<\|[^|]*\|>|<\/s>|<end_of_turn>/g, blank);
  if (/<think(?:ing)?>/.test(reply)) return "the reply ended while the model was thinking";
  const found = find(reply);
  if (typeof found === "string") return found;
  let end = 0;
  return positions.find(({ token }) => (end += token.length) > start + found)!;
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

function distributionAt(position: Position, words: string[][]): TokenDistribution | string {
  const listed = measured(position);
  const total = sum(listed.map(({ probability }) => probability));
  if (total > 1 + SUM_NOISE) return "the logprobs sum to more than 1, so they may be logits";

  const masses = words.map(() => 0);
  let shared = 0;
  for (const { token, probability } of listed) {
    const [option, other] = optionsBegunBy(fold(token), words);
    if (other !== undefined) shared += probability;
    else if (option !== undefined) masses[option]! += probability;
  }
  if (shared > MOST_UNKNOWN) return "the answer's first token begins more than one option";
  const coverage = sum(masses);
  if (coverage === 0) return "the reply is none of the options";
  if (coverage < LEAST_COVERAGE) return "the options hold under half of the probability";

  // An unlisted token is no likelier than the last listed one, nor than all the mass left over.
  const absent = masses.flatMap((mass, option) => (mass === 0 ? [option] : []));
  const least = Math.min(...listed.map(({ probability }) => probability));
  const most = Math.max(LEAST_ABSENT, Math.min(least, (1 - total) / absent.length));
  if (most * absent.length > MOST_UNKNOWN) return "too few top_logprobs to cover the options";
  for (const option of absent) masses[option] = most;
  const whole = sum(masses);
  const probabilities = masses.map((mass) => mass / whole);
  return { probabilities, coverage: Math.min(1, coverage), absent };
}

/** The sampled token is normally among the alternatives too, and must count once. */
function measured(position: Position): Alternative[] {
  const listed = position.alternatives.filter(({ probability }) => probability > 0);
  const among = listed.some(({ token }) => token === position.token);
  return among || !(position.probability > 0) ? listed : [...listed, position];
}

/** An option of several tokens is known by its first. */
function optionsBegunBy(token: string, words: string[][]): number[] {
  if (token === "") return [];
  return words.flatMap((option, at) => (option.some((word) => word.startsWith(token)) ? [at] : []));
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
