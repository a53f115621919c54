import type { Band, BandSide, ItemList } from "../../analysis/band/types.js";
import { type Block, type Cell, type Span, withCode } from "../document.js";
import {
  capitalise,
  count,
  listOf,
  NO_VALUE,
  percent,
  plural,
  sentence,
  withRange,
} from "../format.js";
import { itemName, itemTable } from "./items.js";
import {
  lineInWords,
  type NamedSide,
  sidesOf,
  uncertifiedInWords,
  uncertifiedSides,
} from "./words.js";

const STATUS: Record<NamedSide["status"], Span> = {
  certified: { badge: "Certified", tone: "good" },
  provisional: { badge: "Provisional", tone: "warning" },
  none: { badge: "No line", tone: "neutral" },
};

const DISAGREEMENTS: Record<NamedSide["name"], string> = {
  fail: "labelled good",
  pass: "labelled bad",
  accept: "wrong",
};

/** Each line with its errors, bound and target; why any is not certified; and what the promises assume. */
export function bandEvidence(band: Band): Block[] {
  const reason = band.reason ?? sharedObstacle(band);
  if (reason !== null) {
    const heading = { strong: "No line can be drawn, so every item goes to review." };
    return [{ type: "note", tone: "warning", text: [heading, " ", ...withCode(sentence(reason))] }];
  }
  return [
    {
      type: "table",
      columns: [
        { label: "Line" },
        { label: "Status" },
        { label: "Share of items", numeric: true },
        { label: "Labels disagree", numeric: true },
        { label: `At most (${percent(band.targets.confidenceLevel)} sure)`, numeric: true },
        { label: "Target", numeric: true },
      ],
      rows: sidesOf(band).map(sideRow),
    },
    ...uncertifiedSides(band).map(uncertifiedNote),
    ...assumptions(band),
  ];
}

/** The one reason that stops both lines, if there is nothing else to say of either. */
function sharedObstacle({ fail, pass }: Band): string | null {
  const bare = (side: BandSide | null) =>
    side?.line === null && side.labelsNeeded === null && !side.tooWeak;
  return bare(fail) && bare(pass) && fail!.reason === pass!.reason ? fail!.reason : null;
}

function sideRow(side: NamedSide): Cell[] {
  const { name, line, status, bound } = side;
  const target = percent(side.target);
  if (line === null)
    return [capitalise(name), STATUS[status], NO_VALUE, NO_VALUE, NO_VALUE, target];
  return [
    capitalise(lineInWords(name, line)),
    STATUS[status],
    percent(side.share),
    `${count(side.errors)} of ${count(side.items)}`,
    bound === null ? NO_VALUE : percent(bound),
    target,
  ];
}

function uncertifiedNote(side: NamedSide): Block {
  const heading = `No ${side.name} line is certified, so those items go to review.`;
  return {
    type: "note",
    tone: "warning",
    text: [{ strong: heading }, " ", ...withCode(uncertifiedInWords(side))],
  };
}

function assumptions({ accept, badShare, ties }: Band): Block[] {
  const remarks = [
    accept === null ? "" : "To accept is to trust the grader's answer, whichever it is.",
    badShare.value === null
      ? ""
      : `The promises hold for traffic like the labelled items, of which ${withRange(badShare, percent)} are bad.`,
    ties.total === 0 ? "" : tiesRemark(ties),
  ].filter((remark) => remark !== "");
  return remarks.length === 0 ? [] : [{ type: "paragraph", muted: true, text: remarks.join(" ") }];
}

function tiesRemark({ total, items }: ItemList): string {
  const named = items.filter(({ item }) => item !== null).slice(0, 5);
  const examples = named.length === 0 ? "" : `, starting with ${listOf(named.map(itemName))}`;
  return `Raters split evenly on ${plural(total, "item")}, each settled by a coin; add a label to these${examples}.`;
}

/** The items behind each line's errors, folded. */
export function bandDisagreements(band: Band): Block[] {
  return sidesOf(band).flatMap(({ name, line, status, disagreements }): Block[] => {
    if (line === null || disagreements.total === 0) return [];
    const verb = status === "certified" ? `${name}ed` : `provisionally ${name}ed`;
    const title = `Disagreements: ${plural(disagreements.total, "item")} ${verb} but ${DISAGREEMENTS[name]}`;
    return [{ type: "details", only: "page", title, blocks: itemTable(disagreements) }];
  });
}
