import fc from "fast-check";
import { seededRandom } from "../../stats/random.js";

export type Row = Record<string, unknown>;

const ODD_NAMES = ["__proto__", "constructor", "toString", "length", "=1+1", "<b>|`", "0", "é 🙂"];

const rarely = <Value>(usual: Value, ...others: Value[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 2 }, fc.constantFrom(...others));

/** The shapes of valid input that leave a statistic with nothing to stand on. */
export const shapes = fc.record({
  seed: fc.nat(),
  kind: fc.constantFrom("binary", "ordinal", "categorical", "top-label", "verdict", "rating"),
  items: fc.constantFrom(1, 2, 3, 12, 40, 150),
  checks: rarely(1, 2),
  scores: rarely("spread", "equal", "zero", "one", "ends", "tiny"),
  labels: rarely("true", "good", "bad", "none", "one", "half", "reversed"),
  failures: rarely(0, 0.3, 1),
  count: rarely([1], [1e15], [1, 1e15], [0, 3, 1e9], [9e15], [2e14]),
  rate: rarely<(number | null)[]>([null], [1e-9], [1, 1e-12], [0.5, 1, null], [5e-324, 0.1]),
  raters: rarely(1, 2, 3),
  runs: rarely(1, 2),
  magnitude: rarely(1, 0, 1e-300, 1e18, 1e308),
  days: rarely(30, 0, 1, 20_000),
  named: rarely(true, false),
  odd: rarely(false, true),
});

export type Shape = typeof shapes extends fc.Arbitrary<infer Value> ? Value : never;

export const PLAIN: Shape = {
  seed: 1,
  kind: "binary",
  items: 150,
  checks: 1,
  scores: "spread",
  labels: "true",
  failures: 0,
  count: [1],
  rate: [null],
  raters: 1,
  runs: 1,
  magnitude: 1,
  days: 30,
  named: true,
  odd: false,
};

/** Simulated answers of one version of a grader. Every version has the same items and labels. */
export function rowsOf(shape: Shape, version: number): Row[] {
  const [truth, noise] = [seededRandom(shape.seed), seededRandom(shape.seed + version)];
  const name = (plain: string, at: number) => (shape.odd && ODD_NAMES[at]) || `${plain}${at}`;
  const rows: Row[] = [];
  for (let check = 0; check < shape.checks; check++) {
    for (let item = 0; item < shape.items; item++) {
      const chance = truth();
      const good = truth() < chance ** 4 / (chance ** 4 + (1 - chance) ** 4);
      const about = {
        ...(shape.named && { item: name("i", item) }),
        check: name("c", check),
        grader: name("g", 0),
        version: name("v", version - 1),
        area: name("a", item % 2),
        state: name("text ", item),
        count: shape.count[item % shape.count.length],
        sample_rate: shape.rate[item % shape.rate.length],
        time: new Date(1.7e12 + Math.floor(truth() * shape.days) * 864e5).toISOString(),
        latency_ms: shape.magnitude * chance,
        cost_usd: shape.magnitude * chance,
      };
      const votes = Array.from({ length: shape.raters }, (_, rater) => ({
        ...(shape.raters > 1 && { rater: name("r", rater) }),
        label: labelOf(shape, item, rater > 0 && truth() < 0.2 ? !good : good),
      }));
      for (let run = 0; run < shape.runs; run++) {
        const score = scoreOf(shape, 0.9 * chance + 0.1 * noise());
        const answer = noise() < shape.failures ? { error: "busy" } : answerOf(shape, score);
        const repeat = shape.runs > 1 && { run: name("", run) };
        rows.push(...votes.map((vote) => ({ ...about, ...repeat, ...answer, ...vote })));
      }
    }
  }
  return rows;
}

/** The flags that say what passes. */
export function flagsOf(shape: Shape): string[] {
  const classes = classesOf(shape);
  if (shape.kind === "ordinal") return ["--levels", classes.join()];
  const chooses = shape.kind === "categorical" || shape.kind === "top-label";
  return chooses && shape.seed % 3 > 0 ? ["--options", classes.join(), "--pass", classes[2]!] : [];
}

function classesOf({ kind, odd }: Shape): string[] {
  if (["binary", "verdict", "rating"].includes(kind)) return ["no", "no", "yes"];
  return odd ? ODD_NAMES.slice(0, 3) : ["poor", "fair", "good"];
}

function scoreOf({ scores }: Shape, drawn: number): number {
  const fixed = { equal: 0.5, zero: 0, one: 1, ends: Math.round(drawn), tiny: drawn * 1e-300 };
  return scores === "spread" ? Math.round(drawn * 100) / 100 : fixed[scores as "equal"];
}

function answerOf(shape: Shape, score: number): Row {
  const classes = classesOf(shape);
  const predicted = classes[score < 0.5 ? 0 : 2];
  if (shape.kind === "binary") return { probability: score };
  if (shape.kind === "verdict") return { predicted };
  if (shape.kind === "rating") return { rating: (2 * score - 1) * shape.magnitude };
  if (shape.kind === "top-label") return { predicted, p_top: Math.max(score, 1 - score) };
  const shares = [0.75 * (1 - score), 0.25 * (1 - score), score];
  return { probabilities: Object.fromEntries(classes.map((name, at) => [name, shares[at]])) };
}

function labelOf(shape: Shape, item: number, good: boolean): string | null {
  const { labels } = shape;
  if (labels === "none" || (labels === "one" && item > 0) || (labels === "half" && item % 2 > 0))
    return null;
  const passes = labels === "good" || (labels !== "bad" && good !== (labels === "reversed"));
  return classesOf(shape)[passes ? 2 : Number(item % 3 === 0)]!;
}
