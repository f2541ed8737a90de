import { UserError } from "../../errors.js";
import { type Embedder, EmbedderUnavailable } from "../../models/embedder.js";
import { isDamage, openVectorCache } from "../../replica/open.js";
import type { VectorIndex } from "../../replica/vectors.js";
import { VectorSearch } from "../../retrieve/vector-search.js";
import { indexHistory } from "../ingest/history.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { embedderOf } from "./embedder-choice.js";
import { readReplica } from "./inspect.js";
import { rerankerOf } from "./reranking.js";
import { makeSearchable } from "./searchable.js";

const CACHE = "vectors.db";
/** After a failure, a workspace goes without vectors for this long, so that a loop does not wait on each turn. */
const REST_MS = 60_000;
const failures = new WeakMap<Workspace, number>();

export interface Indexed {
  /** Null if embeddings are off. */
  model: string | null;
  /** How many texts this run embedded. */
  embedded: number;
  /** How many items, entities and passages there are. */
  total: number;
}

async function using<T>(
  ws: Workspace,
  embedder: Embedder,
  index: VectorIndex,
  work: (vectors: VectorSearch) => Promise<T>,
): Promise<T> {
  const cache = openVectorCache(ws.localDatabase(CACHE), embedder);
  try {
    return await work(new VectorSearch(index, cache));
  } catch (error) {
    // `Workspace.run` makes a new replica and runs the operation again.
    if (isDamage(error)) cache.discard();
    throw error;
  } finally {
    cache.close();
  }
}

/** Runs `work` with vectors. Gives nothing if embeddings are off, or if the model cannot be had, which it says once. */
export async function withVectors<T>(
  ws: Workspace,
  index: VectorIndex,
  work: (vectors: VectorSearch) => Promise<T>,
): Promise<T | undefined> {
  const embedder = embedderOf(ws);
  if (!embedder || Date.now() - (failures.get(ws) ?? 0) < REST_MS) return undefined;
  try {
    return await using(ws, embedder, index, work);
  } catch (error) {
    if (!(error instanceof EmbedderUnavailable)) throw error;
    failures.set(ws, Date.now());
    if (error.repeated) ws.report.detail(error.message);
    else ws.warnOnce(`${error.message} Going on with keywords alone. ${error.hint}`);
    return undefined;
  }
}

/** Spends a bounded time on embedding, items first. */
export async function embedBriefly(ws: Workspace): Promise<void> {
  if (!embedderOf(ws)) return;
  await withVectors(ws, (await ws.read()).vectors, async (vectors) => {
    const ms = ws.settings.embeddingSeconds * 1000;
    let finish: (() => void) | undefined;
    const progress = (done: number, total: number): void => {
      ws.report.progress("Embedding", done, total);
      finish = done < total ? () => ws.report.progress("Embedding", done, done) : undefined;
    };
    const left = await vectors.catchUp({ ms, progress });
    finish?.();
    if (left) ws.report.info(`${counted(left, "text")} still to embed: \`context-graph index\` finishes.`);
  });
}

/** Makes every commit, document and code comment searchable, and embeds whatever is not embedded yet. It can be interrupted. */
export async function index(ws: Workspace): Promise<Indexed> {
  await readReplica(ws);
  if (!ws.store.isPrepared())
    throw new UserError("There is nothing to index.", "`context-graph sync` makes a graph.");
  await indexHistory(ws);
  await makeSearchable(ws);
  const embedder = embedderOf(ws, true);
  // Queries need the model and its runtime even where every text has its vector.
  if (ws.settings.embeddings === "local" && !ws.plugins.embedder) await embedder?.embed([]);
  let embedded = 0;
  const progress = (done: number, total: number): void => {
    embedded = done;
    ws.report.progress("Embedding", done, total);
  };
  const { vectors } = await ws.reader();
  if (embedder) await using(ws, embedder, vectors, (search) => search.catchUp({ ms: Infinity, progress }));
  // It is fetched now, so that a machine which is prepared with `index` needs no network later.
  await rerankerOf(ws, true);
  return { model: embedder?.model ?? null, embedded, total: await vectors.size() };
}
