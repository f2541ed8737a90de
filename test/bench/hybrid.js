// Times a hybrid query, warm and cold, against floors measured in turn with it. Exits 1 if a target is missed.
// Usage: npm run build && node test/bench/hybrid.js [ITEMS…]
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import drivers from "#sqlite";
import { ContextGraphEngine } from "../../dist/index.js";
import { loadModel } from "./hybrid-floor.js";
import { CLI, fillVectors, publishGraph, sentence } from "./hybrid-graph.js";

const FLOOR = fileURLToPath(new URL("hybrid-floor.js", import.meta.url));
const WARM = { name: "warm hybrid query", against: "embedding + one FTS5 search", target: 5, runs: 200 };
const COLD = { name: "cold hybrid query", against: "loading the model + one text", target: 1.5, runs: 15 };

async function compare({ name, against, target, runs }, floor, query) {
  const samples = [[], []];
  for (let run = 0; run < runs; run++) {
    const question = sentence(6);
    for (const [at, work] of [floor, query].entries()) {
      const began = performance.now();
      await work(question);
      samples[at].push(performance.now() - began);
    }
  }
  const [least, ms] = samples.map((each) => each.sort((a, b) => a - b)[runs >> 1]);
  const ratio = ms / least;
  console.log(
    `  ${name}: ${ms.toFixed(1)} ms, ${ratio.toFixed(2)} × ${against} (${least.toFixed(1)} ms; target ${target})`,
  );
  if (ratio > target) process.exitCode = 1;
}

/** A quick answer proves nothing if it is empty, or was found without the vectors. */
function check({ strategy, coverage, nodes }) {
  if (strategy !== "hybrid" || coverage.embedded < coverage.total || !nodes.length)
    throw new Error(
      `Not a full hybrid answer: ${JSON.stringify({ strategy, coverage, nodes: nodes.length })}`,
    );
}

async function warm(root, embed) {
  const { Database, binary } = drivers.choose();
  const db = new Database(join(root, ".context-graph/graph.db"), { readonly: true, nativeBinding: binary });
  const search = db.prepare("SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank LIMIT 20");
  const engine = new ContextGraphEngine({ cwd: root });
  await compare(
    WARM,
    async (question) => [await embed(question), search.all(question.match(/\w+/g).join(" OR "))],
    async (question) => check(await engine.read(question)),
  );
  await engine.close();
  db.close();
}

function cold(root, cache) {
  const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  return compare(
    COLD,
    (question) => node(FLOOR, cache, question),
    (question) => check(JSON.parse(node(CLI, "query", question, "--json"))),
  );
}

process.env.CONTEXT_GRAPH_MODEL_CACHE ??= join(homedir(), ".cache/context-graph/models");
const cache = process.env.CONTEXT_GRAPH_MODEL_CACHE;
Object.assign(process.env, { CONTEXT_GRAPH_EXTRACTOR: "rules", CONTEXT_GRAPH_EMBEDDINGS: "local" });
// BENCH_DIR keeps the graphs between runs, for profiling.
const scratch = process.env.BENCH_DIR ?? mkdtempSync(join(tmpdir(), "context-graph-bench-"));
process.env.CONTEXT_GRAPH_HOME = join(scratch, "home");
try {
  for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000]) {
    console.log(`${count.toLocaleString("en")} items`);
    const root = join(scratch, String(count));
    if (!existsSync(root)) publishGraph(root, count);
    const embed = await loadModel(cache);
    await fillVectors(root, embed);
    await warm(root, embed);
    // Reading extra certificates would pad both sides alike, and flatter the ratio.
    delete process.env.NODE_EXTRA_CA_CERTS;
    await cold(root, cache);
  }
} finally {
  if (!process.env.BENCH_DIR) rmSync(scratch, { recursive: true, force: true });
}
