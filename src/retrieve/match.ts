import { kindOf } from "../replica/nodes.js";
import type { Mention } from "../replica/search.js";
import { isOnTopic, type Overlap, QUOTED, UNRELATED } from "../text/on-topic.js";
import { queryTerms } from "../text/search-terms.js";
import { fuse, type Signals, substance, weightOfTerm } from "./relevance.js";
import type { Search } from "./search.js";
import { either } from "./spread.js";
import type { VectorSearch } from "./vector-search.js";

/** BM25 is kept for this many times the candidates, so that what only the vectors found has its own. */
const KEYWORD_DEPTH = 8;
const TEXT_KINDS = ["item", "passage"] as const;
/** A name is so short that a lower cosine with a question is chance. */
const ENTITY_COSINE = 0.6;
const NEAR_ENTITIES = 3;
/** An item's weight, as `substance` gives a passage's. */
const ITEM = 0.75;
/** What it is worth that the question names a document. */
const NAMED = 0.7;
/** And that it names the path that an item is about. */
const ANCHORED = 0.6;
const FILE_PATH = /\w\/[\w-]+\.[a-z]/;
/** An entity's name tells a reader less than any statement about it, so its score goes no higher. */
export const ENTITY = 0.6;

export interface Meaning {
  vectors: VectorSearch;
  /** The question's own. */
  vector: Float32Array;
  /** Whether some texts have no vector yet. */
  partial: boolean;
}

export interface Matches {
  /** Each node's relevance by itself, the best being about 1. */
  scores: Map<number, number>;
  /** The entities and documents that the question names. */
  mentions: Mention[];
  /** Whether the best match is better than an unrelated question would find. */
  onTopic: boolean;
  /** Whether no text holds most of the question's words, and the question cites nothing. */
  inOtherWords: boolean;
}

export interface MatchOptions {
  keywords: boolean;
  meaning?: Meaning;
  /** How many candidates of each kind each search gives. */
  depth: number;
}

/** Searches by keyword and by vector, and gives every candidate of either the scores of both. */
async function candidates(
  search: Search,
  terms: readonly string[],
  { keywords, meaning, depth }: MatchOptions,
  named: readonly number[],
): Promise<Map<number, Signals>> {
  const bm25 = new Map<number, number>();
  const cosines = new Map<number, number>();
  const nodes = new Set(named.filter((node) => kindOf(node) !== "entity"));
  for (const kind of TEXT_KINDS) {
    const ranked = keywords
      ? await search.reader.ranked(terms, kind, depth * KEYWORD_DEPTH, search.admits)
      : [];
    const near = (await meaning?.vectors.nearest(meaning.vector, [kind], depth, search.admits)) ?? [];
    for (const [node, score] of ranked) bm25.set(node, score);
    for (const [node, cosine] of near) cosines.set(node, cosine);
    for (const [node] of [...ranked.slice(0, depth), ...near]) nodes.add(node);
  }
  const unscored = [...nodes].filter((node) => !cosines.has(node));
  for (const [node, cosine] of (await meaning?.vectors.cosines(meaning.vector, unscored)) ?? [])
    cosines.set(node, cosine);
  return new Map(
    [...nodes].map((node) => [node, { bm25: bm25.get(node) ?? 0, cosine: cosines.get(node), wording: 0 }]),
  );
}

/** Fills in how much of the question's wording each candidate holds, and gives which terms those are. */
async function weighWording(
  search: Search,
  asked: readonly string[],
  found: Map<number, Signals>,
): Promise<Pick<Overlap, "terms" | "candidates">> {
  const among = [...found.keys()];
  const holders = await Promise.all(asked.map((term) => search.reader.holders(term, among)));
  const total = holders.reduce((sum, { count }) => sum + weightOfTerm(count, search.texts), 0);
  const candidates = new Map(
    [...found].map(([node, { cosine }]) => [node, { cosine, held: [] as number[] }]),
  );
  for (const [at, { count, nodes }] of holders.entries()) {
    for (const node of nodes) {
      (found.get(node) as Signals).wording += weightOfTerm(count, search.texts) / total;
      candidates.get(node)?.held.push(at);
    }
  }
  const terms = asked.map((term, at) => ({ term, holders: holders[at]?.count ?? 0 }));
  return { terms, candidates: [...candidates.values()] };
}

