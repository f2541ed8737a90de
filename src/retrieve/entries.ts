import type { Item } from "../graph/standing.js";
import type { Found, FoundEdge } from "../replica/search.js";
import { queryTerms } from "../text/search-terms.js";
import type { Entry } from "./bundle.js";
import { passageEntries } from "./passage-entries.js";
import type { Hit, Ranking } from "./rank.js";
import { HISTORY, recency, standing } from "./relevance.js";
import type { Search } from "./search.js";
import { heldOn } from "./validity.js";

/** A chain of successors that is longer than this has a cycle. */
const MAX_SUCCESSORS = 20;
const CITED_SOURCES = 3;
/** An edge that was not asked for ranks a little below its ends. */
const EDGE = 0.7;
/** A commit's message that is at most this many characters longer than its item adds little to it. */
const REMAINDER = 100;
/** What a code comment keeps of its score, and again for each better one, so that many cannot crowd out history. */
const COMMENT = 0.85;

/** The first source, and the latest ones. */
function cited<T>(sources: readonly T[]): T[] {
  return sources.length > CITED_SOURCES
    ? [sources[0] as T, ...sources.slice(1 - CITED_SOURCES)]
    : [...sources];
}

/** A question in the words of a superseded item is best answered by what replaced it. */
async function addSuccessors(search: Search, hits: Map<number, Hit>): Promise<void> {
  for (const [start, { score }] of [...hits]) {
    let node: number | undefined = start;
    for (let step = 0; node !== undefined && step < MAX_SUCCESSORS; step++) {
      const found: Found | undefined = await search.load(node);
      if (found?.kind !== "item") break;
      if (score > (hits.get(node)?.score ?? 0))
        hits.set(node, { score, direct: hits.get(node)?.direct ?? false });
      const next: string | undefined = heldOn(found.item, search.filter.asOf)
        ? undefined
        : found.item.supersededBy;
      node = next === undefined ? undefined : await search.reader.nodeWithId(next);
    }
  }
}

function itemEntry(item: Item, { score, direct }: Hit, asOf: string | undefined, now: number): Entry {
  const history = !heldOn(item, asOf);
  const weight = standing(item) * recency(item.sources.at(-1)?.at, now) * (history ? HISTORY : 1);
  const tier = item.pinned && !history ? "pinned" : direct ? "direct" : "neighbour";
  return { kind: "item", item, history, tier, score: score * weight, sources: cited(item.sources) };
}

function edgeEntries(edges: readonly FoundEdge[], asked: boolean, nodes: readonly Entry[]): Entry[] {
  const entities = new Map(
    nodes.flatMap((each) => (each.kind === "entity" ? [[each.entity.id, each] as const] : [])),
  );
  return edges.flatMap(({ id, from, relation, to, sources }): Entry[] => {
    const [head, tail] = [entities.get(from), entities.get(to)];
    if (!head || !tail) return [];
    const text = `${head.entity.name} ${relation.replaceAll("_", " ")} ${tail.entity.name}`;
    const score = Math.min(head.score, tail.score) * (asked ? 1 : EDGE);
    const tier = asked && head.tier === tail.tier ? head.tier : "neighbour";
    return [
      { kind: "edge", edge: { id, from, relation, to }, text, asked, tier, score, sources: cited(sources) },
    ];
  });
}

/** An item that quotes most of a commit's message stands in for it, so that no tokens go on saying it twice. */
function pairDigests(entries: readonly Entry[]): void {
  const items = entries.filter((entry) => entry.kind === "item");
  for (const entry of entries) {
    if (entry.kind !== "passage" || entry.passage.source.kind !== "commit") continue;
    const { text, source } = entry.passage;
    const digest = items.find(
      ({ item, sources, history }) =>
        sources[0]?.ref === source.ref &&
        history === Boolean(entry.passage.history) &&
        text.length - item.text.length <= REMAINDER,
    );
    if (!digest) continue;
    entry.digest = digest.item.id;
    digest.score = Math.max(digest.score, entry.score);
  }
}

/** A commit that was applied twice has one message, which is given once with both citations. */
function withoutRepeats(entries: readonly Entry[]): Entry[] {
  const first = new Map<string, Entry>();
  return entries
    .toSorted((a, b) => b.score - a.score)
    .filter((entry) => {
      if (entry.kind !== "passage" || entry.passage.source.kind !== "commit") return true;
      const known = first.get(entry.passage.text);
      if (known) known.sources = cited([...known.sources, ...entry.sources]);
      else first.set(entry.passage.text, entry);
      return !known;
    });
}

function thinComments(entries: readonly Entry[]): void {
  const comments = entries.filter(
    ({ kind, sources }) => kind === "passage" && sources[0]?.kind === "comment",
  );
  for (const [place, entry] of comments.sort((a, b) => b.score - a.score).entries())
    entry.score *= COMMENT ** (place + 1);
}

/** Turns a ranking into candidates for the bundle, weighted by confidence, age and whether they still hold. */
export async function entriesOf(
  search: Search,
  { hits, edges, asked }: Ranking,
  question: string,
  now: number,
): Promise<Entry[]> {
  const passages = await passageEntries(search, hits, queryTerms(question), now);
  await addSuccessors(search, hits);
  for (const node of await search.reader.pinned())
    if (!hits.has(node)) hits.set(node, { score: 0, direct: true });
  const entries: Entry[] = [];
  for (const [node, hit] of hits) {
    const found = await search.load(node);
    if (found?.kind === "item") entries.push(itemEntry(found.item, hit, search.filter.asOf, now));
    if (found?.kind === "entity") {
      const { id, name, type, aliases } = found.entity;
      const tier = hit.direct ? "direct" : "neighbour";
      entries.push({
        kind: "entity",
        entity: { id, name, type, aliases },
        tier,
        score: hit.score,
        sources: [],
      });
    }
  }
  entries.push(...passages);
  thinComments(entries);
  pairDigests(entries);
  return [...withoutRepeats(entries), ...edgeEntries(edges, asked, entries)];
}
