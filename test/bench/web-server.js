// What the web benchmarks share: the built server on 127.0.0.1, over a generated repository.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const AREAS = "billing search accounts shipping catalog reports gateway storage".split(" ");
const PARTS = "cache queue schema client worker index parser router limits audit".split(" ");
const TOOLS = "PostgreSQL Redis Kafka nginx Docker GraphQL Elasticsearch SQLite React Terraform".split(" ");
const CATEGORIES = ["decision", "convention", "decision", "pattern", "architecture"];

const pick = (list, n) => list[Math.floor(n) % list.length];

/** The nth of an endless series of different facts. */
export function fact(n) {
  const [area, part] = [pick(AREAS, Math.sqrt(n)), pick(PARTS, n / 7)];
  return {
    text: `The ${area} ${part} keeps at most ${n + 2} entries in ${pick(TOOLS, n / 3)}, because larger batches timed out in the ${pick(PARTS, n)}.`,
    paths: [`${area}/${part}`],
    category: pick(CATEGORIES, n),
  };
}

export function question(n) {
  return `why does the ${pick(AREAS, n)} ${pick(PARTS, n / 3)} use ${pick(TOOLS, n / 5)}?`;
}

export function quantile(values, share) {
  return Math.round(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? 0);
}

/**
 * Runs `work` against a server whose graph has this many items, and removes both afterwards.
 * @param checkout Another built checkout to run, in place of this one.
 */
export async function withServer(items, work, checkout = CHECKOUT) {
  const CLI = resolve(checkout, "bin/run.js");
  const cwd = mkdtempSync(join(tmpdir(), "context-graph-bench-"));
  const env = { CONTEXT_GRAPH_EMBEDDINGS: "off", ...process.env, CONTEXT_GRAPH_EXTRACTOR: "rules" };
  for (const name of ["CONTEXT_GRAPH_DB", "CONTEXT_GRAPH_WEB_TOKEN"]) delete env[name];
  const run = (program, args, input) =>
    execFileSync(program, args, { cwd, env, input, encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe" });
  const cli = (args, input) => JSON.parse(run(process.execPath, [CLI, ...args, "--json"], input));
  let server;
  try {
    for (const folder of AREAS.flatMap((area) => PARTS.map((part) => join(cwd, area, part)))) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "index.js"), "");
    }
    for (const line of [
      "init -q",
      "config user.name bench",
      "config user.email bench@example.com",
      "add -A",
      "commit -qm Start",
    ])
      run("git", line.split(" "));
    cli(
      ["contribute", "--from", "-"],
      Array.from({ length: items }, (_, n) => JSON.stringify(fact(n))).join("\n"),
    );
    cli(["sync"]);
    cli(["index"]);
    server = spawn(process.execPath, [CLI, "web", "--port", "0", "--json"], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
    return await work({ url, cli, cwd });
  } finally {
    if (server?.kill()) await once(server, "exit");
    rmSync(cwd, { recursive: true, force: true });
  }
}
