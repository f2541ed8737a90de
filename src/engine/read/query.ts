import type { ReplicaReader } from "../../replica/reader.js";
import type { Bundle } from "../../retrieve/bundle.js";
import { callerEntries } from "../../retrieve/caller-texts.js";
import { pack } from "../../retrieve/pack.js";
import { recordMetric } from "../workspace/metrics.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { candidates, checkQuestion, type Findings, type Request, wordsOf } from "./candidates.js";
import { readReplica } from "./inspect.js";
import { filterOf, limitsOf, type QueryOptions, strategyOf, turnsOf } from "./query-options.js";
import { makeSearchable } from "./searchable.js";
import { tokenCounterOf } from "./token-count.js";

export type { Bundle, QueryOptions };

/** How long a query spends on embedding what is new. Enough for a day's notes and commits. */
const CATCH_UP_MS = 200;

async function byMeaning(
  ws: Workspace,
  searched: Workspace,
  reader: ReplicaReader,
  request: Request,
): Promise<Findings | undefined> {
  const { withVectors } = await import("./embedding.js");
  return withVectors(ws, reader.vectors, async (vectors) => {
    const vector = await vectors.cache.embed(request.question);
    const left = await vectors.catchUp({ ms: CATCH_UP_MS });
    const total = await reader.vectors.size();
    if (left) {
      const hint = searched === ws ? " `context-graph index` embeds the rest." : "";
      ws.warnOnce(
        `${left.toLocaleString("en")} of ${counted(total, "text")} can be found by keyword alone so far.${hint}`,
      );
    }
    const entries = await candidates(searched, reader, request, { vectors, vector, partial: left > 0 });
    return {
      entries,
      strategy: request.strategy,
      coverage: { embedded: Math.max(0, total - left), total },
    };
  });
}

/** @param searched `ws` itself, or a snapshot of it. The model and the vector cache are always those of `ws`. */
async function find(ws: Workspace, searched: Workspace, request: Request): Promise<Findings> {
  const { strategy, quick } = request;
  const needsModel = strategy === "hybrid" || strategy === "semantic";
  const hasModel = !quick && (ws.settings.embeddings !== "off" || ws.plugins.embedder);
  const reader = await searched.reader();
  const found = needsModel && hasModel ? await byMeaning(ws, searched, reader, request) : undefined;
  if (found) return found;
  if (strategy === "semantic")
    ws.warnOnce(
      `There is no embedding model in use, so this is a search by keyword.${hasModel ? " `context-graph index` sets it up." : ""}`,
    );
  return {
    entries: await candidates(searched, reader, request),
    strategy: needsModel ? "keyword" : strategy,
  };
}

function requestOf(ws: Workspace, text: string, options: QueryOptions): Request {
  return {
    question: checkQuestion(text),
    strategy: strategyOf(options),
    quick: options.quick ?? false,
    filter: filterOf(ws, options),
    limits: limitsOf(ws, options),
  };
}

/** The ids of the items and entities that answer a question, the best first, without the cost of a prompt. */
export async function rankedIds(ws: Workspace, text: string, most: number): Promise<string[]> {
  const began = performance.now();
  const request: Request = { ...requestOf(ws, text, { maxNodes: most, maxChunks: 0 }), orderOnly: true };
  await readReplica(ws);
  await makeSearchable(ws);
  const ids = (await find(ws, ws, request)).entries
    .sort((a, b) => b.score - a.score)
    .flatMap((each) =>
      each.kind === "entity" ? each.entity.id : each.kind === "item" && !each.history ? each.item.id : [],
    )
    .slice(0, most);
  recordMetric(ws, { type: "query", ms: performance.now() - began, items: ids.length });
  return ids;
}

/**
 * What the graph knows about a question, within a budget. The bundle is empty if it knows nothing.
 * @param use For the metrics: a `search` serves no prompt, and a `repeat` of a question is not counted again.
 */
export async function query(
  ws: Workspace,
  text: string,
  options: QueryOptions = {},
  use?: "search" | "repeat",
): Promise<Bundle> {
  const began = performance.now();
  const request = requestOf(ws, text, options);
  const turns = turnsOf(options);
  await readReplica(ws);
  await makeSearchable(ws, request.quick);
  const { entries, ...how } =
    options.at === undefined
      ? await find(ws, ws, request)
      : await (await import("./snapshot.js")).withSnapshot(ws, options.at, (then) => find(ws, then, request));
  const words = wordsOf(request.question);
  const fromCaller = callerEntries(words, turns, options.private ?? []);
  const packed = pack([...entries, ...fromCaller], words, request.limits, await tokenCounterOf(ws));
  if (!request.quick && use !== "repeat")
    recordMetric(ws, {
      type: "query",
      ms: performance.now() - began,
      tokens: use === "search" ? undefined : packed.tokens,
      items: packed.nodes.length,
    });
  return { query: text, ...packed, ...how };
}
