import { InputError, quote, quoteList } from "../../model/errors.js";
import type { PinnedScale } from "../../model/scale.js";
import { unknownScope } from "../fields/scope.js";
import { isFraction, isNothing, isYesNo } from "../fields/words.js";
import type { Workshop } from "../groups/group.js";
import type { Family } from "../groups/partition.js";
import { byItem } from "../groups/repeats.js";
import { rejectMisfits } from "../groups/validate.js";
import { findCandidates } from "../labels/pool.js";
import { HAS_DISTRIBUTION, HAS_RATING, MALFORMED } from "../table/table.js";
import { warnings } from "../warnings.js";
import { ALL_FAILED, type Evidence, gatherEvidence } from "./evidence.js";
import { type Rules, rulesFor } from "./rules.js";
import type { Meaning } from "./meaning.js";
import { passDoesNotFit, understand } from "./understand.js";

/** How many graders of a check may lend their scale to the rest, so that many graders stay cheap. */
const MOST_SCALES_LENT = 16;
/** Among more classes than this, some that are never answered are no surprise. */
const FEW_CLASSES = 20;

interface Interpreted {
  family: Family;
  rules: Rules;
  evidence: Evidence;
  meaning: Meaning;
}

interface Instructions {
  options: object;
  scales: ReadonlyMap<string, PinnedScale> | undefined;
  skipInvalid: boolean;
}

/** Works out each family's scale, and takes out the rows that do not fit it. */
export function interpret(
  shop: Workshop,
  families: readonly Family[],
  { options, scales, skipInvalid }: Instructions,
): Interpreted[] {
  const { table, familyOf, pool } = shop;
  const severalChecks = families.some(({ key }) => key.check !== families[0]!.key.check);
  const survey = (family: Family, rules: Rules) => {
    const lenders = pool.get(family.key.check);
    const labelRows = lenders
      ? findCandidates(table, familyOf, family, byItem(table, family.rows), lenders).rows
      : family.rows;
    return {
      family,
      rules,
      labelRows,
      evidence: gatherEvidence(table, family.rows, labelRows, rules.kind),
    };
  };
  const surveys = families.map((family) =>
    survey(family, rulesFor(family, options, scales?.get(family.key.check), severalChecks)),
  );
  requireLimitedConfidence(surveys);

  // Graders that show their whole scale go first: the others on their check may need it.
  const rank = ({ form }: Evidence) =>
    [HAS_DISTRIBUTION, HAS_RATING].indexOf(form) + 1 || (form === ALL_FAILED ? 4 : 3);
  const done = new Map<Family, Interpreted>();
  const known = new Map<string, Meaning[]>();
  for (let next of surveys.toSorted((a, b) => rank(a.evidence) - rank(b.evidence))) {
    const { family, rules } = next;
    const others = known.get(rules.check) ?? [];
    let meaning = understand(table, family, next.evidence, rules, others);
    while (rejectMisfits({ ...next, table, familyOf, meaning }, skipInvalid)) {
      family.rows = family.rows.filter((row) => table.fate[row] !== MALFORMED);
      next = survey(family, rules);
      meaning = understand(table, family, next.evidence, rules, others);
    }
    if (others.length < MOST_SCALES_LENT) known.set(rules.check, [...others, meaning]);
    done.set(family, { family, rules, evidence: next.evidence, meaning });
  }
  const all = families.map((family) => done.get(family)!);
  requireSettingsUsed(all);
  for (const one of all) questionScale(shop, one);
  return all;
}

function requireLimitedConfidence(all: readonly Omit<Interpreted, "meaning">[]): void {
  const general = all.filter(
    ({ rules, evidence }) => evidence.hasConfidence && !rules.confidenceLimited,
  );
  const graders = [
    ...new Set(
      all.filter(({ evidence }) => evidence.hasConfidence).map(({ family }) => family.key.grader),
    ),
  ];
  if (general.length === 0 || graders.length < 2) return;
  throw new InputError(
    `Several graders have a confidence (${quoteList(graders)}), and it may not mean the same for each.`,
    `Say it for each grader or file, as in --confidence-is ${quote(`${general[0]!.family.key.grader}:${general[0]!.rules.confidenceIs}`)}.`,
  );
}

