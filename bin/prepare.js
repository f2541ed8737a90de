// npm runs this in a checkout, before packing, and when installing from a git URL. A global install from git
// runs it without the devDependencies, so it fetches them first.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { installLocked } from "./npm.js";

const root = fileURLToPath(new URL("..", import.meta.url));
if (!existsSync(new URL("../node_modules/esbuild", import.meta.url))) installLocked(root);

// The library's types take longer than all the rest, and no program can import a global install.
const isGlobal = process.env.npm_config_global === "true";
await Promise.all([
  isGlobal || promisify(execFile)(process.execPath, ["bin/build-types.js"], { cwd: root }),
  import("./build.js"),
]);
