import { DEFAULT_CHECK } from "../../read/fields/names.js";
import { element } from "../../render/element.js";
import { printable } from "../../render/printable.js";
import type { Part } from "../../read/content.js";
import type { Choice } from "../queue.js";
import { stretchesOf } from "./diff-lines.js";
import type { Action, Card, Reveal, View } from "./view.js";

/** Digits first, then the letters that no other shortcut has. */
const KEYS = "1234567890abcdefghijklmopqrtvwxyz";

const byId = <Found extends HTMLElement>(id: string) => document.getElementById(id) as Found;
const note = byId<HTMLInputElement>("note");
const shortcuts = new Map<string, HTMLElement>();
let card: Card | null = null;
let busy = false;

async function act(action: Action): Promise<void> {
  // A second key press must not land on a card that the rater has not seen.
  if (busy) return;
  busy = true;
  let problem = "";
  try {
    const response = await fetch(location.href, { method: "POST", body: JSON.stringify(action) });
    if (response.ok) show((await response.json()) as View);
    else problem = await response.text();
  } catch {
    problem = "Calibrant is no longer running, so that may not be saved. Start it again.";
  }
  Object.assign(byId("error"), { textContent: problem, hidden: problem === "" });
  busy = false;
}

function show(view: View): void {
  const { done, total, skipped } = view;
  Object.assign(byId("progress"), { max: Math.max(total, 1), value: done });
  byId("count").textContent = `${done} of ${total} labelled · ${printable(view.rater)}`;
  byId<HTMLButtonElement>("undo").disabled = !view.canUndo;
  byId("reveal").replaceChildren(...(view.reveal ? revealed(view.reveal) : []));
  for (const id of ["card", "choices", "noting", "skip"]) byId(id).hidden = view.card === null;
  byId("end").hidden = view.card !== null;
  byId("unskip").hidden = skipped === 0;
  byId("ending").textContent =
    skipped === 0 ? "Everything is labelled." : `You skipped ${skipped}.`;
  byId("after").textContent =
    "Your labels are saved. Commit the label store, and run the gate again.";
  if (view.card?.id !== card?.id) showCard(view.card);
}

function showCard(next: Card | null): void {
  const sameText = JSON.stringify(next?.content) === JSON.stringify(card?.content);
  card = next;
  note.value = "";
  shortcuts.clear();
  byId("choices").replaceChildren(...(next?.choices.map(choiceButton) ?? []));
  if (next === null) return;
  const check = next.check === DEFAULT_CHECK ? "" : printable(next.check);
  byId("check").textContent = check;
  byId("question").textContent =
    next.question ?? `How does this item do${check && ` on “${check}”`}?`;
  byId("item").textContent = printable(next.item);
  const absent = element(
    "p",
    "muted",
    "The answers came without this item's text. Look it up by its name.",
  );
  const parts = next.content.flatMap((part) => partElements(part, next.content.length > 1));
  if (!sameText) byId("content").replaceChildren(...(parts.length > 0 ? parts : [absent]));
  // The question is new, even where the text is not.
  scrollTo(0, 0);
}

function partElements({ name, text }: Part, named: boolean): HTMLElement[] {
  const pre = element("pre", "");
  for (const { kind, text: lines } of stretchesOf(text, /^(diff|patch)$/i.test(name)))
    pre.append(element("span", kind === "prose" ? "" : `diff ${kind}`, lines));
  return named ? [element("h3", "", printable(name)), pre] : [pre];
}

function choiceButton({ label, description, passes }: Choice, index: number): HTMLElement {
  const key = KEYS[index] ?? "";
  const outcome = /^(pass|fail)$/.test(label) ? "" : passes ? "passes" : "fails";
  const button = element(
    "button",
    "",
    element(key === "" ? "span" : "kbd", "", key.toUpperCase()),
    element("b", "", printable(label)),
    element("i", passes ? "pass" : "fail", outcome),
    ...(description === null ? [] : [element("small", "", description)]),
  );
  button.addEventListener("click", ({ detail }) => {
    // The second half of a double click would label the next card.
    if (detail < 2) void act({ type: "label", id: card!.id, label, note: note.value });
  });
  shortcuts.set(key, button);
  return button;
}

function revealed({ item, checks }: Reveal): HTMLElement[] {
  const lines = checks.map(({ check, label, reason, grader }) => {
    const cause =
      reason === "audit" ? `Random audit of an automatic ${grader.decision}.` : "Sent to review.";
    const said = element("b", "", printable(`${check}: you said ${label}.`));
    return element("p", "", said, element("small", "", printable(`${cause} ${grader.why}`)));
  });
  return [element("p", "eyebrow", `Saved for ${printable(item)}`), ...lines];
}

byId("skip").addEventListener("click", () => card && void act({ type: "skip", id: card.id }));
byId("undo").addEventListener("click", () => void act({ type: "undo" }));
byId("unskip").addEventListener("click", () => void act({ type: "unskip" }));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
  const key = event.key.toLowerCase();
  if (event.target === note) {
    if (key === "enter" || key === "escape") note.blur();
    return;
  }
  const target = { s: byId("skip"), u: byId("undo"), n: note }[key] ?? shortcuts.get(key);
  if (target === undefined) return;
  event.preventDefault();
  if (target === note) note.focus();
  else target.click();
});

void act({ type: "look" });
