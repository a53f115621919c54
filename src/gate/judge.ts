import { type CheckDecision, decideCheck, questionChanged, worstOf } from "../model/decide.js";
import type { GatedItem } from "../model/gate-result.js";
import {
  type GradedCheck,
  isFingerprint,
  isGraded,
  type Policy,
  policyCheck,
} from "../model/policy.js";
import type { Scale } from "../model/scale.js";
import { fingerprint, type Rubric, rubricOf } from "../model/suite.js";
import { digest } from "../read/content.js";
import { readableParts } from "./content.js";
import type { GateInput } from "./input.js";
import type { InputItem } from "./items.js";
import {
  indexLabels,
  isFor,
  isHuman,
  type Label,
  outcomeOf,
  type Vote,
  votesOn,
} from "./labels.js";
import { choicesFor } from "./question.js";
import type { Choice, QueueEntry } from "./queue.js";

/** What a person would be asked about a check, and which labels answer just that. */
interface Case {
  automatic: CheckDecision;
  entry: QueueEntry;
  fits: (label: Label) => boolean;
}

/** Decides items by the policy and by people's labels, and notes which labels are still wanted. */
export class Judge {
  readonly wanted: QueueEntry[] = [];
  /** Automatic decisions that people's labels contradict. They stand all the same. */
  readonly contradicted: QueueEntry[] = [];
  private readonly labelsOf: ReturnType<typeof indexLabels>;
  private readonly written = new Map<string, { rubric: Rubric; fingerprint: string }>();
  private readonly pinnedChoices = new Map<string, Choice[]>();

  constructor(
    private readonly policy: Policy,
    private readonly input: GateInput,
    labels: readonly Label[],
    options: object,
    private readonly auditRate: number,
  ) {
    this.labelsOf = indexLabels(labels);
    for (const check of Object.keys(policy.checks)) {
      const rubric = rubricOf(options, check);
      if (rubric) this.written.set(check, { rubric, fingerprint: fingerprint(rubric) });
    }
  }

  decideItem(item: InputItem): GatedItem {
    const audit = item.auditDraw < this.auditRate;
    const names = new Set([...Object.keys(this.policy.checks), ...[...item.checks.keys()].sort()]);
    const checks = [...names].map((check) => this.decide(item, check, audit));
    return { item: item.name, decision: worstOf(checks), audit, checks };
  }

  private decide(item: InputItem, check: string, audit: boolean): CheckDecision {
    const rule = policyCheck(this.policy, check);
    const { answers = [], leftOut = false } = item.checks.get(check) ?? {};
    const automatic = decideCheck(
      check,
      rule,
      answers,
      this.written.get(check)?.fingerprint ?? null,
    );
    // No label may settle this, since what was left out may have been a fail.
    if (leftOut && answers.length === 0)
      return { ...automatic, reason: "left-out", why: "--where leaves out every answer." };
    if (rule === undefined || !isGraded(rule) || item.name === null) return automatic;

    const labels = this.labelsOf({ item: item.name, check });
    const asked = audit || automatic.decision === "review";
    return asked || labels.length > 0
      ? this.settle(this.caseOf(item, rule, automatic), labels, asked)
      : automatic;
  }

  private settle({ automatic, entry, fits }: Case, labels: Label[], asked: boolean): CheckDecision {
    const fitting = labels.filter(fits);
    const votes = votesOn(entry, fitting);
    const outcome = outcomeOf(votes);
    if (outcome === null) {
      if (asked) this.wanted.push(entry);
      if (automatic.decision !== "review") return automatic;
      return { ...automatic, why: automatic.why + whyUnsettled(labels, fits, votes) };
    }
    if (outcome === automatic.decision) return automatic;
    // Scores move between calls, so a change that failed its review could be regraded to a pass.
    const failedReview =
      outcome === "fail" && fitting.some(({ reason }) => reason !== null && reason !== "audit");
    if (automatic.decision === "review" || failedReview)
      return {
        ...automatic,
        decision: outcome,
        reason: "label",
        why: whoSaid(votes),
        provisional: false,
      };
    this.contradicted.push(entry);
    return automatic;
  }

  /** Entries share them, where the policy's scale makes them the same for every item. */
  private choicesOn(check: string, rule: GradedCheck, read: Scale | null): Choice[] {
    const choices =
      this.pinnedChoices.get(check) ??
      choicesFor(rule, this.written.get(check)?.rubric ?? null, read);
    if (rule.scale) this.pinnedChoices.set(check, choices);
    return choices;
  }

  private caseOf(item: InputItem, rule: GradedCheck, automatic: CheckDecision): Case {
    const { check, decision, reason, score, why } = automatic;
    const { answers = [], scale = null } = item.checks.get(check) ?? {};
    const written = this.written.get(check);
    const content = this.input.contentOf(item, check);
    const rubrics = [...new Set(answers.flatMap(({ rubric }) => rubric ?? []))].sort();
    const stated = rubrics.join() || (rule.rubric ?? null);
    const asked =
      written?.fingerprint ?? (isFingerprint(stated) ? stated : (rule.fingerprint ?? null));
    const entry: QueueEntry = {
      item: item.name!,
      check,
      rubric: stated ?? asked,
      fingerprint: asked,
      // With no text to go by, a new answer is the only sign that the item was revised.
      content_hash:
        content.hash ?? `a-${digest(answers.map((answer) => String(answer.score)).sort())}`,
      reason: decision === "review" ? reason : "audit",
      sample_rate: decision === "review" ? 1 : this.auditRate,
      grader: { decision, score, why },
      question: written?.rubric.question ?? null,
      choices: this.choicesOn(check, rule, scale),
      content: readableParts(content.parts),
    };
    // A label file made by hand has no hashes. It goes by name where nothing else could be meant.
    const byName = ({ contentHash, rubric }: Label) =>
      contentHash === null &&
      content.hash === null &&
      (rubric === entry.rubric || rubric === stated) &&
      !questionChanged(rule, asked);
    return { automatic, entry, fits: (label: Label) => isFor(entry, label) || byName(label) };
  }
}

function whoSaid(votes: readonly Vote[]): string {
  const said = votes.map(({ rater, label }) => `${rater ?? "A person"} labelled it ${label}`);
  return `${said.sort().join("; ")}.`;
}

function whyUnsettled(labels: Label[], fits: (label: Label) => boolean, votes: Vote[]): string {
  if (votes.length > 0) return " Its raters are split, so it needs one more.";
  const given = labels.filter(({ label }) => label !== null);
  if (given.length === 0) return "";
  if (!given.some(isHuman)) return " Its label is not a person's.";
  if (given.some(fits)) return " No label that stands is one of the check's answers.";
  if (given.every(({ contentHash }) => contentHash === null))
    return " Its label does not state this rubric and content_hash.";
  return " Its label was for other content or another rubric.";
}
