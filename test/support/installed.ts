import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "./repo.js";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** The built package as an install leaves it: with no node_modules in reach, and no code cache. */
export function installedCopy() {
  const install = scratch("installed");
  for (const path of ["package.json", "bin/run.js", "bin/load.cjs", "dist"])
    cpSync(join(CHECKOUT, path), join(install, path), {
      recursive: true,
      filter: (file) => !file.endsWith(".cache"),
    });
  return install;
}

export function runCopy(install: string, args: string[], { cwd = install, env = {} } = {}) {
  return spawnSync(process.execPath, [join(install, "bin/run.js"), ...args], {
    cwd,
    env: { ...process.env, NODE_PATH: "", ...env },
    encoding: "utf8",
  });
}
