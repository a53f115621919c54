import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { clientScript } from "../src/render/client-script.js";
import { cacheFile } from "./launch/program.js";
import { licences } from "./licences.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const CLIENT_SUFFIX = ".client.ts";

/** The command, within the built folder. CommonJS, since Node starts that sooner. */
export const COMMAND_FILE = "cli.cjs";

/** Large packages that most runs never need. The command loads each from a file of its own. */
const APART = [
  "vega",
  "vega-lite",
  "hyparquet",
  "hyparquet-compressors",
  "read-excel-file/universal",
  "yauzl",
  "@typesafe-ai/sdk",
  "open",
];

/**
 * Bundles the command and the library with their dependencies. Loading one file instead of some
 * thousand is most of the start-up time saved.
 */
export async function bundle(outdir: string): Promise<void> {
  const results = await Promise.all(
    [library, decide, launcher, program, programPackages].map((options) =>
      build({
        absWorkingDir: root,
        outdir,
        bundle: true,
        minifyWhitespace: true,
        minifySyntax: true,
        // Node prints the whole line on which an uncaught error was thrown.
        lineLimit: 200,
        platform: "node",
        target: "node20.19",
        // Its Node build looks for a native canvas, which SVG does not need.
        alias: { "vega-canvas": "./node_modules/vega-canvas/build/vega-canvas.browser.js" },
        logLevel: "warning",
        ...options,
        metafile: true,
      }),
    ),
  );
  chmodSync(join(outdir, COMMAND_FILE), 0o755);
  writeFileSync(join(outdir, "package.json"), '{ "type": "module" }\n');
  warmUp(resolve(outdir));
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(join(outdir, "THIRD-PARTY-LICENSES.txt"), licences(root, inputs));
}

/** Has V8 compile the program once, for every later start. */
function warmUp(folder: string): void {
  const script = join(folder, "warm-up.cjs");
  const cwd = mkdtempSync(join(tmpdir(), "calibrant-build-"));
  // V8 would take an older cache for any program of the same length.
  rmSync(cacheFile(folder), { force: true });
  try {
    execFileSync(process.execPath, [script, folder, join(root, "datasets")], {
      cwd,
      stdio: "pipe",
    });
  } finally {
    for (const path of [script, cwd]) rmSync(path, { recursive: true, force: true });
  }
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

const fileOf = (name: string) => name.replace(/\W+/g, "-").replace(/^-/, "");

function keepApart(folder: string): Plugin {
  return {
    name: "keep-apart",
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^(${APART.join("|")})$`) }, ({ path, kind }) =>
        kind === "entry-point" ? null : { path: `${folder}/${fileOf(path)}.cjs`, external: true },
      );
    },
  };
}

const library: BuildOptions = {
  entryPoints: ["src/index.ts"],
  format: "esm",
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  // CommonJS dependencies call `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule;" },
  plugins: [finishedClientScripts],
};

/** On its own and free of Node, so that any application can import it. */
const decide: BuildOptions = { entryPoints: ["src/decide.ts"], format: "esm", platform: "neutral" };

const commonJs: BuildOptions = {
  format: "cjs",
  minifyIdentifiers: true,
  outExtension: { ".js": ".cjs" },
  supported: { "dynamic-import": false },
};

const launcher: BuildOptions = {
  ...commonJs,
  entryPoints: { cli: "scripts/launch/cli.ts", "warm-up": "scripts/launch/warm-up.ts" },
  banner: { js: "#!/usr/bin/env node" },
};

const program: BuildOptions = {
  ...commonJs,
  entryPoints: { program: "src/cli/main.ts" },
  plugins: [finishedClientScripts, keepApart("./packages")],
};

const programPackages: BuildOptions = {
  ...commonJs,
  entryPoints: APART.map((name) => ({ in: name, out: `packages/${fileOf(name)}` })),
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  // To Node's interop, a default import is `module.exports` itself.
  footer: { js: "module.exports = Object.assign(module.exports.default ?? {}, module.exports);" },
  plugins: [keepApart(".")],
};
