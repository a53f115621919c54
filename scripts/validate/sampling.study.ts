import { report } from "../../src/analysis/report/report.js";
import type { GroupReport } from "../../src/analysis/report/types.js";
import type { ReportOptions } from "../../src/model/options/report.js";
import { logit } from "../../src/stats/logit.js";
import { drawNormal, hashText, type Random, seededRandom } from "../../src/stats/random.js";
import { repeat, reportFindings, shareOf } from "./band-truth.js";
import {
  calibratedGrader,
  drawSample,
  graders,
  graderWith,
  population,
  type SimulatedGrader,
} from "./graders.js";
import type { Finding, Study } from "./study.js";

const SAMPLES = 400;
const ITEMS = 3000;
const AUDIT = 0.05;

interface Item {
  index: number;
  score: number;
  good: number;
}

/** How labels are drawn, and what the file then says of it. */
interface Design {
  name: string;
  rate(item: Item, random: Random): number;
  /** Whether a labelled item's row gives its rate. By default it does. */
  states?(item: Item): boolean;
  /** The share of the items sent with a rate of 1 that get a label. */
  answered?: number;
  /** Likewise for those drawn at a lower rate. */
  audited?: number;
  /** Which rows the file holds, if not all. */
  exported?: "labelled" | "sent";
  /** Whether a row that is waiting for its label gives its rate. */
  waitingStated?: boolean;
  options?: ReportOptions;
}

const inBand = ({ score }: Item) => score >= 0.2 && score < 0.9;
const bandAndAudit = (item: Item) => (inBand(item) ? 1 : AUDIT);
const isFirstSet = ({ index }: Item) => index < 300;
const never = () => false;

/** Another grader, which shares some of this one's evidence and has some of its own. */
function inOlderBand({ score, good }: Item, random: Random): boolean {
  return Math.abs(logit(score, 0.005) / 4 + good + drawNormal(random) - 0.5) < 0.7;
}

const audited: Design = { name: "band and audit", rate: bandAndAudit };
const olderBand: Design = {
  name: "an older grader's band and audit",
  rate: (item, random) => (inOlderBand(item, random) ? 1 : AUDIT),
};

const otherDesigns: Design[] = [
  { ...audited, name: "band and audit, labelled rows only", exported: "labelled" },
  { ...audited, name: "band half labelled, and audit", answered: 0.5 },
  {
    ...audited,
    name: "a half-labelled queue alone",
    answered: 0.4,
    audited: 0.7,
    exported: "sent",
    waitingStated: true,
  },
  {
    ...olderBand,
    name: "an older grader's band, and a third of its audit",
    audited: 0.33,
    waitingStated: true,
  },
  { ...audited, name: "--sampled by-score", states: never, options: { sampled: "by-score" } },
  {
    name: "a first set, then band and audit",
    rate: (item) => (isFirstSet(item) ? 1 : bandAndAudit(item)),
    states: (item) => !isFirstSet(item),
  },
  {
    name: "a first set, then the band alone",
    rate: (item) => Number(isFirstSet(item) || inBand(item)),
    states: (item) => !isFirstSet(item),
  },
  { name: "a random 1%, no rates", rate: () => 0.01, states: never },
  { name: "a random 10%, no rates", rate: () => 0.1, states: never },
];

const withoutAudit: Design[] = [
  { name: "the band alone, rates of 1", rate: (item) => Number(inBand(item)) },
  { name: "the band alone, no rates", rate: (item) => Number(inBand(item)), states: never },
  { name: "an older grader's band alone", rate: (item, r) => Number(inOlderBand(item, r)) },
  {
    name: "the band alone, --sampled by-score",
    rate: (item) => Number(inBand(item)),
    states: never,
    options: { sampled: "by-score" },
  },
];

async function simulate(grader: SimulatedGrader, design: Design, random: Random) {
  const { item, probability, label } = drawSample(grader, ITEMS, random);
  const rows = item.flatMap((name, index) => {
    const drawn = { index, score: probability[index]!, good: label[index]! };
    const rate = design.rate(drawn, random);
    const draw = random();
    const sent = draw < rate;
    const labelled = draw < rate * ((rate === 1 ? design.answered : design.audited) ?? 1);
    if (design.exported && !{ labelled, sent }[design.exported]) return [];
    const stated = (design.waitingStated ? sent : labelled) && (design.states?.(drawn) ?? true);
    return {
      item: name,
      probability: drawn.score,
      label: labelled ? drawn.good : null,
      sample_rate: stated ? rate : null,
    };
  });
  return (await report(rows, design.options)).groups[0]!;
}

function withheldFindings(setting: string, groups: GroupReport[]): Finding[] {
  const anyLine = ({ band }: GroupReport) => band.passAt !== null || band.failBelow !== null;
  const anyFigure = ({ metrics }: GroupReport) =>
    Object.values(metrics).some(({ value }) => value !== null);
  const saysWhat = ({ sampling }: GroupReport) => /Label a random sample/.test(sampling.note ?? "");
  return [
    { setting, measure: "a line certified", value: shareOf(groups, anyLine), atMost: 0 },
    { setting, measure: "a figure given", value: shareOf(groups, anyFigure), atMost: 0 },
    { setting, measure: "says what to label", value: shareOf(groups, saysWhat), atLeast: 1 },
  ];
}

export const study: Study = async function* (effort) {
  const run = (grader: SimulatedGrader, design: Design, samples: number) => {
    const random = seededRandom(hashText(grader.name + design.name));
    return repeat(samples * effort, () => simulate(grader, design, random));
  };
  const usual = graders.filter(({ name }) =>
    ["calibrated", "over-confident", "3% bad"].includes(name),
  );
  // Every pass line of this one is just past the target, which is the hardest case for the promise.
  const borderline = graderWith("5.1% flipped", { separation: 3.5, flipped: 0.051 });
  for (const grader of [...usual, borderline]) {
    for (const design of [
      audited,
      olderBand,
      ...(grader === calibratedGrader ? otherDesigns : []),
    ]) {
      const groups = await run(grader, design, SAMPLES);
      yield* reportFindings(`${grader.name}, ${design.name}`, population(grader), groups);
    }
  }
  for (const design of withoutAudit) {
    yield* withheldFindings(design.name, await run(calibratedGrader, design, SAMPLES / 10));
  }
};
