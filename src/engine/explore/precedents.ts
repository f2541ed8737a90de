import type { Citation, Item } from "../../graph/standing.js";
import type { GraphReader } from "../../replica/graph.js";
import type { Bundle, BundleSource, Chunk } from "../../retrieve/bundle.js";
import { MAX_BUDGET } from "../../settings/retrieval.js";
import { type QueryOptions, query } from "../read/query.js";
import type { Workspace } from "../workspace/workspace.js";
import { checkCount } from "./network.js";
import { type Aftermath, aftermaths } from "./overruled.js";

const MAX_PRECEDENTS = 100;
/** Entities and successors take places in a bundle too. */
const SPARE_NODES = 30;
const PASSAGES = 10;

export interface PrecedentOptions {
  limit?: number;
  /** Only what concerns this file or folder. */
  path?: string;
  category?: string;
}

export interface Precedent {
  item: Item;
  /** What became of it. `removed` means that the code it was about is gone. */
  outcome: "holds" | "superseded" | "removed";
  /** What replaced it, and what replaced that, up to the present. */
  successors: Item[];
  /** Why it may no longer hold. */
  warning?: string;
  /** The commit that reverted it, or replaced its dependency. */
  overruledBy?: Citation & { title: string };
}

type AftermathOf = (source: BundleSource) => Aftermath | undefined;

interface Match {
  id: string;
  score: number;
  warning?: string;
  /** Set if the graph has no such item. */
  item?: Item;
}

async function successorsOf(graph: GraphReader, first: Item): Promise<Item[]> {
  const chain = [first];
  for (const { supersededBy } of chain) {
    const next = supersededBy && (await graph.item(await graph.survivor(supersededBy)));
    if (next && next.status !== "forgotten" && !chain.some(({ id }) => id === next.id)) chain.push(next);
  }
  return chain.slice(1);
}

function outcomeOf({ status }: Item): Precedent["outcome"] {
  return status === "active" ? "holds" : status === "superseded" ? status : "removed";
}

/** A query hides the items whose code is gone, and a change reverted with no reason is no item. It finds their commits. */
function hiddenAmong(chunks: readonly Chunk[], aftermathOf: AftermathOf): Match[] {
  const matches = new Map<string, Match>();
  for (const { source, score } of chunks) {
    const { withdrawn = [], untold } = aftermathOf(source) ?? {};
    for (const id of withdrawn) if (!matches.has(id)) matches.set(id, { id, score });
    // A reverted merge takes back many commits, and is told once.
    const revert = `${source.repository} ${untold?.sources[1]?.ref}`;
    if (untold && !matches.has(revert)) matches.set(revert, { id: untold.id, score, item: untold });
  }
  return [...matches.values()];
}

/** How many precedents are wanted, and the query that finds them. */
export function searchFor({ limit: given, path, category }: PrecedentOptions): {
  limit: number;
  options: QueryOptions;
} {
  const limit = checkCount("limit", given, 5, MAX_PRECEDENTS);
  const bounds = { maxNodes: limit * 2 + SPARE_NODES, maxChunks: PASSAGES, budget: MAX_BUDGET };
  return { limit, options: { path, category, ...bounds } };
}

/** Past decisions like the one described, with what became of each. Other items that match come after them. */
export async function precedents(
  ws: Workspace,
  text: string,
  given: PrecedentOptions = {},
): Promise<{ precedents: Precedent[] }> {
  const { limit, options } = searchFor(given);
  const bundle = await query(ws, text, options);
  return precedentsIn(bundle, ws.replica.graph, limit, async (sources) => {
    const known = await aftermaths(ws, new Set(sources.map(({ ref }) => ref)));
    return ({ ref }) => known.get(ref);
  });
}

/** @param lookUp Learns what became of these commits. */
export async function precedentsIn(
  { nodes, history, chunks }: Pick<Bundle, "nodes" | "history" | "chunks">,
  graph: GraphReader,
  limit: number,
  lookUp: (sources: BundleSource[]) => Promise<AftermathOf>,
): Promise<{ precedents: Precedent[] }> {
  // A pinned item is in every bundle.
  const shown = [...nodes.filter((node) => node.kind === "item"), ...history].filter(
    ({ tier, score }) => tier !== "neighbour" && score > 0,
  );
  const cited = [...chunks.map(({ source }) => source), ...shown.flatMap(({ sources }) => sources)];
  const aftermathOf = await lookUp(cited.filter(({ kind }) => kind === "commit"));
  const matches: Match[] = [...shown, ...hiddenAmong(chunks, aftermathOf)].sort((a, b) => b.score - a.score);
  const found: Precedent[] = [];
  for (const match of matches) {
    const item = match.item ?? (await graph.item(match.id));
    if (!item) continue;
    const overruledBy = item.sources
      .map((source) => aftermathOf(source)?.overruledBy)
      .find((commit) => commit && commit.at === item.until);
    found.push({
      item,
      outcome: outcomeOf(item),
      successors: await successorsOf(graph, item),
      warning: match.warning,
      overruledBy,
    });
  }
  // A line of succession is told once, from its start, in the place of its best match.
  const told = found.map((each) => {
    const leading = found.filter(({ successors }) => successors.some(({ id }) => id === each.item.id));
    return leading.reduce((a, b) => (b.successors.length > a.successors.length ? b : a), each);
  });
  const isDecision = ({ item, successors }: Precedent): number =>
    Number([item, ...successors].some(({ category }) => category === "decision"));
  return { precedents: [...new Set(told)].slice(0, limit).sort((a, b) => isDecision(b) - isDecision(a)) };
}
