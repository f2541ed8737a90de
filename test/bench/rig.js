// What the benchmarks share: a scratch repository, whole commands timed in it, and a verdict on each figure.
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../bin/run.js", import.meta.url));
const PEAK = fileURLToPath(new URL("peak.cjs", import.meta.url));
const MOST_MEGABYTES = 600;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A folder that is removed when the benchmark ends, with no model and none of the user's settings. */
export function scratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "context-graph-bench-")));
  process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  // Loading extra certificates would pad every floor.
  const { NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
  const env = {
    ...inherited,
    CONTEXT_GRAPH_HOME: join(root, ".git/home"),
    CONTEXT_GRAPH_EXTRACTOR: "rules",
    CONTEXT_GRAPH_EMBEDDINGS: "off",
    CONTEXT_GRAPH_NEO4J: "off",
  };
  const run = (program, args, input = "") => {
    const began = performance.now();
    const options = { cwd: root, env, input, encoding: "utf8", maxBuffer: 2 ** 28 };
    const { status, output } = spawnSync(program, args, { ...options, stdio: Array(4).fill("pipe") });
    const ms = performance.now() - began;
    if (status !== 0) throw new Error(`${args.join(" ")} failed: ${output?.[2]}`);
    return { ms, output: output[1], megabytes: Number(output[3]) / 1024 };
  };
  const node = (args, input) => run(process.execPath, args, input);
  const git = (...args) =>
    run("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args]);
  return { root, git, node, cli: (args, input) => node(["--require", PEAK, CLI, ...args], input) };
}

/** Prints how some runs compare with a floor, and fails the benchmark if they miss the target or the memory. */
export function judge(name, runs, floor, target, mostMegabytes = MOST_MEGABYTES) {
  const ms = median(runs.map((run) => run.ms));
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  const holds = (!target || ms <= floor.ms * target) && megabytes < mostMegabytes;
  const ratio = `${(ms / floor.ms).toFixed(ms < floor.ms ? 2 : 1)} × ${floor.name} (${floor.ms.toFixed(0)} ms)${target ? `, target ${target}` : ""}`;
  console.log(
    `${name.padEnd(20)}${ms.toFixed(0).padStart(6)} ms ${megabytes.toFixed(0).padStart(4)} MB  ${ratio}${holds ? "" : " MISSED"}`,
  );
  if (!holds) process.exitCode = 1;
}
