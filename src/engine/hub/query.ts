import { UserError } from "../../errors.js";
import { qualified } from "../../graph/qualified.js";
import { EmbedderUnavailable } from "../../models/embedder.js";
import type { HubReader } from "../../replica/hub.js";
import { IN_MEMORY, openVectorCache } from "../../replica/open.js";
import type { Bundle, BundleSource } from "../../retrieve/bundle.js";
import { pack } from "../../retrieve/pack.js";
import { VectorSearch } from "../../retrieve/vector-search.js";
import type { Aftermath } from "../explore/overruled.js";
import { type Precedent, type PrecedentOptions, precedentsIn, searchFor } from "../explore/precedents.js";
import { candidates, checkQuestion, type Findings, type Request, wordsOf } from "../read/candidates.js";
import { namedEmbedder } from "../read/embedder-choice.js";
import { limitsOf, plainFilterOf, type QueryOptions, strategyOf, tidyPath } from "../read/query-options.js";
import { tokenCounterOf } from "../read/token-count.js";
import type { HubSession } from "../workspace/hub-session.js";
import { counted } from "../workspace/reporter.js";
import { Citing } from "./citing.js";
import type { Within } from "./inspect.js";

export type HubQueryOptions = Omit<QueryOptions, "quick" | "conversation" | "private"> & Within;

/** Gives nothing if the question and the texts cannot be embedded by one model. */
async function byMeaning(
  session: HubSession,
  reader: HubReader,
  request: Request,
): Promise<Findings | undefined> {
  const embedder = namedEmbedder(session);
  const models = new Set(reader.repositories.flatMap(({ model }) => model ?? []));
  if (!embedder || !models.size) return undefined;
  if (!models.has(embedder.model)) {
    session.warnOnce(
      `The hub's texts were embedded with ${[...models].join(" and ")}, and your settings name ${embedder.model}. Going on with keywords alone.`,
    );
    return undefined;
  }
  const cache = openVectorCache(IN_MEMORY, embedder);
  try {
    const vectors = new VectorSearch(reader.vectors, cache);
    const vector = await cache.embed(request.question);
    const [left, total] = [await vectors.catchUp({ ms: 0 }), await reader.vectors.size()];
    if (left) {
      session.warnOnce(
        `${left.toLocaleString("en")} of ${counted(total, "text")} can be found by keyword alone so far. \`context-graph hub sync\` embeds the rest.`,
      );
    }
    const entries = await candidates(session, reader, request, { vectors, vector, partial: left > 0 });
    return { entries, strategy: request.strategy, coverage: { embedded: total - left, total } };
  } catch (error) {
    if (!(error instanceof EmbedderUnavailable)) throw error;
    session.warnOnce(`${error.message} Going on with keywords alone.`);
    return undefined;
  } finally {
    cache.close();
  }
}

async function find(session: HubSession, given: HubReader, request: Request): Promise<Findings> {
  // What one team pins applies to its own work, not to every question that the organisation asks.
  const search = { ...given.search, pinned: async () => [] };
  const reader = given.repositories.length > 1 ? { ...given, search } : given;
  const needsModel = request.strategy === "hybrid" || request.strategy === "semantic";
  const found = needsModel && (await byMeaning(session, reader, request));
  if (found) return found;
  if (request.strategy === "semantic")
    session.warnOnce("No embeddings can be used, so this is a search by keyword.");
  return {
    entries: await candidates(session, reader, request),
    strategy: needsModel ? "keyword" : request.strategy,
  };
}

function requestOf(session: HubSession, text: string, options: HubQueryOptions): Request {
  if (options.at !== undefined)
    throw new UserError(
      "The hub holds only each repository's latest state.",
      "Use --as-of DATE, or --at in a clone.",
    );
  return {
    question: checkQuestion(text),
    strategy: strategyOf(options),
    quick: false,
    filter: { ...plainFilterOf(options), path: tidyPath(options.path) },
    limits: limitsOf(session, options),
  };
}

async function answer(
  session: HubSession,
  reader: HubReader,
  request: Request,
): Promise<Omit<Bundle, "query">> {
  if (!reader.repositories.length)
    session.warnOnce("There is no repository to ask yet. `context-graph hub add` adds one.");
  const { entries, ...how } = await find(session, reader, request);
  const citing = new Citing(reader.repositories);
  const cited = entries.map((entry) => citing.entry(entry));
  return { ...pack(cited, wordsOf(request.question), request.limits, await tokenCounterOf()), ...how };
}

/** What the hub's repositories know about a question, within a budget. */
export async function query(
  session: HubSession,
  text: string,
  options: HubQueryOptions = {},
): Promise<Bundle> {
  const request = requestOf(session, text, options);
  return {
    query: text,
    ...(await session.read(options.repositories, (reader) => answer(session, reader, request))),
  };
}

/** Past decisions like the one described, in any repository, with what became of each. */
export async function precedents(
  session: HubSession,
  text: string,
  given: PrecedentOptions & Within = {},
): Promise<{ precedents: Precedent[] }> {
  const { limit, options } = searchFor(given);
  const request = requestOf(session, text, options);
  return session.read(given.repositories, async (reader) => {
    const keyOf = ({ repository = "", ref }: BundleSource): string => qualified(repository, ref);
    const found = await precedentsIn(
      await answer(session, reader, request),
      reader.graph,
      limit,
      async (sources) => {
        const notes = (await reader.notes(sources.map(keyOf))) as Map<string, Aftermath>;
        return (source) => notes.get(keyOf(source));
      },
    );
    const citing = new Citing(reader.repositories);
    return {
      precedents: found.precedents.map((each) => ({
        ...each,
        item: citing.item(each.item),
        successors: each.successors.map((item) => citing.item(item)),
        overruledBy: each.overruledBy && citing.source(each.overruledBy),
      })),
    };
  });
}
