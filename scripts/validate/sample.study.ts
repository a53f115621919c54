import { report } from "../../src/analysis/report/report.js";
import { sample } from "../../src/analysis/sample/sample.js";
import { logit, sigmoid } from "../../src/stats/logit.js";
import { drawNormal, hashText, type Random, seededRandom } from "../../src/stats/random.js";
import { bandOf, repeat, reportFindings, shareOf } from "./band-truth.js";
import { drawSample, graderWith, population, type SimulatedGrader } from "./graders.js";
import type { Finding, Study } from "./study.js";

const SAMPLES = 200;
const POOL = 4000;
const BUDGETS = [100, 140, 200, 280, 400, 560, 800, 1100, 1600, 2200];
const LIKELY = 0.8;

/** Graded items, and the labels that they would get. */
class Pool {
  readonly rows;
  private readonly truth: number[];
  private readonly rowOf: Map<string, number>;

  constructor(grader: SimulatedGrader, random: Random) {
    const { item, probability, label } = drawSample(grader, POOL, random);
    const blank = () => item.map((): number | null => null);
    this.rows = { item, probability, label: blank(), sample_rate: blank() };
    this.truth = label;
    this.rowOf = new Map(item.map((name, row) => [name, row]));
  }

  label(row: number, rate: number | null): void {
    this.rows.label[row] = this.truth[row]!;
    this.rows.sample_rate[row] = rate;
  }

  labelFirst(size: number): this {
    for (let row = 0; row < size; row++) this.label(row, null);
    return this;
  }

  /** @param filled How many rows of the sheet get a label. */
  async labelSample(
    size: number,
    probability = this.rows.probability,
    filled = size,
  ): Promise<this> {
    const { items, raised } = await sample({ ...this.rows, probability }, { size });
    for (const row of [...items.slice(0, filled), ...raised])
      this.label(this.rowOf.get(row.item)!, row.sample_rate);
    return this;
  }
}

/** The labels at which both lines are certified in four samples of five, between two budgets. */
async function labelsToCertify(samples: number, labelled: (size: number) => Promise<Pool>) {
  let before = { size: 0, share: 0 };
  for (const size of BUDGETS) {
    const bands = await repeat(samples, async () =>
      bandOf((await labelled(size)).rows, { sampled: "random" }),
    );
    const share = shareOf(bands, ({ passAt, failBelow }) => passAt !== null && failBelow !== null);
    if (share >= LIKELY) {
      return size - ((size - before.size) * (share - LIKELY)) / (share - before.share);
    }
    before = { size, share };
  }
  return Infinity;
}

async function* savings(goodShare: number, samples: number): AsyncIterable<Finding> {
  const setting = `${goodShare * 100}% good`;
  const random = seededRandom(hashText(setting));
  const pool = () => new Pool(graderWith(setting, { goodShare }), random);
  const uniform = await labelsToCertify(samples, async (size) => pool().labelFirst(size));
  const chosen = await labelsToCertify(samples, (size) => pool().labelSample(size));
  yield { setting, measure: "labels to certify both lines, uniform", value: uniform };
  yield { setting, measure: "labels to certify both lines, by sample", value: chosen };
  const aim = goodShare === 0.9 ? { atMost: 0.5, aim: true } : {};
  yield { setting, measure: "ratio", value: chosen / uniform, ...aim };
}

const histories = new Map<string, (pool: Pool, random: Random) => Promise<Pool>>([
  ["one round", (pool) => pool.labelSample(300)],
  [
    "three rounds",
    async (pool) => (await (await pool.labelSample(60)).labelSample(200)).labelSample(400),
  ],
  ["a sheet half filled", (pool) => pool.labelSample(600, undefined, 300)],
  [
    "picked by another grader's scores",
    (pool, random) => {
      const other = (score: number) => sigmoid(logit(score, 0.005) + drawNormal(random));
      return pool.labelSample(400, pool.rows.probability.map(other));
    },
  ],
  ["after a first set", (pool) => pool.labelFirst(100).labelSample(250)],
  [
    "after a band and an audit drawn elsewhere",
    (pool, random) => {
      pool.rows.probability.forEach((score, row) => {
        const rate = score >= 0.4 && score < 0.8 ? 1 : 0.03;
        if (random() < rate) pool.label(row, rate);
      });
      return pool.labelSample(200);
    },
  ],
]);

export const study: Study = async function* (effort) {
  const samples = Math.ceil(SAMPLES * effort);
  yield* savings(0.9, samples);
  yield* savings(0.7, samples);
  const grader = graderWith("90% good", { goodShare: 0.9 });
  for (const [name, history] of histories) {
    const random = seededRandom(hashText(name));
    const groups = await repeat(2 * samples, async () => {
      const { rows } = await history(new Pool(grader, random), random);
      return (await report(rows)).groups[0]!;
    });
    yield* reportFindings(`${grader.name}, ${name}`, population(grader), groups);
  }
};