/** Fuses each candidate's signals into one score, the best being 1. */
async function fused(search: Search, found: Map<number, Signals>): Promise<Map<number, number>> {
  const most = (signal: keyof Signals): number =>
    Math.max(0, ...[...found.values()].map((each) => each[signal] ?? 0));
  const best = { bm25: most("bm25"), cosine: most("cosine"), wording: most("wording") };
  const scores: [number, number][] = [];
  for (const [node, signals] of found) {
    const row = signals.bm25 > 0 || (signals.cosine ?? 0) >= UNRELATED ? await search.load(node) : undefined;
    const weight = row?.kind === "passage" ? substance(row.passage.text.length) : ITEM;
    if (row) scores.push([node, fuse(signals, best, search.texts) * weight]);
  }
  const top = Math.max(Number.EPSILON, ...scores.map(([, score]) => score));
  return new Map(scores.map(([node, score]) => [node, score / top]));
}

/** What it is worth to each node that the question has its name. Documents that share a title share that. */
async function namedBy(search: Search, mentions: readonly Mention[]): Promise<[number, number][]> {
  const named: [number, number][] = [];
  for (const mention of mentions) {
    const strength = await search.strengthOf(mention);
    const documents = mention.nodes.filter((node) => kindOf(node) !== "entity").length;
    for (const node of mention.nodes) {
      const entity = kindOf(node) === "entity";
      named.push([node, entity ? (ENTITY * (2 + strength)) / 3 : (NAMED * strength) / Math.sqrt(documents)]);
    }
  }
  return named;
}

/** Scores what matches a question by its words, its meaning, or a name, sha or path in it. */
export async function match(search: Search, question: string, options: MatchOptions): Promise<Matches> {
  const { keywords, depth } = options;
  const { reader, admits } = search;
  const terms = queryTerms(question);
  const literal = keywords ? question : "";
  const mentions = await reader.mentions(literal);
  const commits = await reader.commitsNamed(literal);
  const anchored = await reader.itemsAnchored(literal, depth);
  // A bare sha or path means nothing to a model, whose nearest texts would be noise.
  const bare = commits.length + anchored.length > 0 && !/\s/.test(question.trim());
  const meaning = bare ? undefined : options.meaning;
  const pointers = [
    ...(await namedBy(search, mentions)),
    ...anchored.map((node): [number, number] => [node, ANCHORED]),
    ...commits.map((node): [number, number] => [node, 1]),
  ].filter(([node]) => admits(node));
  const found = await candidates(
    search,
    terms,
    { ...options, meaning },
    pointers.map(([node]) => node),
  );
  const overlap = await weighWording(search, terms, found);

  const scores = await fused(search, found);
  for (const [node, weight] of pointers) scores.set(node, either(scores.get(node) ?? 0, weight));
  const entities = await meaning?.vectors.nearest(meaning.vector, ["entity"], NEAR_ENTITIES, admits);
  for (const [node, cosine] of entities ?? []) {
    if (cosine >= ENTITY_COSINE) scores.set(node, Math.max(scores.get(node) ?? 0, ENTITY * cosine));
  }
  const blind = !meaning || meaning.partial;
  const cited = [...commits, ...anchored].some(admits);
  const named = mentions.some(({ proper }) => proper) || FILE_PATH.test(question);
  const onTopic = cited || isOnTopic({ texts: search.texts, ...overlap, blind, named });
  const inOtherWords = !cited && [...found.values()].every(({ wording }) => wording < QUOTED);
  return { scores, mentions, onTopic, inOtherWords };
}
