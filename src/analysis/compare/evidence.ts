import type { Dataset } from "../../model/dataset.js";
import type { compareOptions } from "../../model/options/compare.js";
import type { Resolved } from "../../model/options/option.js";
import { ranksItems } from "../../model/scale.js";
import type { Missing } from "../../stats/estimate.js";
import { PairedScore } from "../../stats/paired-score.js";
import { type PairedSamples, sumsOf } from "../../stats/sample.js";
import { whyNoProbabilities } from "../measure/probability.js";
import { reasons } from "../measure/reasons.js";
import { bestCut } from "../pairing/best-cut.js";
import {
  answeredByBoth,
  type Contrast,
  contrastOf,
  forecastFigures,
  noContrast,
  scoreForecasts,
} from "../pairing/forecasts.js";
import type { Pair } from "../pairing/graded.js";
import * as measures from "../pairing/measures.js";
import type { LabelWeights } from "../sampling/types.js";
import { listDisagreements } from "./disagreements.js";
import { profileOf } from "./profile.js";
import { boundsOf, type Differences, type Margins, onAgreement, onMissed } from "./rule.js";
import type { Evidence } from "./types.js";

export type Settings = Resolved<typeof compareOptions>;

function contrast(samples: PairedSamples | null, whyNone: Missing, whyEmpty = whyNone): Contrast {
  if (samples === null) return noContrast(whyNone);
  const [first, second] = [sumsOf(samples.first), sumsOf(samples.second)];
  if (first.units === 0) return noContrast(whyEmpty);
  return {
    baseline: first.rateInterval(),
    candidate: second.rateInterval(),
    difference: new PairedScore(samples.difference).interval(),
  };
}

/** The figures, and the differences that the verdict is to be drawn from, if there are any. */
export function gatherEvidence(
  dataset: Dataset,
  pair: Pair,
  weights: LabelWeights,
  margins: Margins,
  settings: Settings,
): { evidence: Evidence; differences: Differences | null } {
  const [{ group, terms }, candidate] = pair;
  const unusable = group.labels.length === 0 ? reasons.noLabels : reasons.biasedLabels;
  const why = (reason: Missing) => (weights.weight === null ? unusable : reason);
  const whyNoVerdict = why(group.scale.passing ? reasons.noTerms : reasons.noPass);
  const agreement = measures.pairedSamples(pair, measures.agreement);
  const missed = measures.pairedSamples(pair, measures.missed);
  const cuts = pair.map((side) =>
    ranksItems(side.group.scale) ? bestCut(side.group, side.weight, settings.seed) : null,
  );
  const cutAt = (at: 0 | 1) => ({
    ...pair[at],
    terms: null,
    decide: cuts[at]?.decide ?? pair[at].decide,
  });
  const cutPair = [cutAt(0), cutAt(1)] as const;
  const atCut = measures.pairedSamples(cutPair, measures.agreement);

  const answered = answeredByBoth(...pair);
  const forecasts = answered.map(scoreForecasts);
  const [before, after] = answered.map((side, at) =>
    forecastFigures(side, forecasts[at]!, settings),
  );
  const [baselineProfile, candidateProfile] = pair.map((side, at) => {
    const known = { weights, forecasts: forecasts[at]!, bestCut: cuts[at]?.line ?? null };
    return profileOf(dataset, side, known, settings);
  });
  const tested = (samples: PairedSamples | null, test: typeof onAgreement) => {
    const bound = boundsOf(samples?.difference ?? null);
    return bound && { ...bound, verdict: test(bound, margins) };
  };
  const bounds = { agreement: tested(agreement, onAgreement), missed: tested(missed, onMissed) };
  const evidence: Evidence = {
    sampling: weights.sampling,
    labelSources: group.labelSources,
    agreementOn: terms ? "class" : "pass",
    bounds,
    metrics: {
      agreement: contrast(agreement, why(reasons.noTerms), reasons.noLabels),
      missed: contrast(missed, whyNoVerdict, reasons.noBad),
      blocked: contrast(
        measures.pairedSamples(pair, measures.blocked),
        whyNoVerdict,
        reasons.noGood,
      ),
      brier: brierContrast(answered, why),
      ece: contrastOf(before!.ece, after!.ece, true),
      auroc: contrastOf(before!.auroc, after!.auroc, true),
      agreementAtCut: contrast(atCut, whyNoVerdict),
      failures: contrast(measures.pairedSamples(pair, measures.failures), reasons.noAnswers),
    },
    shifted: isShifted(pair, cutPair, atCut, margins),
    baseline: baselineProfile!,
    candidate: candidateProfile!,
    disagreements:
      agreement && listDisagreements(dataset, [group, candidate.group], agreement, settings.seed),
  };
  const differences = agreement && {
    agreement: agreement.difference,
    missed: missed?.difference ?? null,
  };
  return { evidence, differences };
}

/** A grader that states no probabilities does not hide the other's figure. */
function brierContrast(pair: Pair, why: (reason: Missing) => Missing): Contrast {
  const samples = measures.pairedSamples(pair, measures.brier);
  if (samples) return contrast(samples, reasons.noAnswers);
  const [baseline, candidate] = pair.map((side) => {
    const sample = measures.sampleOf(side, measures.brier(side));
    const sums = sample && sumsOf(sample);
    return sums?.units ? sums.rateInterval() : why(whyNoProbabilities(side.group.scale));
  });
  return {
    baseline: baseline!,
    candidate: candidate!,
    difference: baseline!.value === null ? baseline! : candidate!,
  };
}

/** Whether moving its cut gains the candidate the margin, and leaves it not shown to be worse. */
function isShifted(pair: Pair, cutPair: Pair, atCut: PairedSamples | null, margins: Margins) {
  const own = { ...pair[1], terms: null };
  const gain = boundsOf(
    measures.pairedSamples([own, cutPair[1]], measures.agreement)?.difference ?? null,
  );
  const against = boundsOf(atCut?.difference ?? null);
  if (gain === null || against === null) return false;
  const gains = gain.low > 0 && gain.value >= margins.agreement;
  return gains && against.value >= -margins.agreement && onAgreement(against, margins) !== "keep";
}