/** A setting for all checks may pass some by, but one that fits none is a slip. */
function requireSettingsUsed(all: readonly Interpreted[]): void {
  const scopes = all.flatMap(({ rules }) => rules.scopes);
  const matched = new Set(scopes.filter(({ matches }) => matches).map(({ scope }) => scope));
  for (const { flag, scope } of scopes) if (!matched.has(scope)) throw unknownScope(flag, scope);

  const free = all.filter(({ rules, evidence }) => !rules.pinned && evidence.form !== ALL_FAILED);
  const passing = free.filter(({ rules }) => rules.pass && rules.general.pass);
  if (passing[0] && !passing.some(({ meaning }) => meaning.took.pass))
    throw passDoesNotFit(passing[0].rules.pass!, passing[0].rules.check, passing[0].meaning.scale);
  const listing = free.filter(
    ({ rules, meaning }) =>
      rules.declared && rules.general.declared && meaning.vocabulary?.yesNo === false,
  );
  if (listing[0] && !listing.some(({ meaning }) => meaning.took.declared))
    throw new InputError(
      `The classes ${quoteList(listing[0].rules.declared!.names)} fit the answers of no check.`,
      `Check ${quote(listing[0].rules.check)}, for one, has ${quoteList(listing[0].meaning.scale.classes)}.`,
    );
}

/** Warns of, or refuses, a scale that suggests a misread column or a missing setting. */
function questionScale(shop: Workshop, { family, rules, evidence, meaning }: Interpreted): void {
  const { scale, vocabulary } = meaning;
  const { key, contexts } = family;
  if (scale.kind === "rating" && scale.passing === null)
    shop.warnings.push(warnings.ratingWithoutPass(key));
  if (vocabulary === null || vocabulary.complete) return;
  if (meaning.concentration) shop.warnings.push(warnings.optionsCounted(key, scale.classes.length));
  const { columns, origin } = contexts[0]!.file;
  if (
    scale.kind === "verdict" &&
    scale.classes.length > 1 &&
    scale.classes.every((name) => columns.has(name))
  )
    shop.warnings.push(
      warnings.classColumnsUnread(
        key,
        [...columns].filter((name) => scale.classes.includes(name)),
      ),
    );

  const answered = new Set(evidence.predicted.map(({ key: word }) => vocabulary.index.get(word)));
  const labelled = new Set(
    evidence.labels.flatMap(({ key: word }) =>
      isNothing(word) || rules.notApplicable.has(word) ? [] : (vocabulary.index.get(word) ?? []),
    ),
  );
  const unanswered = scale.classes.filter((_, at) => labelled.has(at) && !answered.has(at));
  if (unanswered.length === labelled.size && labelled.size > 1 && answered.size > 1)
    throw new InputError(
      `In check ${quote(key.check)}, the answers (${quoteList(
        scale.classes.filter((_, at) => answered.has(at)),
        4,
      )}) and the labels (${quoteList(unanswered, 4)}) have no value in common.`,
      "Write them in the same words, or list the classes with --options. If the answer is a number, read it with --map probability=COLUMN or --map rating=COLUMN.",
      origin.source,
    );
  const fraction = evidence.predicted.find((word) => isFraction(word.key));
  if (fraction && labelled.size > 0 && [...labelled].every((at) => isYesNo(scale.classes[at]!)))
    throw new InputError(
      `In check ${quote(key.check)}, the labels are 0 or 1, but answers such as ${quote(fraction.text)} lie between.`,
      "If they are probabilities, add --map probability=COLUMN. If they are classes, list them all with --options.",
      origin.source,
    );
  if (unanswered.length > 0 && scale.classes.length <= FEW_CLASSES)
    shop.warnings.push(warnings.labelsNeverAnswered(key, unanswered));
}
