// 32 readers and 4 writers on one server, each sending its next request as soon as it has an answer.
// Then one reader on 10,000 items, with and without a search for conflicts.
// Usage, after `npm run build`: node test/bench/web-load.js [--items 1000] [--seconds 30] [--against CHECKOUT]
// With --against, that built checkout takes the same load first, and this one must serve 6 times its reads.
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { fact, quantile, question, withServer } from "./web-server.js";

const [READERS, WRITERS] = [32, 4];
const TARGET = 6;
const [LARGE, IDLE_MS, MOST_SLOWDOWN] = [10_000, 3000, 5];
const { values } = parseArgs({
  options: {
    items: { type: "string", default: "1000" },
    seconds: { type: "string", default: "30" },
    against: { type: "string" },
  },
});
const [items, seconds] = [Number(values.items), Math.min(300, Number(values.seconds))];

const READS = [
  (n) => ["assemble", { query: question(n) }],
  (n) => [`graph/search?limit=20&q=${encodeURIComponent(question(n))}`],
  (n) => [`graph/nodes?type=decision&limit=50&offset=${n % 100}`],
  (n, ids) => [`graph/nodes/${ids[n % ids.length]}`],
  () => ["graph/stats"],
];

const nthRead = (n, ids) => READS[n % READS.length](Math.floor(n / READS.length), ids);

/** Gives the reads a second. */
async function load({ url, cli, cwd }) {
  const errors = [];
  const call = async (times, path, body) => {
    const began = performance.now();
    try {
      const sent = body && { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`${url}/api/context/${path}`, {
        ...sent,
        signal: AbortSignal.timeout(60_000),
      });
      if (!response.ok) throw new Error(await response.text());
      const answer = await response.json();
      times.push(performance.now() - began);
      return answer;
    } catch (error) {
      errors.push(`${path}: ${error.cause ?? error.message}`);
    }
  };
  const ids = (await call([], "graph/nodes?type=item")).nodes.map(({ id }) => id);
  const heard = new Set();
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws/graph`);
  socket.on("message", (data) => {
    const { payload } = JSON.parse(data);
    for (const { id } of payload.nodes ?? [payload]) heard.add(id);
  });
  await once(socket, "message");

  const [reads, writes, written] = [[], [], []];
  const end = performance.now() + seconds * 1000;
  const clients = (count, step) =>
    Array.from({ length: count }, async (_, client) => {
      for (let n = client; performance.now() < end; n += count) await step(n);
    });
  await Promise.all([
    ...clients(READERS, (n) => call(reads, ...nthRead(n, ids))),
    ...clients(WRITERS, async (n) => {
      const { text, ...rest } = fact(items + n);
      const answer = await call(writes, "contribute", {
        learning: text,
        ...rest,
        agentId: `writer-${n % WRITERS}`,
      });
      if (answer) written.push({ id: answer.id, text });
    }),
  ]);
  const unheard = () => written.filter(({ id }) => !heard.has(id)).length;
  for (let waited = 0; unheard() && waited < 300; waited++) await sleep(100);
  socket.close();

  // A new replica knows only what the files hold.
  const { items: listed } = cli(["list", "--db", join(cwd, ".context-graph", "check.db")]);
  const stored = new Set(listed.map(({ text }) => text));
  const lost = written.filter(({ text }) => !stored.has(text)).length;
  const figures = (times) => ({
    requests: times.length,
    perSecond: Math.round(times.length / seconds),
    medianMs: quantile(times, 0.5),
    p95Ms: quantile(times, 0.95),
  });
  console.table({ reads: figures(reads), writes: figures(writes) });
  console.log(
    `${items} items, ${seconds} s: ${errors.length} errors, ${lost} writes lost, ${unheard()} not sent over the WebSocket`,
  );
  for (const error of errors.slice(0, 5)) console.error(error);
  if (errors.length + lost + unheard() > 0 || !written.length) process.exitCode = 1;
  return reads.length / seconds;
}

/** Gives the slowest of one client's reads, first on an idle server and then while it searches for conflicts. */
async function slowestReads({ url }) {
  const get = async (path, body) => {
    const response = await fetch(
      `${url}/api/context/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  const ids = (await get("graph/nodes?type=item")).nodes.map(({ id }) => id);
  const slowest = async (until) => {
    let [going, most] = [true, 0];
    const ended = until.finally(() => {
      going = false;
    });
    for (let n = 0; going; n++) {
      const began = performance.now();
      await get(...nthRead(n, ids));
      most = Math.max(most, performance.now() - began);
    }
    await ended;
    return most;
  };
  await slowest(sleep(IDLE_MS));
  const idle = await slowest(sleep(IDLE_MS));
  const began = performance.now();
  const searching = await slowest(get("review/conflicts"));
  console.log(
    `${LARGE} items: the slowest read took ${idle.toFixed(0)} ms when idle, and ${searching.toFixed(0)} ms during ` +
      `a search for conflicts of ${((performance.now() - began) / 1000).toFixed(1)} s: ${(searching / idle).toFixed(1)} times, target ${MOST_SLOWDOWN}`,
  );
  if (searching > idle * MOST_SLOWDOWN) process.exitCode = 1;
}

const theirs = values.against && (await withServer(items, load, values.against));
const ours = await withServer(items, load);
if (theirs) {
  console.log(`${(ours / theirs).toFixed(1)} times the reads of ${values.against}, target ${TARGET}`);
  if (ours < theirs * TARGET) process.exitCode = 1;
}
await withServer(LARGE, slowestReads);
