import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installedCopy, runCopy } from "../support/installed.js";
import { Repo, scratch } from "../support/repo.js";

/** V8's verdict on the cache, which is undefined if it was offered none. */
function rejected(install, { version = process.version, env = {} } = {}) {
  const script = `Object.defineProperty(process, "version", { value: "${version}" });
    String(require("./bin/load.cjs")("cli").script.cachedDataRejected)`;
  const options = { cwd: install, env: { ...process.env, ...env }, encoding: "utf8" };
  return execFileSync(process.execPath, ["-p", script], options).trim();
}

test("the build makes the code cache", () => {
  expect(rejected(".")).toBe("false");
});

test("the first run makes it, and it is offered to no other Node.js and no other bundle", () => {
  const install = installedCopy();
  runCopy(install, ["--version"], { env: { NODE_OPTIONS: "--max-old-space-size=900" } });
  expect(rejected(install)).toBe("undefined");
  runCopy(install, ["--version"]);
  expect(rejected(install)).toBe("false");
  expect(readdirSync(join(install, "dist")).filter((name) => name.endsWith(".part"))).toEqual([]);
  expect(rejected(install, { version: "v20.12.0-other" })).toBe("undefined");
  const bundle = join(install, "dist/cli.cjs");
  writeFileSync(bundle, readFileSync(bundle, "latin1").replace(/\w{12}$/, "0".repeat(12)));
  expect(rejected(install)).toBe("undefined");
});

test("an everyday command gets a cache of its own, from its first run that succeeds", async () => {
  const [install, { root }] = [installedCopy(), await Repo.adopted()];
  const own = () => readdirSync(join(install, "dist")).filter((name) => name.startsWith("cli-stats-"));
  for (const flag of ["--help", "--unknown"]) runCopy(install, ["stats", flag], { cwd: root });
  expect(own()).toEqual([]);
  const { stdout } = runCopy(install, ["stats"], { cwd: root });
  expect(own()).toHaveLength(1);
  expect(runCopy(install, ["stats"], { cwd: root })).toMatchObject({ status: 0, stdout });
});

test("where the install cannot be written, it is kept with the user's caches", () => {
  const [install, env] = [installedCopy(), { XDG_CACHE_HOME: scratch() }];
  // Permissions do not bind root, whom tests may run as. A partial file that is in the way refuses anyone.
  const hash = readFileSync(join(install, "dist/cli.cjs"), "latin1").slice(-12);
  const name = `cli-common-${hash}-${process.version}-${process.platform}-${process.arch}.cache`;
  writeFileSync(
    join(install, "block.cjs"),
    `require("node:fs").writeFileSync(\`dist/${name}.\${process.pid}.part\`, "");`,
  );
  runCopy(install, ["--version"], { env: { ...env, NODE_OPTIONS: "-r ./block.cjs" } });
  expect(readdirSync(join(env.XDG_CACHE_HOME, "context-graph/code"))).toEqual([name]);
  expect(rejected(install, { env })).toBe("false");
});
