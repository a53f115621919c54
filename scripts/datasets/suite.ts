/** A check of the simulated suite, and the truth about it. */
export interface Check {
  name: string;
  classes: string[];
  ordered: boolean;
  passing: string[];
  /** How common each class is. */
  prior: number[];
}

const yesOrNo = { classes: ["no", "yes"], ordered: true };

export const CHECKS: Check[] = [
  { name: "scope", ...yesOrNo, passing: ["yes"], prior: [0.3, 0.7] },
  {
    name: "acceptance-criterion",
    classes: ["not addressed", "has a gap", "satisfied"],
    ordered: true,
    passing: ["satisfied"],
    prior: [0.12, 0.23, 0.65],
  },
  { name: "plan-followed", ...yesOrNo, passing: ["yes"], prior: [0.35, 0.65] },
  {
    name: "instruction-followed",
    classes: ["followed", "ignored", "not applicable"],
    ordered: false,
    passing: ["followed", "not applicable"],
    prior: [0.55, 0.27, 0.18],
  },
  { name: "moves-money", ...yesOrNo, passing: ["no"], prior: [0.85, 0.15] },
];

/** How a grader answers one check. With the defaults it is calibrated. */
export interface Skill {
  /** How many standard deviations apart it sees neighbouring classes. */
  separation: number;
  /** Multiplies its logits: above 1 it is over-confident. */
  sharpness?: number;
  /** Added to the logits of the classes that pass. */
  leniency?: number;
}

export interface Grader {
  file: string;
  name: string;
  version: string;
  skills: Record<string, Skill>;
  /** Probabilities are whole multiples of 1 / steps. */
  steps: number;
  failureRate: number;
  latencyMs: number;
  costUsd: number;
}

export const CURRENT: Grader = {
  file: "release-gate.csv",
  name: "kestrel",
  version: "2.0",
  skills: {
    scope: { separation: 3.1 },
    "acceptance-criterion": { separation: 2.3, sharpness: 2.2 },
    "plan-followed": { separation: 1.7, leniency: 1.2 },
    "instruction-followed": { separation: 3.2 },
    "moves-money": { separation: 3.3 },
  },
  steps: 100,
  failureRate: 0.002,
  latencyMs: 180,
  costUsd: 0.0002,
};

const NEXT: Grader = {
  ...CURRENT,
  file: "release-gate-next.csv",
  version: "2.1",
  skills: { ...CURRENT.skills, "instruction-followed": { separation: 2.3, leniency: 1.6 } },
  latencyMs: 150,
};

const OLD_JUDGE: Grader = {
  file: "release-gate-old-judge.csv",
  name: "owl-judge",
  version: "4",
  skills: {
    scope: { separation: 2.2, sharpness: 2 },
    "acceptance-criterion": { separation: 2.2, sharpness: 2 },
    "plan-followed": { separation: 2.7, sharpness: 2 },
    "instruction-followed": { separation: 2.3, sharpness: 2 },
    "moves-money": { separation: 2.3, sharpness: 2 },
  },
  steps: 20,
  failureRate: 0.006,
  latencyMs: 4200,
  costUsd: 0.012,
};

export const GRADERS = [CURRENT, NEXT, OLD_JUDGE];
