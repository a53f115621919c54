import type { GroupRanking, RankingResult } from "../../analysis/rules/types.js";
import { BASELINE, RULE_NAMES, type Rule } from "../../model/rules.js";
import { sectionId, sectionLink } from "../cells.js";
import {
  type Block,
  type Cell,
  type Document,
  type Table,
  type Tone,
  withCode,
} from "../document.js";
import { count, graderName, listOf, percent, plural, valueOf } from "../format.js";
import { groupNamer } from "../group-names.js";
import { labelSourceNotes } from "../label-sources.js";
import { marked, toneOf } from "./difference.js";
import { rankingBlocks } from "./ranking-section.js";
import { RULE_TITLES, ruleName } from "./words.js";

const MOST_SECTIONS = 40;

export function rankingParts({
  groups,
}: RankingResult): Pick<Document, "answer" | "nextStep" | "blocks"> {
  const nameOf = groupNamer(groups);
  const sections = groups.slice(0, MOST_SECTIONS).map(
    (group, index): Block => ({
      type: "section",
      ...(groups.length > 1 && { only: "page" }),
      id: sectionId(index),
      title: nameOf(group),
      subtitle: `${graderName(group)}, ${plural(group.items, "item")}, ${count(group.labelled)} labelled`,
      blocks: rankingBlocks(group),
    }),
  );
  return {
    ...verdictOf(groups),
    blocks: [
      ...(groups.length > 1 ? [overview(groups, nameOf), overviewNote(groups, nameOf)] : []),
      ...labelSourceNotes(groups.flatMap(({ labelSources }) => labelSources)),
      ...sections,
    ],
  };
}

function verdictOf(groups: readonly GroupRanking[]): Pick<Document, "answer" | "nextStep"> {
  const judged = groups.filter(({ rules }) => rules[0]!.concordance.value !== null);
  const { concordance } = (judged[0] ?? groups[0]!).rules.find(({ rule }) => rule === BASELINE)!;
  if (concordance.value === null) {
    return {
      answer: `The rules can be compared only with each other here, since ${concordance.reason}.`,
      nextStep: withCode(
        "Label a random sample with their true levels: `calibrant sample` picks one.",
      ),
    };
  }
  const times = (rule: Rule, tone: Tone) =>
    judged.filter(
      ({ rules }) => toneOf(rules.find((one) => one.rule === rule)!.difference) === tone,
    ).length;
  const clause = (tone: Tone, word: string) => {
    const rules = RULE_NAMES.filter((rule) => times(rule, tone) > 0);
    if (rules.length === 0) return `no rule is clearly ${word}`;
    const named = rules.map(
      (rule) => ruleName(rule) + (judged.length > 1 ? ` (on ${times(rule, tone)})` : ""),
    );
    return `${listOf(named)} ${rules.length === 1 ? "is" : "are"} clearly ${word}`;
  };
  const opening =
    judged.length === 1
      ? `The expected level puts ${percent(concordance.value)} of pairs in the right order`
      : `Against the expected level on ${count(judged.length)} checks`;
  const challenger = RULE_NAMES.find((rule) => times(rule, "good") > judged.length / 2);
  const useless = judged.every(({ rules }) =>
    rules.every((one) => one.concordance.value !== null && one.concordance.low <= 0.5),
  );
  return {
    answer: `${opening}${judged.length === 1 ? ";" : ","} ${clause("good", "better")}, and ${clause("bad", "worse")}.`,
    nextStep: useless
      ? "No rule is shown to beat chance. Label more items, or try another grader."
      : `Rank by ${ruleName(challenger ?? BASELINE)}.`,
  };
}

function overview(groups: readonly GroupRanking[], nameOf: (group: GroupRanking) => string): Table {
  const rows = groups.map((group, index): Cell[] => [
    sectionLink(nameOf(group), index, MOST_SECTIONS),
    ...group.rules.map(({ concordance, difference }) =>
      marked(valueOf(concordance, percent), toneOf(difference)),
    ),
  ]);
  const columns = RULE_NAMES.map((rule) => ({ label: RULE_TITLES[rule], numeric: true }));
  return { type: "table", grid: true, columns: [{ label: "Check" }, ...columns], rows };
}

function overviewNote(
  groups: readonly GroupRanking[],
  nameOf: (group: GroupRanking) => string,
): Block {
  const withheld = new Map<string, string[]>();
  for (const group of groups) {
    const { concordance } = group.rules[0]!;
    if (concordance.value !== null) continue;
    withheld.set(concordance.reason, [...(withheld.get(concordance.reason) ?? []), nameOf(group)]);
  }
  const sentences = [
    "Each figure is the share of pairs of items that the rule puts in their labelled order; 50% is chance.",
    "Better and worse mark a clear difference from the expected level, at 95% for that comparison alone.",
    ...[...withheld].map(([reason, names]) => `For ${listOf(names)}, ${reason}.`),
  ];
  return { type: "paragraph", muted: true, text: sentences.join(" ") };
}
