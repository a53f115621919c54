import { measureKeys, measuresOf, preference, type Rule } from "../../model/rules.js";
import { element } from "../element.js";
import { EXAMPLES, figure, QUESTIONS, RULE_TITLES } from "./words.js";

const table = document.querySelector<HTMLTableElement>("#the-rules table")!;
const [heading, ...cells] = [...table.rows].map((row, index) =>
  row.appendChild(element(index === 0 ? "th" : "td", "n")),
);
heading!.textContent = "Yours";

let probabilities = [0.2, 0.7, 0.1];
const panel = Object.assign(element("div", "trial"), {
  role: "group",
  ariaLabel: "Your distribution",
});
const readout = Object.assign(element("p", ""), { ariaLive: "polite" });
const sliders = probabilities.map((_, level) => {
  const input = Object.assign(element("input", ""), {
    type: "range",
    min: "0",
    max: "1",
    step: "0.01",
  });
  const shown = Object.assign(element("span", ""), { ariaHidden: "true" });
  const label = element("label", "", `Level ${level}`);
  // The page's security policy refuses style attributes, but not these.
  Object.assign(label.style, {
    display: "grid",
    gridTemplateColumns: "4em 1fr 3em",
    alignItems: "center",
    gap: "8px",
  });
  input.style.minHeight = "32px";
  input.addEventListener("input", () => {
    probabilities = withLevelAt(level, input.valueAsNumber);
    show();
  });
  label.append(input, shown);
  return { label, input, shown };
});
panel.style.maxWidth = table.style.maxWidth = "600px";
panel.append(
  element("p", "", "Move a slider to try a distribution of your own."),
  ...sliders.map(({ label }) => label),
  readout,
);
table.parentElement!.before(panel);
show();

/** The other two levels share what is left, in hundredths and as they shared it before. */
function withLevelAt(level: number, probability: number): number[] {
  const [first, second] = [(level + 1) % 3, (level + 2) % 3];
  const before = probabilities[first]! + probabilities[second]!;
  const left = 100 - Math.round(100 * probability);
  const part = Math.round(left * (before > 0 ? probabilities[first]! / before : 0.5));
  return probabilities.map((_, at) =>
    at === level ? probability : (at === first ? part : left - part) / 100,
  );
}

function show(): void {
  for (const [level, { input, shown }] of sliders.entries()) {
    input.valueAsNumber = probabilities[level]!;
    shown.textContent = probabilities[level]!.toFixed(2);
  }
  const measures = measuresOf(probabilities);
  for (const [row, [measure]] of QUESTIONS.entries())
    cells[row]!.textContent = figure(measures[measure]);
  readout.textContent = `${rankingBy("kg-rag")} ${rankingBy("expected")}`;
}

function rankingBy(rule: Rule): string {
  const all = [...EXAMPLES, { name: "yours", probabilities }];
  const prefers = preference(
    rule,
    measureKeys(all.length, (at) => all[at]!.probabilities),
  );
  const order = [...all.keys()].sort((a, b) => prefers(b, a));
  const sign = (place: number) => (prefers(order[place - 1]!, order[place]!) > 0 ? " > " : " = ");
  return `${RULE_TITLES[rule]}: ${order.map((at, place) => (place > 0 ? sign(place) : "") + all[at]!.name).join("")}.`;
}
