/** For client scripts. Strings become text nodes, so nothing is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  // One by one, as a long diff has more lines than a call takes arguments.
  for (const child of children) made.append(child);
  return made;
}
