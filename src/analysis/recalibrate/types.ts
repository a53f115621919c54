import type { Method } from "../../model/curve.js";
import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { MapFile, Subject } from "../../model/map.js";
import type { Reading } from "../../model/reading.js";
import type { Kind } from "../../model/scale.js";
import type { Interval, Missing } from "../../stats/estimate.js";
import type { GroupCounts } from "../measure/counts.js";
import type { Reliability } from "../report/types.js";
import type { Sampling } from "../sampling/types.js";

/** With `format` and `maps`, this result is itself a file of maps that can be applied. */
export interface Recalibration extends MapFile {
  groups: GroupRecalibration[];
  reading: Reading;
  warnings: Warning[];
}

export type GroupRecalibration = GroupKey &
  GroupCounts & {
    kind: Kind;
    labelSources: string[];
    sampling: Sampling;
  } & (Fit | NoFit);

export interface NoFit {
  method: null;
  reason: string;
}

export interface Fit {
  /** `none` leaves the probabilities alone. */
  method: Method;
  /** Whether `--method` named it. */
  forced: boolean;
  of: Subject;
  /** Its place in `maps`. */
  map: number;
  /** Labelled items that chose and fitted the map, and those left to certify a band. */
  fitted: number;
  reserved: number;
  /** Each method's mean log loss, cross-validated on the fitted items. */
  candidates: { method: Method; logLoss: number }[];
  before: Figures | Missing;
  /** Each item is scored by a map that was chosen and fitted without it. */
  after: Figures | Missing;
  /** Log loss before minus after, paired by item: above 0 where the map helps. */
  gain: Interval | Missing;
}

export interface Figures {
  ece: Interval & { floor: number };
  brier: Interval;
  /** With probabilities clipped as they are for the fit. */
  logLoss: Interval;
  curve: Reliability;
}
