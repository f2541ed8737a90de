// Gets a binary of better-sqlite3 12, for where those of 13 do not load. It needs none of the project's packages, so an
// install from git compiles while it fetches them.
import { exec } from "node:child_process";
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { installLocked } from "./npm.js";

const require = createRequire(import.meta.url);
export const SOURCE = fileURLToPath(new URL("sqlite", import.meta.url));
export const V12 = join(SOURCE, "node_modules/better-sqlite3-12");

let installed = false;
let binary;

/** Once in a process: a second install would take the sources from under the compiler. */
export function installDrivers() {
  if (!installed) installLocked(SOURCE);
  installed = true;
}

/** Runs a command that leaves a binary, and moves that to `file`. */
export async function make12(command, file, env) {
  await promisify(exec)(command, { cwd: V12, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 });
  mkdirSync(dirname(file), { recursive: true });
  // Another build may be reading the cache.
  cpSync(join(V12, "build/Release/better_sqlite3.node"), `${file}.${process.pid}`);
  renameSync(`${file}.${process.pid}`, file);
  rmSync(join(V12, "build"), { recursive: true });
}

async function keep12() {
  const name = relative(dirname(SOURCE), require("./sqlite/driver.cjs").binaryOf12());
  const { version } = require(join(V12, "package.json"));
  const cache = process.env.npm_config_cache ?? join(homedir(), ".npm");
  const kept = join(cache, "_prebuilds", `context-graph-sqlite-${version}`, name);
  if (existsSync(kept)) return kept;
  console.error(
    `Downloading or compiling SQLite for Node.js ${process.version}. 22.14 and later need neither.`,
  );
  // Node.js mostly comes with its headers, which node-gyp would download all the same.
  const prefix = join(dirname(process.execPath), "..");
  const headers = existsSync(join(prefix, "include/node/node.h")) && { npm_config_nodedir: prefix };
  // Someone is waiting for a global install. This halves the compiling, and costs SQLite about a tenth of its speed.
  const quick = process.env.npm_config_global === "true" && { CFLAGS: "-O1", CXXFLAGS: "-O1" };
  await make12("npm run install", kept, { JOBS: "max", ...headers, ...quick });
  return kept;
}

/** Its path. It is kept beside the binaries that npm's packages download, so that a machine compiles it once. */
export function binaryForThisNode() {
  binary ??= keep12();
  return binary;
}

/** Begins early if this Node.js is sure to need it. The build waits for it, and reports a failure. */
export function beginIfNeeded() {
  if (Number(process.versions.napi) >= 10) return;
  installDrivers();
  binaryForThisNode().catch(() => {});
}
