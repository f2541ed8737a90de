// Puts better-sqlite3 and its binaries in dist/sqlite, so that installing the package runs no script. 13 brings binaries
// for every platform. Where they do not load, as on Node.js 20, one of 12 is downloaded or else compiled.
// For a release, `node bin/build-sqlite.js --all` downloads 12 for Node.js 20 on every platform. Run that on a later one.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, noteShipped } from "./build-notices.js";
import { binaryForThisNode, installDrivers, make12, SOURCE, V12 } from "./sqlite-12.js";

const require = createRequire(import.meta.url);
const OUTPUT = fileURLToPath(new URL("../dist/sqlite", import.meta.url));
const DRIVER = join(OUTPUT, "lib/driver.cjs");
const V13 = join(SOURCE, "node_modules/better-sqlite3");
const NODE_20 = { version: "20.0.0", abi: "115" };
const PLATFORMS = "linux-x64 linux-arm64 linuxmusl-x64 linuxmusl-arm64 darwin-x64 darwin-arm64 win32-x64";

async function copyDrivers() {
  const inputs = ["package-lock.json", "driver.cjs"].map((name) => readFileSync(join(SOURCE, name)));
  const hash = createHash("sha256").update(Buffer.concat(inputs)).digest("hex");
  const stamp = join(OUTPUT, "source.sha256");
  if (existsSync(V12) && existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(OUTPUT, { recursive: true, force: true });
  installDrivers();
  cpSync(join(V13, "prebuilds"), join(OUTPUT, "prebuilds"), { recursive: true });
  await build({
    entryPoints: [join(SOURCE, "driver.cjs")],
    outfile: DRIVER,
    bundle: true,
    minify: true,
    // SqliteError is known by its name.
    keepNames: true,
    platform: "node",
    // 12 searches for its binary with this, unless it is given one.
    external: ["bindings"],
    logLevel: "error",
  });
  writeFileSync(stamp, hash);
}

function loads() {
  const { Database, binary } = require(DRIVER).choose() ?? {};
  try {
    return Boolean(Database && new Database(":memory:", { nativeBinding: binary }).close());
  } catch {
    // 13 needs glibc 2.34.
    return false;
  }
}

export async function buildSqlite() {
  await copyDrivers();
  for (const folder of [V12, V13]) noteShipped(folder);
  if (loads()) return;
  try {
    cpSync(await binaryForThisNode(), require(DRIVER).binaryOf12());
  } catch (error) {
    // The rest of the build still serves a later Node.js, and on this one every command says what to do.
    console.error(
      `${error.message}\nThis build has no SQLite for Node.js ${process.version}: see docs/install.md.`,
    );
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url) && process.argv[2] === "--all") {
  await copyDrivers();
  for (const target of PLATFORMS.split(" ")) {
    const [, platform, libc = "glibc", arch] = /^(\w+?)(musl)?-(\w+)$/.exec(target);
    const flags = `--target ${NODE_20.version} --platform ${platform} --arch ${arch} --libc ${libc}`;
    await make12(`node ../prebuild-install/bin.js ${flags}`, require(DRIVER).binaryOf12(NODE_20.abi, target));
  }
}
