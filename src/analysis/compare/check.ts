import type { Dataset, Group } from "../../model/dataset.js";
import type { Sample } from "../../stats/sample.js";
import { countsOf } from "../measure/counts.js";
import { type Graded, onEqualTerms, pairOn } from "../pairing/graded.js";
import { shareLabels } from "../pairing/labels.js";
import { type Match, matchItems } from "../pairing/match.js";
import * as measures from "../pairing/measures.js";
import { passDifferently } from "../pairing/scales.js";
import { sharedWeights } from "../pairing/weights.js";
import { labelWeights } from "../sampling/weights.js";
import { gatherEvidence, type Settings } from "./evidence.js";
import { labelsNeeded } from "./labels-needed.js";
import { blocksFarMore, boundsOf, type Differences, type Margins, rule } from "./rule.js";
import type { CheckComparison, Grounds, PairedCounts, Ruling } from "./types.js";

type Outcome = Omit<CheckComparison, "check" | "slice" | "baseline" | "candidate">;

function unsettled(grounds: Grounds): Ruling {
  return { verdict: "inconclusive", grounds, labelsNeeded: null };
}

/** One candidate against the baseline on one check. See docs/methods/compare.md. */
export function compareGroups(
  dataset: Dataset,
  baseline: Group,
  candidate: Group | null,
  settings: Settings,
): Outcome {
  const margins = { agreement: settings.margin, missed: settings.missedMargin };
  const match = candidate && matchItems(baseline, candidate);
  if (!match || match.before.length === 0) {
    const [onlyBaseline, onlyCandidate] = [itemsIn(baseline), candidate ? itemsIn(candidate) : 0];
    const items = { paired: 0, labelled: 0, onlyBaseline, onlyCandidate, leftOut: 0, conflicts: 0 };
    const ruling = unsettled(candidate ? "not-paired" : "not-answered");
    return { ...ruling, items, margins, evidence: null };
  }

  const { before, after, conflicts, irreconcilable } = shareLabels(baseline, candidate, match);
  const ownWeights = labelWeights(before, settings);
  const weights = sharedWeights(ownWeights, labelWeights(after, settings), match);
  const pair = pairOn(before, after, match, weights.weight, settings.seed);
  const items = countPaired(before, after, pair[0].group, conflicts);
  const { evidence, differences } = gatherEvidence(dataset, pair, weights, margins, settings);

  const decide = (): Ruling => {
    const { agreement, missed } = evidence.bounds;
    if (items.labelled === 0) return unsettled("no-labels");
    if (weights.weight === null) return unsettled("biased-labels");
    if (irreconcilable) return unsettled("conflicting-labels");
    const lacksVerdict = before.scale.passing !== null && !differences?.missed;
    if (!differences || !agreement || lacksVerdict || passDifferently(before.scale, after.scale)) {
      return unsettled("different-scales");
    }
    const ruling = rule(agreement, differences.missed ? missed : undefined, margins);
    if (ruling.verdict === "inconclusive") {
      return { ...ruling, labelsNeeded: labelsNeeded(differences, items.labelled, margins) };
    }
    if (ruling.verdict === "switch" && blocksFarMore(evidence.metrics.blocked.difference)) {
      return unsettled("blocks-more");
    }
    const whole = { ...pair[0], group: before, weight: ownWeights.weight };
    const atRisk = ruling.verdict === "switch" && items.leftOut > 0 && !settings.subset;
    if (atRisk && !survivesLeftOut(whole, match, differences, margins, settings.seed)) {
      return unsettled("left-out");
    }
    return { ...ruling, labelsNeeded: null };
  };
  return { ...decide(), items, margins, evidence };
}

function itemsIn({ items }: Group): number {
  return items.count.reduce((sum, count) => sum + count, 0);
}

function countPaired(before: Group, after: Group, shared: Group, conflicts: number): PairedCounts {
  const { items: paired, labelled } = countsOf(shared);
  return {
    paired,
    labelled,
    onlyBaseline: itemsIn(before) - paired,
    onlyCandidate: itemsIn(after) - paired,
    leftOut: countsOf(before).labelled - labelled,
    conflicts,
  };
}

/**
 * Whether the switch stands with every labelled item that the candidate left out counted as its
 * failure. Nothing in the data can show that those items were not the ones it found hard.
 */
function survivesLeftOut(
  whole: Graded,
  match: Match,
  differences: Differences,
  margins: Margins,
  seed: number,
): boolean {
  const [own] = onEqualTerms([whole], seed);
  const graded = { ...own!, terms: whole.terms && own!.terms };
  const withFailures = (paired: Sample, measure: measures.Measure | null) => {
    const all = measures.sampleOf(graded, measure);
    if (all === null) return null;
    const value = all.value.map((kept, item) => measures.valueOfFailure(measure!, item) - kept);
    match.before.forEach((row, pair) => (value[row] = paired.value[pair]!));
    return boundsOf({ ...all, value });
  };
  const agreement = withFailures(differences.agreement, measures.agreement(graded));
  const missed = differences.missed
    ? withFailures(differences.missed, measures.missed(graded))
    : undefined;
  return agreement !== null && rule(agreement, missed, margins).verdict === "switch";
}
