/** The object or array that a cell's text spells, if it spells one. */
export function parseJsonCell(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
