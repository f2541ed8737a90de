import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { query as hubQuery } from "../../../src/engine/hub/query.js";
import { query } from "../../../src/engine/read/query.js";
import { HubSession } from "../../../src/engine/workspace/hub-session.js";
import { Workspace } from "../../../src/engine/workspace/workspace.js";
import { openHub } from "../../../src/replica/open-hub.js";
import { digestOf, firstKey, KEYS_OF_A_KIND } from "../../../src/replica/postgres/schema.js";
import { median } from "../rig.js";
import { DIMENSIONS, generator, questionAbout, recordsOf, SEEDS } from "./data.js";
import { dataIn, ITEMS, nameOf, project, UNSEEN } from "./load.js";

const TARGETS = { keyword: 3, hybrid: 5 };
/** On a busy machine the first says more of the scheduler than of the hub. */
const CLOCKS = {
  ms: "elapsed",
  ...(process.platform === "linux" && { cpu: "processor, less parallel workers" }),
};
const WARM_UP = 20;
const RUNS = 60;
const NEAREST = 10;

export function judge(line: string, holds: boolean) {
  console.log(`  ${line}${holds ? "" : " MISSED"}`);
  if (!holds) process.exitCode = 1;
}

export async function sql(url: string, text: string, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** Of this process and the database's, in milliseconds. Only Linux tells the second. */
function processorTime(pids: number[]) {
  const { user, system } = process.cpuUsage();
  const others = pids.map((pid) => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6);
  return others.reduce((sum, ms) => sum + ms, (user + system) / 1000);
}

async function timed(work, pids = []) {
  const [used, began] = [processorTime(pids), performance.now()];
  const result = await work();
  return { ms: performance.now() - began, cpu: processorTime(pids) - used, result };
}

/** Each is about an item of the first repository, which every side has. */
function questionsIn(folder: string, seed: string) {
  const { words } = dataIn(folder);
  const items = recordsOf(nameOf(0), ITEMS, words).slice(0, ITEMS);
  const random = generator(seed);
  return Array.from({ length: WARM_UP + RUNS }, () => questionAbout(random, items));
}

/** The processes that answer a session. Asking it something first keeps its connection from closing. */
async function backEndsOf(session: HubSession, watcher: pg.Client): Promise<number[]> {
  if (process.platform !== "linux") return [];
  await session.repositories();
  const text = "SELECT pid FROM pg_stat_activity WHERE datname = $1 AND application_name = 'context-graph'";
  return (await watcher.query(text, [new URL(session.address()).pathname.slice(1)])).rows.map(
    ({ pid }) => pid,
  );
}

/** The whole `query` operation, on each side in turn. */
export async function queries({ folder, sqlite, small, large }) {
  const ws = new Workspace({ cwd: sqlite });
  const sessions = [small, large].map((hubUrl) => new HubSession({ settings: { hubUrl } }));
  const watcher = new pg.Client(small);
  await watcher.connect();
  const asking = (session) => (text, options) => hubQuery(session, text, options);
  const sides = [(text, options) => query(ws, text, options), ...sessions.map(asking)];
  for (const [strategy, target] of Object.entries(TARGETS)) {
    const runs = sides.map(() => []);
    for (const [turn, question] of questionsIn(folder, strategy).entries()) {
      for (const [at, ask] of sides.entries()) {
        const run = await timed(
          () => ask(question, { strategy }),
          at ? await backEndsOf(sessions[at - 1], watcher) : [],
        );
        if (turn >= WARM_UP) runs[at].push(run);
      }
    }
    // A quick answer proves nothing if it is empty, or was found without the vectors.
    const whole = runs.map(
      (side) => side.filter(({ result }) => result.nodes.length && result.strategy === strategy).length,
    );
    judge(
      `${strategy} query: of ${RUNS} questions, SQLite and the two hubs answer ${whole.join(", ")}`,
      Math.min(...whole) >= RUNS * 0.8,
    );
    for (const [clock, name] of Object.entries(CLOCKS)) {
      const times = runs.map((side) => side.map((run) => run[clock]).sort((a, b) => a - b));
      const [local, one, all] = times.map(median);
      const against = (side, ms) => `${(all / ms).toFixed(1)} × ${side} (${ms.toFixed(1)} ms)`;
      const slow = times[2][Math.floor(RUNS * 0.95)].toFixed(0);
      judge(
        `${strategy} query, ${name}: ${all.toFixed(1)} ms (95% within ${slow}), ${against("a hub of one", one)}, ${against("SQLite", local)}; target ${target}`,
        clock !== "ms" || all <= one * target,
      );
    }
  }
  ws.close();
  await watcher.end();
  for (const session of sessions) await session.close();
}

/** The share of the exact nearest ten that the hub finds, by a scan of every whole vector. */
export async function recallOf(url: string, names: string[] | undefined, kind, questions: Float32Array[]) {
  const hub = openHub(url);
  const repositories = await hub.read(names, async ({ repositories }) => repositories);
  const exact = `SELECT -(vector <#> $1) AS cosine FROM context_graph.embedding
    WHERE repo = ANY ($2) AND key >= $3 AND key < $4 ORDER BY 1 DESC LIMIT ${NEAREST}`;
  const among = [
    repositories.map(({ name }) => digestOf(name)),
    firstKey(kind),
    firstKey(kind) + KEYS_OF_A_KIND,
  ];
  let found = 0;
  for (const vector of questions) {
    const least = (await sql(url, exact, [`[${vector}]`, ...among])).at(-1).cosine;
    const near = await hub.read(names, ({ vectors }) =>
      vectors.nearest({ vector, kinds: [kind], limit: NEAREST }, repositories[0]),
    );
    // The two round the question differently.
    found += near.filter(([, cosine]) => cosine >= least - 2e-5).length;
  }
  await hub.close();
  return found / (NEAREST * questions.length);
}

export async function recall({ folder, large }) {
  const { seeds } = dataIn(folder);
  const questions = Array.from({ length: UNSEEN }, (_, at) =>
    seeds.slice((SEEDS + at) * DIMENSIONS, (SEEDS + at + 1) * DIMENSIONS),
  );
  for (const [where, names] of [
    ["all", undefined],
    ["three", [0, 1, 2].map(nameOf)],
  ]) {
    const share = await recallOf(large, names, "item", questions);
    judge(
      `of the nearest ten in ${where} repositories, ${(share * 100).toFixed(1)}% are found; target 95`,
      share >= 0.95,
    );
  }
}

/** Ten items of the first repository change, and change back. */
export async function updates({ folder, small, large }) {
  const { words, vectors } = dataIn(folder);
  const hubs = [small, large].map((url) => openHub(url));
  const runs = { "ten items": [[], []], nothing: [[], []] };
  for (const edition of [1, 2, 0]) {
    const ws = await project(join(folder, "changing"), 0, words, edition);
    for (const sides of Object.values(runs))
      for (const [at, hub] of hubs.entries())
        sides[at].push(await timed(() => hub.update({ name: nameOf(0), replica: ws.replica, vectors })));
    ws.close();
  }
  for (const [change, sides] of Object.entries(runs)) {
    const [one, all] = sides.map((side) => median(side.map(({ ms }) => ms)));
    const { added, deleted } = sides[1][0].result;
    judge(
      `update of ${change}: ${all.toFixed(0)} ms, ${(all / one).toFixed(1)} × a hub of one (${one.toFixed(0)} ms); ${added} rows in and ${deleted} out, besides postings`,
      all < one * 1.5,
    );
  }
  for (const hub of hubs) await hub.close();
  rmSync(join(folder, "changing"), { recursive: true });
}

/** In megabytes, of a process that has only answered hybrid queries. */
export async function memoryOf(folder: string, hubUrl: string) {
  const session = new HubSession({ settings: { hubUrl } });
  for (const question of questionsIn(folder, "memory"))
    await hubQuery(session, question, { strategy: "hybrid" });
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  await session.close();
  return {
    "memory held": (heapUsed + arrayBuffers) / 2 ** 20,
    "peak memory": process.resourceUsage().maxRSS / 1024,
  };
}
