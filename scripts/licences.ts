import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The licence of every bundled package, with identical texts given once.
 *
 * @param inputs The bundled files' paths, from `root`.
 */
export function licences(root: string, inputs: readonly string[]): string {
  const folders = inputs.flatMap(
    (path) => /^(.*\/)?node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const packagesByText = new Map<string, string[]>();
  for (const folder of [...new Set(folders)].sort()) {
    const read = (file: string) => readFileSync(join(root, folder, file), "utf8");
    const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
    const files = readdirSync(join(root, folder)).filter((file) =>
      /^(licen[cs]e|notice)/i.test(file),
    );
    const text = files.map(read).join("\n") || `Licence: ${license}\n`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version}`]);
  }
  return [...packagesByText]
    .map(([text, packages]) => `${packages.join("\n")}\n\n${text}`)
    .join(`\n${"-".repeat(80)}\n\n`);
}
