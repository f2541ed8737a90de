// Bundles the command line as one CommonJS file, the only kind whose compiled code Node.js 20 can cache.
// A module in it is still evaluated only when it is imported.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Plugin, settings } from "@oclif/core";
import { build } from "./build-notices.js";

/** Every command pays for the size of the main file, so these large packages get files of their own. */
const APART = {
  "gpt-tokenizer/bpeRanks/cl100k_base": "token-ranks.cjs",
  "@xenova/transformers": "transformers.cjs",
  undici: "undici.cjs",
};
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

/** The agents' hook is a smaller bundle of the same kind. Only a prompt needs the whole engine, which has its own. */
async function buildHook(options) {
  const engineApart = {
    name: "engine apart",
    setup(bundler) {
      const namespace = "engine";
      bundler.onResolve({ filter: /prompt-items\.js$/ }, ({ path }) => ({ path, namespace }));
      bundler.onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter: /./, namespace }, () => ({
        contents: 'export const { promptItems } = require("../bin/load.cjs")("hook-prompt").exported;',
      }));
    },
  };
  const entries = {
    "hook-prompt": 'export * from "./prompt-items.ts";',
    hook: 'export * from "./main.ts"; export const loadGuard = () => import("./warnings.ts");',
  };
  for (const [name, contents] of Object.entries(entries)) {
    await build({
      ...options,
      stdin: { contents, resolveDir: "src/doors/hooks" },
      plugins: [engineApart, ...options.plugins],
      outdir: undefined,
      outfile: `dist/${name}.cjs`,
    });
    const { script, exported, cacheFile } = load(name);
    await exported.loadGuard?.();
    writeFileSync(cacheFile, script.createCachedData());
  }
}

export async function buildCli(shared, pjson) {
  const options = {
    ...shared,
    format: "cjs",
    splitting: false,
    supported: { "dynamic-import": false },
    banner: { js: '"use strict";const __url=require("node:url").pathToFileURL(__filename).href;' },
    define: { "import.meta.url": "__url", "import.meta.dirname": "__dirname" },
  };
  await build({
    ...options,
    entryPoints: Object.entries(APART).map(([name, file]) => ({ in: name, out: file.slice(0, -4) })),
    outExtension: { ".js": ".cjs" },
  });
  // The re-export keeps each package's default export where an import expects it.
  const apart = {
    name: "apart",
    setup(bundler) {
      const filter = new RegExp(`^(${Object.keys(APART).join("|")})$`);
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: "apart" }));
      bundler.onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
      bundler.onLoad({ filter, namespace: "apart" }, ({ path }) => ({
        contents: `export * from "./${APART[path]}"; export { default } from "./${APART[path]}";`,
      }));
    },
  };
  await build({
    ...options,
    stdin: {
      contents: `export { main } from "./doors/cli/main.ts";
        export { GroupedHelp } from "./doors/cli/help.ts";
        export { operations } from "./operations/table.ts";
        export const commands = ${commandTable()};`,
      resolveDir: "src",
    },
    plugins: [...options.plugins, apart, prepared],
    minifyIdentifiers: true,
    outdir: undefined,
    outfile: "dist/cli.cjs",
    // Only a bug's trace reads it: see src/doors/cli/trace.ts.
    sourcemap: "external",
    sourcesContent: false,
  });

  const { script, exported: cli, cacheFile } = load("cli");
  // The cache holds the functions that have run by then, and each one costs time to read.
  for (const id of EVERYDAY) {
    Reflect.get(cli.commands, id);
    await cli.operations[id].load();
  }
  writeFileSync(cacheFile, script.createCachedData());
  await buildHook({ ...options, plugins: [...options.plugins, apart, prepared] });

  settings.enableAutoTranspile = false;
  const root = resolve("dist");
  const plugin = new Plugin({ root, pjson, isRoot: true, ignoreManifest: true, errorOnManifestCreate: true });
  await plugin.load();
  writeFileSync("dist/oclif.manifest.json", JSON.stringify(plugin.manifest));
}
