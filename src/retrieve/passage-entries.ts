import { groupBy } from "../graph/group-by.js";
import { copyOf } from "../graph/ids.js";
import { bareId } from "../graph/qualified.js";
import { kindOf } from "../replica/nodes.js";
import type { FoundPassage } from "../replica/search.js";
import type { Entry } from "./bundle.js";
import { overlap } from "./excerpt.js";
import { rulingOf, rulingsOn, type SourceRulings, type Standing, standingOf } from "./passage-standing.js";
import type { Hit } from "./rank.js";
import { HISTORY, recency } from "./relevance.js";
import type { Ruling } from "./rulings.js";
import type { Search } from "./search.js";

/** So many of the items that match best, whatever their status, are looked for in the passages. */
const MATCHING_ITEMS = 12;

/** In a hub, what one repository's team has ruled says nothing of another's texts. */
interface Pooled {
  repository?: string;
  rulings: Ruling[];
}

/** The retired items in the question's words. A note that was forgotten may be a sentence of any text. */
async function retiredMatches(search: Search, terms: readonly string[]): Promise<Pooled[]> {
  const rulings: Pooled[] = [];
  for (const [node] of await search.reader.ranked(terms, "item", MATCHING_ITEMS, () => true)) {
    const found = (await search.load(node)) ?? (await search.reader.load(node));
    if (found?.kind !== "item") continue;
    const { id, text, status, until, sources } = found.item;
    // An item that was merged away has no end, and its twin says the same.
    if (status === "forgotten" || (status === "superseded" && until))
      rulings.push({
        repository: sources[0]?.repository,
        rulings: [rulingOf({ id: bareId(id), node, text, status, until }, search.filter.asOf)],
      });
  }
  return rulings;
}

/** Whether anything is left that the question could have matched. */
function stillAnswers({ fate, rest, cuts }: Standing, words: readonly string[]): boolean {
  if (fate === "forgotten" || fate === "corrected") return false;
  if (!cuts.length) return true;
  return rest !== "" && overlap(words, rest) * 2 >= overlap(words, cuts.map(({ text }) => text).join(" "));
}

/** A question in words that were corrected or superseded is answered by the item that had them. */
function standIns({ fate, by, cuts }: Standing, words: readonly string[]): number[] {
  const matched = cuts.filter(({ text }) => overlap(words, text) > 0).map(({ ruling }) => ruling);
  return [...(fate === "corrected" ? by : []), ...matched].flatMap(({ node, fate }) =>
    node === undefined || fate === "forgotten" ? [] : node,
  );
}

/** The passages among `hits`, less what the team has retired. It adds to `hits` the items that stand in for that. */
export async function passageEntries(
  search: Search,
  hits: Map<number, Hit>,
  terms: readonly string[],
  now: number,
): Promise<Entry[]> {
  const found: [FoundPassage, Hit][] = [];
  const sources = new Map<string, SourceRulings & Pooled>();
  for (const [node, hit] of hits) {
    const row = kindOf(node) === "passage" ? await search.load(node) : undefined;
    if (row?.kind !== "passage") continue;
    found.push([row.passage, hit]);
    const { sourceId: id, source } = row.passage;
    if (sources.has(id)) continue;
    const rulings = await rulingsOn(search.reader, { id, kind: source.kind }, search.filter.asOf);
    sources.set(id, { ...rulings, repository: source.repository });
  }
  if (!found.length) return [];
  // A merge commit repeats its pull request, and one document another, though only one of them gave the item.
  const pooled = groupBy(
    [...sources.values(), ...(await retiredMatches(search, terms))],
    ({ repository = "" }) => repository,
  );
  const pools = new Map([...pooled].map(([name, all]) => [name, all.flatMap(({ rulings }) => rulings)]));
  const words = terms.map((term) => term.replace(/["*]/g, ""));
  return found.flatMap(([{ sourceId, ...passage }, hit]): Entry[] => {
    // A comment is part of today's code, whatever became of an item in its words.
    const others = passage.source.kind === "comment" ? [] : pools.get(passage.source.repository ?? "");
    const standing = standingOf(passage, sources.get(sourceId) as SourceRulings, others);
    for (const node of standIns(standing, words))
      if (hit.score > (hits.get(node)?.score ?? 0)) hits.set(node, hit);
    if (!stillAnswers(standing, words)) return [];
    const history = standing.fate === "superseded" || undefined;
    const source = { ...passage.source, copy: copyOf({ ...passage.source, id: bareId(sourceId) }) };
    const score = hit.score * recency(source.at, now) * (history ? HISTORY : 1);
    const { text } = standing;
    return [
      {
        kind: "passage",
        passage: { ...passage, text, source, history },
        tier: "background",
        score,
        sources: [source],
      },
    ];
  });
}
