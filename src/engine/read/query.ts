import { UserError } from "../../errors.js";
import type { ReplicaReader } from "../../replica/reader.js";
import type { SearchFilter } from "../../replica/search.js";
import type { Bundle, Entry, Strategy } from "../../retrieve/bundle.js";
import { callerEntries } from "../../retrieve/caller-texts.js";
import { entriesOf } from "../../retrieve/entries.js";
import type { Meaning } from "../../retrieve/match.js";
import { type Limits, pack } from "../../retrieve/pack.js";
import { rank } from "../../retrieve/rank.js";
import { rerank } from "../../retrieve/rerank.js";
import { Search } from "../../retrieve/search.js";
import { warningFor } from "../../retrieve/validity.js";
import { queryTerms } from "../../text/search-terms.js";
import { recordMetric } from "../workspace/metrics.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { readReplica } from "./inspect.js";
import { filterOf, limitsOf, type QueryOptions, strategyOf, turnsOf } from "./query-options.js";
import { makeSearchable } from "./searchable.js";
import { tokenCounterOf } from "./token-count.js";

export type { Bundle, QueryOptions };

/** A whole task can be the question. Only its start is searched for, and a longer one is a file sent by mistake. */
const SEARCHED_CHARACTERS = 4000;
const MAX_CHARACTERS = 1_000_000;
/** How long a query spends on embedding what is new. Enough for a day's notes and commits. */
const CATCH_UP_MS = 200;
/** The reranker reads a question and a text in 256 tokens, so a longer question leaves too little of the text. */
const RERANKED_CHARACTERS = 400;

interface Request {
  question: string;
  strategy: Strategy;
  filter: SearchFilter;
  limits: Limits;
  quick: boolean;
}

type Findings = Pick<Bundle, "strategy" | "coverage"> & { entries: Entry[] };

async function candidates(
  ws: Workspace,
  reader: ReplicaReader,
  request: Request,
  meaning?: Meaning,
): Promise<Entry[]> {
  const { question, filter, limits } = request;
  const search = await Search.open(reader.search, filter);
  const strategy = request.strategy === "semantic" && !meaning ? "keyword" : request.strategy;
  const wanted = Math.max(limits.maxNodes, limits.maxChunks);
  const ranking = await rank(search, question, {
    strategy,
    meaning,
    wanted,
    relations: ws.settings.relationTypes,
  });
  if (!ranking) return [];
  let entries = await entriesOf(search, ranking, filter.asOf ? Date.parse(filter.asOf) : ws.now());
  if (filter.asOf || filter.since || filter.until)
    entries = await (await import("./query-dates.js")).withinDates(ws, reader.history, entries, filter);
  if (meaning && ranking.unsure && question.length <= RERANKED_CHARACTERS)
    await rerank(question, entries, async () => (await import("./reranking.js")).rerankerOf(ws));
  const items = entries.filter((entry) => entry.kind === "item").filter(({ history }) => !history);
  const precedence = ({ tier, score }: Entry): number => score + Number(tier === "pinned");
  for (const entry of items.sort((a, b) => precedence(b) - precedence(a)).slice(0, limits.maxNodes * 2))
    entry.warning = await warningFor(reader.search, entry.item);
  return entries;
}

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
    ws.warnOnce("There is no embedding model in use, so this is a search by keyword.");
  return {
    entries: await candidates(searched, reader, request),
    strategy: needsModel ? "keyword" : strategy,
  };
}

function checkQuestion(text: string): string {
  if (!text.trim())
    throw new UserError("The question is empty.", 'Ask one, such as "why do tokens expire?".');
  if (text.length > MAX_CHARACTERS)
    throw new UserError("The question is longer than the limit of 1 MB.", "Ask it in a sentence or two.");
  return text.trim().slice(0, SEARCHED_CHARACTERS);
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
  const request = {
    question: checkQuestion(text),
    strategy: strategyOf(options),
    quick: options.quick ?? false,
    filter: filterOf(ws, options),
    limits: limitsOf(ws, options),
  };
  const turns = turnsOf(options);
  await readReplica(ws);
  await makeSearchable(ws, request.quick);
  const { entries, ...how } =
    options.at === undefined
      ? await find(ws, ws, request)
      : await (await import("./snapshot.js")).withSnapshot(ws, options.at, (then) => find(ws, then, request));
  const words = queryTerms(request.question).map((term) => term.replace(/["*]/g, ""));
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
