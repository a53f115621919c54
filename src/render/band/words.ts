import type { Band, BandSide } from "../../analysis/band/types.js";
import type { RichCell } from "../document.js";
import { capitalise, count, exactScore, percent, sentence } from "../format.js";

export type SideName = "fail" | "pass" | "accept";

export interface NamedSide extends BandSide {
  name: SideName;
}

/** Enough of a band, or of a policy's check, to put in words. */
export type Lines = Pick<Band, "failBelow" | "passAt"> & Partial<Pick<Band, "acceptAt">>;

/** The sides that a band has: fail and pass, or accept alone, or none. */
export function sidesOf(band: Band): NamedSide[] {
  return (["fail", "pass", "accept"] as const).flatMap((name) => {
    const side = band[name];
    return side === null ? [] : [{ ...side, name }];
  });
}

export function uncertifiedSides(band: Band): NamedSide[] {
  return sidesOf(band).filter(({ status }) => status !== "certified");
}

export function hasCertifiedLine(band: Band): boolean {
  return sidesOf(band).some(({ status }) => status === "certified");
}

/** `fail below 0.20`, `pass from 0.90`. */
export function lineInWords(name: SideName, line: number): string {
  return `${name} ${name === "fail" ? "below" : "from"} ${exactScore(line)}`;
}

/** `Fail below 0.20, pass from 0.90`. What it does not name goes to review. */
export function bandInWords({ failBelow, passAt, acceptAt = null }: Lines): string {
  if (acceptAt !== null) return `Accept answers from ${exactScore(acceptAt)}`;
  if (failBelow === null && passAt === null) return "Review everything";
  const fail = failBelow === null ? "fail none" : lineInWords("fail", failBelow);
  const pass = passAt === null ? "pass none" : lineInWords("pass", passAt);
  return capitalise(`${fail}, ${pass}`);
}

/** `20% fail, 15% review, 65% pass`. */
export function sharesInWords({ shares, accept }: Band): string {
  const parts = {
    fail: shares.failed,
    review: shares.reviewed,
    [accept ? "accept" : "pass"]: shares.passed,
  };
  return Object.entries(parts)
    .filter(([, share]) => share > 1e-12)
    .map(([name, share]) => `${percent(share)} ${name}`)
    .join(", ");
}

/** For a table: the band in words, over what holds back each uncertified line. */
export function bandCell(band: Band): RichCell {
  const [text, obstacles] = [bandInWords(band), obstaclesInWords(band)];
  return obstacles === "" ? { text } : { text, detail: capitalise(obstacles) };
}

/** `pass line needs about 80 more labels`; empty if every line is certified. */
export function obstaclesInWords(band: Band): string {
  const sides = uncertifiedSides(band);
  if (sides.length === 2 && obstacle(sides[0]!) === obstacle(sides[1]!)) {
    return `each line ${obstacle(sides[0]!)}`;
  }
  return sides.map((side) => `${side.name} line ${obstacle(side)}`).join("; ");
}

function obstacle({ labelsNeeded, tooWeak }: BandSide): string {
  if (labelsNeeded !== null) return `needs about ${count(labelsNeeded)} more labels`;
  return tooWeak ? "needs a better grader" : "lacks evidence";
}

/** Why a line is not certified, what the labels do support, and what would certify it. */
export function uncertifiedInWords(side: NamedSide): string {
  return [side.reason === null ? "" : sentence(side.reason), supported(side), remedy(side)]
    .filter((part) => part !== "")
    .join(" ");
}

function supported({ name, line, bound }: NamedSide): string {
  if (line === null || bound === null) return "";
  return `The best provisional line is to ${lineInWords(name, line)}, which could be wrong up to ${percent(bound)} of the time.`;
}

function remedy({ labelsNeeded, tooWeak }: BandSide): string {
  if (labelsNeeded !== null)
    return `About ${count(labelsNeeded)} more labels would likely certify one.`;
  return tooWeak ? "The grader is too weak for this target, and more labels will not help." : "";
}
