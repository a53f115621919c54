import * as z from "zod/mini";
import { InputError } from "../model/errors.js";
import { type MapFile, MAPS_FORMAT, type StoredMap, SUBJECTS } from "../model/map.js";
import { statesProbabilities } from "../model/scale.js";
import { gradedCheck } from "./policy-schema.js";
import { shapeFault } from "./shape-fault.js";
import { loadStored, type StoredKind } from "./stored-file.js";

const MAP_FILE: StoredKind = {
  noun: "file of maps",
  format: MAPS_FORMAT,
  ifFaulty: "Write one with `calibrant recalibrate --save FILE`.",
  ifMissing: "Write one with `calibrant recalibrate --save FILE`.",
};

const share = z.number().check(z.gte(0), z.lte(1));
const clip = z.number().check(z.gt(0), z.lt(0.5));
const slope = z.number().check(z.gte(0));
const intercept = z.number();

const curve = z.discriminatedUnion("method", [
  z.strictObject({ method: z.literal("none") }),
  z.strictObject({
    method: z.literal("temperature"),
    clip,
    temperature: z.number().check(z.gt(0)),
  }),
  z.strictObject({ method: z.literal("platt"), clip: z.nullable(clip), slope, intercept }),
  z.strictObject({ method: z.literal("beta"), clip, lowSlope: slope, highSlope: slope, intercept }),
  z.strictObject({ method: z.literal("isotonic"), from: z.array(z.number()), to: z.array(share) }),
]);

const { grader, version, rubric, fingerprint, scale, readAs } = gradedCheck.shape;

const storedMap = z.strictObject({
  check: z.string(),
  source: z.optional(z.string()),
  grader,
  version,
  rubric,
  fingerprint,
  scale: z.nonoptional(scale),
  readAs,
  of: z.enum(SUBJECTS),
  curve,
  fitted: z.strictObject({ share, seed: z.uint32(), named: z.boolean(), hashes: z.base64() }),
}) satisfies z.ZodMiniType<StoredMap>;

/** The maps in a file, or given as an object, checked in full. */
export function loadMaps(source: string | MapFile): StoredMap[] {
  const { value, place } = loadStored(MAP_FILE, source);
  const fault = shapeFault(z.object({ maps: z.array(storedMap) }), value);
  if (fault !== null) throw new InputError(`The file of maps ${fault}.`, MAP_FILE.ifFaulty, place);
  const { maps } = value as MapFile;
  for (const [index, map] of maps.entries()) {
    const misfit = misfitIn(map);
    if (misfit !== null)
      throw new InputError(`In maps.${index}, ${misfit}.`, MAP_FILE.ifFaulty, place);
  }
  return maps;
}

function misfitIn({ of, curve, scale, fitted }: StoredMap): string | null {
  if (Buffer.byteLength(fitted.hashes, "base64") % 4 !== 0) return "the hashes are cut short";
  if (curve.method === "none") return null;
  if (!SUBJECTS_BY_KIND[scale.kind].includes(of))
    return `${scale.kind} answers take no map of "${of}"`;
  if (of === "pass" && scale.passing === null) return "nothing says what passes";
  if (of === "distribution" && curve.method !== "temperature")
    return "a distribution takes only a temperature";
  if (curve.method !== "isotonic") {
    return (curve.clip !== null) === statesProbabilities(scale)
      ? null
      : "the clip does not fit the scale";
  }
  const { from, to } = curve;
  const falls = (values: number[]) => values.some((one, at) => one < values[at - 1]!);
  const usable = from.length > 0 && from.length === to.length && !falls(from) && !falls(to);
  return usable ? null : "the curve's points do not rise";
}

const SUBJECTS_BY_KIND: Record<StoredMap["scale"]["kind"], StoredMap["of"][]> = {
  binary: ["yes"],
  ordinal: ["distribution", "pass"],
  categorical: ["distribution", "pass"],
  "top-label": ["top-answer", "pass"],
  verdict: ["top-answer", "pass"],
  rating: ["pass"],
};
