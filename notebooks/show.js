// How the notebooks display things. Every figure comes from the library.

function display(data) {
  return Deno.jupyter.display(data, { raw: true });
}

/** Shows charts as `charts()` gives them, then how to read them. */
export async function showCharts(...images) {
  for (const { svg, title } of images) await display({ "image/svg+xml": svg, "text/plain": title });
  const text = `*${images.at(-1).howToRead}*`;
  await display({ "text/markdown": text, "text/plain": text });
}

/** Shows an array of objects, or a DataFrame, as a table. */
export async function showTable(table) {
  const columns = table.columns ?? Object.keys(table[0]);
  const rows = Array.isArray(table) ? table.map(Object.values) : table.values;
  const text = [columns, columns.map(() => ":--"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell ?? "none").join(" | ")} |`)
    .join("\n");
  await display({ "text/markdown": text, "text/plain": text });
}

export function percent(share, decimals = 0) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** A share with its 95% interval. */
export function withInterval({ value, low, high }) {
  return `${percent(value)} (${percent(low)} to ${percent(high)})`;
}
