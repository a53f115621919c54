import type { CheckComparison, SwitchVerdict } from "../../analysis/compare/types.js";
import { groupBy } from "../../analysis/pairing/groups.js";
import { hasCertifiedLine } from "../band/words.js";
import { type Text, withCode } from "../document.js";
import { capitalise, count, listOf, plural, shorten } from "../format.js";
import { checkName } from "../group-names.js";
import { groundsInWords, namesOf, remedyOf } from "./words.js";

const MOST_NAMED = 3;

function withVerdict(checks: readonly CheckComparison[], wanted: SwitchVerdict) {
  return checks.filter(({ verdict }) => verdict === wanted);
}

export function candidatesOf(checks: readonly CheckComparison[]): CheckComparison[][] {
  return [...groupBy(checks, ({ candidate }) => candidate.name).values()];
}

export function answerOf(checks: readonly CheckComparison[]): string {
  const [old, next] = namesOf(checks[0]!);
  if (checks.length === 1) {
    const opening = {
      switch: `Switch to ${next}`,
      keep: `Keep ${old}`,
      inconclusive: "Inconclusive",
    };
    const [{ verdict }] = checks as [CheckComparison];
    return `${opening[verdict]}: ${groundsInWords(checks[0]!, verdict === "switch" ? "it" : next)}.`;
  }
  const candidates = candidatesOf(checks);
  if (candidates.length > 1) return bestOf(candidates, old);
  const [switched, kept, open] = (["switch", "keep", "inconclusive"] as const).map((verdict) =>
    withVerdict(checks, verdict),
  );
  const where = (some: readonly CheckComparison[]) =>
    some.length === checks.length
      ? `${some.length === 2 ? "both" : `all ${count(some.length)}`} checks`
      : some.length > MOST_NAMED
        ? `${count(some.length)} of ${plural(checks.length, "check")}`
        : listOf(some.map(checkName));
  const clauses = [
    ...(switched!.length > 0 ? [`switch to ${next} on ${where(switched!)}`] : []),
    ...(kept!.length > 0 ? [`keep ${old} on ${where(kept!)}`] : []),
    ...(open!.length > 0 ? [`it is too soon to say on ${where(open!)}`] : []),
  ];
  return `${capitalise(clauses.join("; "))}.`;
}

function bestOf(candidates: readonly CheckComparison[][], old: string): string {
  const switches = (own: readonly CheckComparison[]) => withVerdict(own, "switch").length;
  const most = Math.max(...candidates.map(switches));
  if (most === 0)
    return `None of the ${count(candidates.length)} candidates is shown to be fit to replace ${old}.`;
  const best = candidates.filter((own) => switches(own) === most);
  const names = listOf(
    best.map(([first]) => shorten(first!.candidate.name)),
    MOST_NAMED,
    "or",
  );
  const total = Math.max(...candidates.map(({ length }) => length));
  const where = total === 1 ? "" : ` on ${count(most)} of ${plural(total, "check")}`;
  return `Of ${count(candidates.length)} candidates, ${names} can replace ${old}${where}.`;
}

/** Of several candidates, it is about the one that comes closest. */
export function nextStepOf(all: readonly CheckComparison[]): Text {
  const promise = (own: readonly CheckComparison[]) =>
    withVerdict(own, "switch").length - withVerdict(own, "keep").length / (all.length + 1);
  const checks = candidatesOf(all).sort((a, b) => promise(b) - promise(a))[0]!;
  const open = withVerdict(checks, "inconclusive");
  const shifted = checks.filter(
    ({ verdict, evidence }) => verdict !== "switch" && evidence?.shifted,
  );
  const names = (some: readonly CheckComparison[]) =>
    checks.length === 1 ? "" : ` on ${listOf([...new Set(some.map(checkName))], MOST_NAMED)}`;
  const steps: Text[] = [];
  const switched = withVerdict(checks, "switch");
  if (switched.some(({ evidence }) => hasCertifiedLine(evidence!.candidate.band))) {
    steps.push(
      withCode(
        "To write its bands to the policy, run `calibrant thresholds` on the new grader's answers.",
      ),
    );
  } else if (switched.length > 0) {
    steps.push(
      withCode(
        "Make the switch. No line of a band is certified yet: `calibrant report` says what that needs.",
      ),
    );
  }
  const needed = open.flatMap(({ labelsNeeded }) => labelsNeeded ?? []);
  if (needed.length > 1) {
    const settled = open.filter(({ labelsNeeded }) => labelsNeeded !== null);
    steps.push(`Label up to about ${count(Math.max(...needed))} more items${names(settled)}.`);
  } else if (open.length > 0) {
    const first = open.find(({ labelsNeeded }) => labelsNeeded !== null) ?? open[0]!;
    steps.push([
      checks.length === 1 ? "" : `For ${checkName(first)}: `,
      ...withCode(remedyOf(first)),
    ]);
  }
  if (shifted.length > 0) {
    steps.push([
      `The candidate ranks items well${names(shifted)} but cuts in the wrong place: try `,
      { code: "calibrant recalibrate" },
      ", and compare again.",
    ]);
  }
  if (steps.length === 0)
    steps.push("Stay with the old grader. The items that only it gets right show what to mend.");
  return steps.flatMap((step, at) => [at === 0 ? [] : [" "], step].flat());
}
