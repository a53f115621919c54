import type { Binning } from "../../stats/bins.js";
import { weightedMean } from "../../stats/clusters.js";
import { corpCurve } from "../../stats/corp-curve.js";
import { reliabilityBins } from "../../stats/ece.js";
import type { Forecasts } from "../../stats/forecasts.js";
import { meanSums } from "../../stats/mean.js";
import { seededRandom } from "../../stats/random.js";
import type { Reliability } from "../report/types.js";

/** Everything that a reliability diagram shows. */
export function reliabilityOf(
  of: Reliability["of"],
  forecasts: Forecasts,
  settings: Binning & { seed: number },
): Reliability {
  const { clusters, probability, outcome } = forecasts.condensed();
  return {
    of,
    bins: reliabilityBins(forecasts, settings).map(({ from, to, stated, outcomes }) => ({
      from,
      to,
      items: outcomes.parts,
      stated,
      observed: outcomes.rateInterval(),
    })),
    isotonic: corpCurve(forecasts, seededRandom(settings.seed)),
    stated: weightedMean(clusters, probability),
    observed: meanSums(clusters, outcome).rateInterval(),
  };
}
