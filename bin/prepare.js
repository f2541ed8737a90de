// npm runs this in a checkout, before packing, and when installing from a git URL. A global install from git
// runs it without the devDependencies, so it fetches those that the build needs.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { installLocked } from "./npm.js";
import { beginIfNeeded } from "./sqlite-12.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
// From a git URL, npm runs this as it installs in its clone, and again as it packs that. Only the second counts.
if (process.env._PACOTE_NO_PREPARE_ && relative(process.env.INIT_CWD ?? "..", ".") === "") process.exit();
// The library's types take longer than all the rest, and no program can import a global install.
const withTypes = process.env.npm_config_global !== "true";

/** Tools for checks, and what the bundles leave out: most of the bytes of a full install. */
const UNNEEDED = [
  /^(@biomejs\/biome|@modelcontextprotocol\/client|dependency-cruiser|fast-check|playwright-core|prettier|vitest)$/,
  /^(@napi-rs\/canvas|katex|onnxruntime-(node|web)|sharp|shiki)$/,
  ...(withTypes ? [] : [/^(@types\/.*|dts-bundle-generator|typescript)$/]),
];

/** Installs from a copy of the lock file in which nothing asks for those, so the rest keep their versions. */
function installForBuild() {
  const folder = mkdtempSync(".install-");
  const needed = (name, value) => (UNNEEDED.some((names) => names.test(name)) ? undefined : value);
  try {
    for (const file of ["package.json", "package-lock.json"])
      writeFileSync(join(folder, file), JSON.stringify(JSON.parse(readFileSync(file, "utf8"), needed)));
    installLocked(folder);
    rmSync("node_modules", { recursive: true, force: true });
    renameSync(join(folder, "node_modules"), "node_modules");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

if (!existsSync("node_modules/esbuild")) {
  beginIfNeeded();
  installForBuild();
}
await Promise.all([
  withTypes && promisify(execFile)(process.execPath, ["bin/build-types.js"]),
  import("./build.js"),
]);
