// Usage: node execute.js [--check]. Runs every notebook, and stores or checks its outputs.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { withKernel } from "./kernel.js";

const folder = fileURLToPath(new URL(".", import.meta.url));
const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

if (!existsSync(join(folder, "../dist/index.js"))) throw new Error("Run `npm run build` first.");

for (const name of readdirSync(folder).filter((file) => file.endsWith(".ipynb"))) {
  const stored = readFileSync(join(folder, name), "utf8");
  const notebook = JSON.parse(stored);
  await withKernel(folder, (run) => runCells(name, notebook.cells, run));
  const fresh = `${JSON.stringify(notebook, null, 1)}\n`;
  if (fresh === stored) {
    console.log(`${name} is up to date.`);
  } else if (check) {
    console.error(`${name} is stale. Run \`npm run notebooks\`.`);
    process.exitCode = 1;
  } else {
    writeFileSync(join(folder, name), fresh);
    console.log(`Wrote ${name}`);
  }
}

async function runCells(name, cells, run) {
  for (const [index, cell] of cells.filter((one) => one.cell_type === "code").entries()) {
    const messages = await run([cell.source].flat().join(""));
    const error = messages.find(({ type }) => type === "error")?.content;
    if (error) throw new Error(`${name}, code cell ${index + 1}: ${error.ename}: ${error.evalue}`);
    cell.execution_count = index + 1;
    cell.outputs = outputsOf(messages, cell.execution_count);
  }
}

/** How text is cut into pieces, and the order of an output's forms, differ from run to run. */
function outputsOf(messages, count) {
  const outputs = [];
  for (const { type, content } of messages) {
    const { name, text } = content;
    const data = Object.fromEntries(Object.entries(content.data ?? {}).sort(byName));
    const last = outputs.at(-1);
    if (type === "stream" && last?.name === name) last.text += text;
    else if (type === "stream") outputs.push({ name, output_type: type, text });
    else if (type === "display_data") outputs.push({ data, metadata: {}, output_type: type });
    else if (type === "execute_result")
      outputs.push({ data, execution_count: count, metadata: {}, output_type: type });
  }
  return outputs;
}

function byName([a], [b]) {
  return a < b ? -1 : 1;
}
