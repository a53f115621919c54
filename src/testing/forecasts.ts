import { clustersOf } from "../stats/clusters.js";
import { Forecasts } from "../stats/forecasts.js";
import { sequence } from "../stats/order.js";

/** Forecasts with one observation per unit, each standing for `counts` identical ones. */
export function forecastsOf(p: number[], y: number[], counts = p.map(() => 1)): Forecasts {
  const weights = new Float64Array(p.length).fill(1);
  const clusters = clustersOf(sequence(p.length + 1), Float64Array.from(counts), weights);
  return new Forecasts(clusters, Float64Array.from(p), Float64Array.from(y));
}
