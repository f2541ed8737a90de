// Bundles other people's packages into dist/packages, where the command line, the hooks and the library share them and
// load each when it is first imported. Every command pays for the size of its own bundle.
import { mkdirSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname } from "node:path";
import { transform } from "esbuild";
import { build } from "./build-notices.js";
import { PDF_PRELUDE, pdfWithoutCanvas } from "./build-pdf.js";

/** Everyday commands use these, so they stay in each bundle and in its code cache. */
const EVERYDAY =
  /^(@oclif\/core|yaml|gray-matter|markdown-it|simple-git|ignore|diff|smol-toml|jsonc-parser|proxy-from-env)($|\/)/;

/** What makes an ES module's source run as CommonJS. */
export const AS_COMMONJS = {
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__url", "import.meta.dirname": "__dirname" },
};
export const COMMONJS_BANNER = '"use strict";const __url=require("node:url").pathToFileURL(__filename).href;';

const imported = new Set();
const fileOf = (name) => name.replace(/^@|\.[cm]?js$/g, "").replaceAll("/", "-");

/** Leads our own imports of packages to dist/packages. */
export const packagesApart = {
  name: "packages apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w]/, namespace: "file" }, ({ path, importer, kind }) => {
      if (importer.includes("node_modules") || isBuiltin(path) || EVERYDAY.test(path)) return undefined;
      imported.add(path);
      return { path: fileOf(path), namespace: kind === "dynamic-import" ? "awaited" : "apart" };
    });
    // A chunk of the library cannot export names that only run time knows. So `import()` gets a thenable of them.
    bundler.onLoad({ filter: /./, namespace: "awaited" }, ({ path }) => ({
      contents: `export const then = (resolve) => resolve(require("./packages/${path}.cjs"));`,
    }));
    // Two steps, since our modules would take all the exports of a CommonJS file for its default one.
    bundler.onLoad({ filter: /./, namespace: "apart" }, ({ path }) => ({
      contents: `export * from "${path}"; export { default } from "${path}";`,
    }));
    bundler.onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, namespace: "required" }));
    bundler.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require("./packages/${path}.cjs");`,
    }));
    bundler.onResolve({ filter: /^\.\/packages\// }, ({ path, namespace }) =>
      namespace === "file" ? undefined : { path, external: true },
    );
  },
};

const entries = {
  name: "entries",
  setup(bundler) {
    bundler.onResolve({ filter: /^entry:/ }, ({ path }) => ({ path: path.slice(6), namespace: "entry" }));
    // Only a namespace has the names of a CommonJS package as well as those of an ES module.
    bundler.onLoad({ filter: /./, namespace: "entry" }, ({ path }) => ({
      contents: `${path === "pdf-parse" ? PDF_PRELUDE : ""} export * as everything from "${path}";`,
      resolveDir: ".",
    }));
    // It is installed only on demand, and src/models/runtime.ts loads it before transformers asks.
    bundler.onResolve({ filter: /^onnxruntime-node$/ }, ({ path }) => ({ path, namespace: "runtime" }));
    bundler.onLoad({ filter: /./, namespace: "runtime" }, () => ({
      contents: 'export default globalThis[Symbol.for("context-graph.onnxruntime")];',
    }));
  },
};
const EXPORT_EVERYTHING =
  'module.exports=Object.defineProperty({...module.exports.everything},"__esModule",{value:true});';

/**
 * Call it after the builds that use `packagesApart`. One build makes all, so that there is one copy of what several
 * need, such as zod. esbuild can split only ES modules, so they are turned into CommonJS afterwards.
 */
export async function buildPackages(options) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [...imported].sort().map((name) => ({ in: `entry:${name}`, out: fileOf(name) })),
    outdir: "dist/packages",
    outExtension: { ".js": ".cjs" },
    chunkNames: "_[hash]",
    banner: {},
    define: {},
    plugins: [...options.plugins, entries, pdfWithoutCanvas],
    write: false,
  });
  const write = async ({ path, text }) => {
    const { code } = await transform(text, {
      ...AS_COMMONJS,
      platform: "node",
      target: options.target,
      minify: true,
    });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, COMMONJS_BANNER + code + (basename(path).startsWith("_") ? "" : EXPORT_EVERYTHING));
  };
  await Promise.all(outputFiles.map(write));
}
