// Bundles the command line as one CommonJS file, the only kind whose compiled code Node.js 20 can cache.
// A module in it is still evaluated only when it is imported.
import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Plugin, settings } from "@oclif/core";
import { build } from "./build-notices.js";
import { AS_COMMONJS, COMMONJS_BANNER } from "./build-packages.js";

const load = createRequire(import.meta.url)("./load.cjs");
const EVERYDAY = ["stats", "why", "query", "contribute", "sync"];

/** Each file in src/doors/cli/commands becomes a command. */
function commandTable() {
  const files = readdirSync("src/doors/cli/commands", { recursive: true }).filter((file) =>
    file.endsWith(".ts"),
  );
  const getters = files.map((file) => {
    const path = file.replaceAll("\\", "/");
    const id = path.replace(/(\/index)?\.ts$/, "").replaceAll("/", ":");
    return `get "${id}"() { return require("./doors/cli/commands/${path}").default; }`;
  });
  return `{ ${getters} }`;
}

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const STUB_MAP = `\n//# sourceMappingURL=data:application/json;base64,${btoa('{"version":3,"sources":["package"],"mappings":"AAAA"}')}`;

/**
 * esbuild escapes strings but not patterns, and ASCII is read ten times as fast. Escaping the output would shift the
 * source map, so the input is escaped. A package gets a map of one entry, which keeps its bulk out of ours.
 */
const prepared = {
  name: "prepared",
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, ({ path }) => {
      const ascii = readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped);
      return { contents: path.includes("node_modules") ? ascii + STUB_MAP : ascii, loader: "default" };
    });
  },
};

/** Only a prompt needs the whole engine, so the agents' hook loads that from a bundle of its own. */
const engineApart = {
  name: "engine apart",
  setup(bundler) {
    const namespace = "engine";
    bundler.onResolve({ filter: /prompt-items\.js$/ }, ({ path }) => ({ path, namespace }));
    bundler.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace }, () => ({
      contents: `const { exported, keepCache } = require("../bin/load.cjs")("hook-prompt");
        export const promptItems = (...input) => exported.promptItems(...input).finally(keepCache);`,
    }));
  },
};

/** A bundle's `warm` decides what its code cache holds. Each function there costs time to read. */
function bundles() {
  return {
    cli: {
      contents: `import { operations } from "./operations/table.ts";
        export { main } from "./doors/cli/main.ts";
        export { GroupedHelp } from "./doors/cli/help.ts";
        export const commands = ${commandTable()};
        export async function warm() {
          for (const id of ${JSON.stringify(EVERYDAY)}) {
            Reflect.get(commands, id);
            await operations[id].load();
          }
        }`,
      // Only a bug's trace reads it: see src/doors/cli/trace.ts.
      sourcemap: "external",
      sourcesContent: false,
    },
    hook: {
      contents: `export * from "./doors/hooks/main.ts";
        export const warm = () => import("./doors/hooks/warnings.ts");`,
    },
    "hook-prompt": { contents: 'export * from "./doors/hooks/prompt-items.ts";' },
  };
}

export async function buildCli(shared) {
  const bundle = async ([name, { contents, ...own }]) => {
    const outfile = `dist/${name}.cjs`;
    await build({
      ...shared,
      ...AS_COMMONJS,
      ...own,
      splitting: false,
      banner: { js: COMMONJS_BANNER },
      stdin: { contents, resolveDir: "src" },
      plugins: [engineApart, ...shared.plugins, prepared],
      minifyIdentifiers: true,
      outdir: undefined,
      outfile,
    });
    // It names the code cache: see load.cjs.
    appendFileSync(
      outfile,
      `//${createHash("sha256").update(readFileSync(outfile)).digest("hex").slice(0, 12)}`,
    );
  };
  await Promise.all(Object.entries(bundles()).map(bundle));
}

/** Runs the bundles, for their code caches and oclif's manifest. All that they import must be built by now. */
export async function finishCli(pjson) {
  for (const name of Object.keys(bundles())) await load(name).keepCache();
  settings.enableAutoTranspile = false;
  const root = resolve("dist");
  const plugin = new Plugin({ root, pjson, isRoot: true, ignoreManifest: true, errorOnManifestCreate: true });
  await plugin.load();
  writeFileSync("dist/oclif.manifest.json", JSON.stringify(plugin.manifest));
}
