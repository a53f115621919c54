import { fileURLToPath } from "node:url";

/**
 * A page's script as one piece of text. The build replaces this module with the finished texts.
 *
 * @param name Its path under `src`, without `.client.ts`.
 */
export async function clientScript(name: string): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../${name}.client.ts`, import.meta.url))],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
  });
  return outputFiles[0]!.text;
}
