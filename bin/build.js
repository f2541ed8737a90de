// Bundles src into dist.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildCli, finishCli } from "./build-cli.js";
import { build, writeNotices } from "./build-notices.js";
import { buildPackages, packagesApart } from "./build-packages.js";
import { copyCharacterMaps } from "./build-pdf.js";
import { buildSqlite } from "./build-sqlite.js";
import { buildVsix } from "./build-vsix.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const pjson = JSON.parse(readFileSync("package.json", "utf8"));

// transformers imports sharp and onnxruntime-web, which text models do not use and whose installs download
// binaries. oclif imports typescript to run commands from source. rst-compiler imports katex and shiki, 9 MB that
// only render HTML.
const unused = {
  name: "unused",
  setup(bundler) {
    bundler.onResolve({ filter: /^(sharp|onnxruntime-web|typescript|katex|shiki)$/ }, ({ path }) => ({
      path,
      namespace: "unused",
    }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({
      contents: "export default {}; export const bundledLanguagesInfo = [];",
    }));
  },
};

// The library's types take long to bundle, so only `prepare` writes them. SQLite is copied when it changes.
mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist"))
  if (name !== "index.d.ts" && name !== "sqlite") rmSync(`dist/${name}`, { recursive: true });
const options = {
  outdir: "dist",
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [unused],
  // Its main file is UMD, whose own imports a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Bundled CommonJS packages expect these.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
  logLevel: "warning",
};
const ours = { ...options, plugins: [unused, packagesApart] };
await Promise.all([
  buildCli(ours),
  build({
    ...ours,
    entryPoints: { index: "src/index.ts", "web-side": "src/doors/http/side/main.ts" },
    chunkNames: "library-[hash]",
  }),
  build({ ...options, entryPoints: ["src/sources/document/markup-worker.ts"], chunkNames: "markup-[hash]" }),
  buildVsix("dist/context-graph.vsix", pjson.version),
  import("./build-web.js"),
]);
await buildPackages(options);
copyCharacterMaps();
cpSync("src/models/neural", "dist/neural", { recursive: true });
await buildSqlite();
await finishCli(pjson);
writeNotices();
