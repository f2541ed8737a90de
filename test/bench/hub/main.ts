import { execFile } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openHub } from "../../../src/replica/open-hub.js";
import { startPostgres, stopPostgres } from "../../support/postgres-server.js";
import { embedSeeds, ITEMS, loadHub, loadSqlite } from "./load.js";
import { judge, memoryOf, queries, recall, sql, updates } from "./measure.js";
import { quality } from "./quality.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SETTINGS = { shared_buffers: "2GB", max_wal_size: "8GB", autovacuum: "off" };
const JOBS = { loadHub, memoryOf };

/** Runs one of `JOBS` in a process of its own. */
async function apart(job: keyof typeof JOBS, ...input) {
  const args = ["--expose-gc", fileURLToPath(import.meta.url), "job", job, JSON.stringify(input)];
  const running = promisify(execFile)(process.execPath, args);
  running.child.stderr.pipe(process.stderr);
  return JSON.parse((await running).stdout);
}

async function database(server: string, name: string): Promise<string> {
  if (!(await sql(server, "SELECT FROM pg_database WHERE datname = $1", [name])).length)
    await sql(server, `CREATE DATABASE ${name}`);
  return new URL(name, server).href;
}

async function atScale(folder: string, server: string, count: number, parts: string[]) {
  const began = performance.now();
  const [small, large] = [await database(server, "small"), await database(server, "large")];
  await embedSeeds(folder, ROOT);
  const sqlite = await loadSqlite(folder);
  const numbers = Array.from({ length: count }, (_, at) => at);
  await loadHub(folder, small, [0]);
  await Promise.all(
    [0, 1].map((half) =>
      apart(
        "loadHub",
        folder,
        large,
        numbers.filter((each) => each % 2 === half),
      ),
    ),
  );
  for (const url of [small, large]) {
    const [{ changed }] = await sql(
      url,
      "SELECT sum(n_ins_since_vacuum) AS changed FROM pg_stat_user_tables",
    );
    if (changed > ITEMS) await sql(url, "VACUUM ANALYZE");
  }
  const hub = openHub(large);
  const held = await hub.repositories();
  await hub.close();
  const items = held.reduce((sum, { items }) => sum + items, 0).toLocaleString("en");
  const [{ size }] = await sql(large, "SELECT pg_size_pretty(pg_database_size(current_database())) AS size");
  console.log(
    `${held.length} repositories, ${items} items, ${size}; ready in ${((performance.now() - began) / 1000).toFixed(0)} s`,
  );

  const bench = { folder, sqlite, small, large };
  const memory = async () => {
    const [one, all] = [await apart("memoryOf", folder, small), await apart("memoryOf", folder, large)];
    for (const name of Object.keys(one))
      judge(
        `${name}: ${all[name].toFixed(0)} MB, and ${one[name].toFixed(0)} MB on a hub of one`,
        all[name] < one[name] * 1.25,
      );
  };
  for (const [name, measure] of Object.entries({ queries, recall, update: updates, memory }))
    if (!parts.length || parts.includes(name)) await measure(bench);
}

const args = process.argv.slice(2);
if (args[0] === "job") {
  console.log(JSON.stringify((await JOBS[args[1]](...JSON.parse(args[2]))) ?? null));
} else {
  const folder = process.env.BENCH_DIR ?? mkdtempSync(join(tmpdir(), "context-graph-bench-"));
  mkdirSync(folder, { recursive: true });
  // The database may run as another user.
  chmodSync(folder, 0o755);
  process.env.CONTEXT_GRAPH_HOME = join(folder, "home");
  process.on("SIGINT", () => process.exit(130));
  process.on("exit", () => {
    stopPostgres(join(folder, "postgres"));
    if (!process.env.BENCH_DIR) rmSync(folder, { recursive: true, force: true });
  });
  const server = await startPostgres(join(folder, "postgres"), SETTINGS);
  if (args[0] === "quality") await quality(await database(server, "quality"), args.slice(1));
  else
    await atScale(
      folder,
      server,
      Number(args[0]) || 100,
      args.filter((arg) => !Number(arg)),
    );
}
