import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Metafile, type Plugin } from "esbuild";
import { clientScript } from "../src/render/client-script.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const CLIENT_SUFFIX = ".client.ts";

/** The command, within the built folder. */
export const COMMAND_FILE = "cli.js";

/**
 * Bundles the command and the library with their dependencies. Loading a few files instead of
 * some thousand is most of the start-up time saved.
 */
export async function bundle(outdir: string): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
    outdir,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    // Vega looks for it, and draws SVG without it.
    external: ["canvas"],
    // CommonJS dependencies call `require` for Node's own modules.
    banner: { js: "const require = process.getBuiltinModule;" },
    plugins: [finishedClientScripts],
    metafile: true,
    logLevel: "warning",
  });
  // On its own and free of Node, so that any application can import it.
  await build({
    absWorkingDir: root,
    entryPoints: ["src/decide.ts"],
    outdir,
    bundle: true,
    format: "esm",
    platform: "neutral",
  });
  const cli = join(outdir, COMMAND_FILE);
  writeFileSync(cli, `#!/usr/bin/env node\n${readFileSync(cli, "utf8")}`);
  chmodSync(cli, 0o755);
  writeFileSync(join(outdir, "package.json"), '{ "type": "module" }\n');
  writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), licences(metafile));
}

const finishedClientScripts: Plugin = {
  name: "client-scripts",
  setup(bundler) {
    bundler.onLoad({ filter: /render[\\/]client-script\.ts$/ }, async () => {
      const names = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(CLIENT_SUFFIX))
        .map((file) => file.slice(0, -CLIENT_SUFFIX.length).replaceAll("\\", "/"));
      const texts = await Promise.all(names.map(async (name) => [name, await clientScript(name)]));
      const table = JSON.stringify(Object.fromEntries(texts));
      return { contents: `export const clientScript = async (name) => (${table})[name];` };
    });
  },
};

/** The licence of every bundled package, with identical texts given once. */
function licences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const packagesByText = new Map<string, string[]>();
  for (const folder of [...new Set(folders)]
    .sort()
    .filter((path) => existsSync(join(root, path)))) {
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
