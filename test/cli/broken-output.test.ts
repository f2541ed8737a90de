import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { needsPosix } from "../support/platform.js";
import { CLI, Repo } from "../support/repo.js";

const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
const full = test.runIf(existsSync("/dev/full"));

/** Runs a shell line in which `cg` is the command. */
function shell(repo, line, input = "") {
  needsPosix();
  const script = `cg() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`;
  return spawnSync("bash", ["-c", script], { cwd: repo.root, input, encoding: "utf8" });
}

full.each(["export --format json", "stats --json", "--help", "web --port 0", "mcp"])(
  "%s to a full disk says so once and fails",
  async (command) => {
    const { status, stderr } = shell(await Repo.adopted(), `cg ${command} >/dev/full`, PING);
    expect(stderr).toMatch(/^Error: Standard output cannot be written: ENOSPC.*\n.*\n$/);
    expect(status).toBe(1);
  },
);

test("output that is cut short by the disk is a failure", async () => {
  const { status, stderr } = shell(Repo.create(), "ulimit -f 1; cg --help >help.txt");
  expect([status, stderr]).toEqual([1, expect.stringContaining("EFBIG")]);
});

full("a full disk on stderr changes neither the work nor the exit code", async () => {
  const repo = await Repo.adopted();
  expect(shell(repo, "cg contribute 'Keep it short.' --path absent 2>/dev/full").status).toBe(0);
  expect(await repo.items("short")).toHaveLength(1);
  expect(shell(repo, "cg frobnicate 2>/dev/full").status).toBe(2);
  expect(shell(repo, "cg hook 2>/dev/full", "not JSON").status).toBe(0);
});

test.each(["export --format json", "mcp"])("%s ends quietly when its reader has gone", async (command) => {
  const child = spawn(process.execPath, [CLI, ...command.split(" ")], { cwd: (await Repo.adopted()).root });
  child.stdout.destroy();
  child.stdin.write(PING);
  const [[status], said] = await Promise.all([once(child, "exit"), child.stderr.toArray()]);
  expect([status, said.join("")]).toEqual([0, ""]);
});

test.each([
  ["stats", "throw new Error('Stray')", 70],
  ["stats", "Promise.reject('Stray')", 70],
  ["hook", "throw new Error('Stray')", 0],
])("%s answers `%s` with a short message", async (command, fault, code) => {
  const repo = await Repo.adopted();
  repo.write("fault.cjs", `process.once("beforeExit", () => { ${fault} });`);
  const { status, stderr } = repo.cli([command], { env: { NODE_OPTIONS: "-r ./fault.cjs" }, input: "{}" });
  expect(stderr).toMatch(/: Stray\n(?:This is a bug.*\n)?$/);
  expect(status).toBe(code);
});
