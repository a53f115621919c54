import { drawNormal, hashText, type Random, seededRandom } from "../../src/stats/random.js";
import type { Check, Grader } from "./suite.js";

// Each item holds evidence about its class. Raters draw their labels from the exact posterior given
// that evidence, so they split on hard items. A grader sees the evidence through noise of its own;
// its exact posterior is then calibrated against the labels, until a skill distorts it.
const RATER_SEPARATION = 4.2;
/** Versions of one grader make nearly the same mistakes. */
const VERSION_NOISE = 0.05;

/** A stream of its own for each purpose, so that editing one check leaves the others as they are. */
export function streamFor(...names: string[]): Random {
  return seededRandom(hashText(names.join("/")));
}

export function drawEvidence(check: Check, item: string): number[] {
  const random = streamFor("evidence", check.name, item);
  return centreOf(check, drawClass(check.prior, random)).map((mean) => mean + drawNormal(random));
}

export function drawLabel(check: Check, evidence: number[], random: Random): string {
  return check.classes[drawClass(softmax(logPosterior(check, evidence, 1)), random)]!;
}

/** The grader's probability for each class, rounded as it states them. */
export function drawAnswer(
  grader: Grader,
  check: Check,
  item: string,
  evidence: number[],
): number[] {
  const { separation, sharpness = 1, leniency = 0 } = grader.skills[check.name]!;
  const variance = (RATER_SEPARATION / separation) ** 2;
  const ofGrader = streamFor(grader.name, check.name, item);
  const ofVersion = streamFor(grader.name, grader.version, check.name, item);
  const noise = () =>
    Math.sqrt(1 - VERSION_NOISE ** 2) * drawNormal(ofGrader) +
    VERSION_NOISE * drawNormal(ofVersion);
  const seen = evidence.map((value) => value + Math.sqrt(variance - 1) * noise());
  const logits = logPosterior(check, seen, variance).map(
    (logit, index) =>
      sharpness * logit + (check.passing.includes(check.classes[index]!) ? leniency : 0),
  );
  return roundToSteps(softmax(logits), grader.steps);
}

/** Levels lie along a line; options lie equally far from one another. */
function centreOf({ classes, ordered }: Check, index: number): number[] {
  if (ordered) return [index * RATER_SEPARATION];
  return classes.map((_, axis) => (axis === index ? RATER_SEPARATION / Math.SQRT2 : 0));
}

function logPosterior(check: Check, seen: number[], variance: number): number[] {
  return check.prior.map((prior, index) => {
    const squares = centreOf(check, index).map((mean, axis) => (seen[axis]! - mean) ** 2);
    return Math.log(prior) - sum(squares) / (2 * variance);
  });
}

function softmax(logits: number[]): number[] {
  const weights = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  return weights.map((weight) => weight / sum(weights));
}

function drawClass(distribution: number[], random: Random): number {
  let left = random();
  const index = distribution.findIndex((probability) => (left -= probability) < 0);
  return index < 0 ? distribution.length - 1 : index;
}

/** The likeliest class takes up the rounding, so that the sum stays 1. */
function roundToSteps(distribution: number[], steps: number): number[] {
  const counts = distribution.map((probability) => Math.round(probability * steps));
  counts[counts.indexOf(Math.max(...counts))]! += steps - sum(counts);
  return counts.map((count) => count / steps);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
