import { kindOf } from "../replica/nodes.js";
import type { FoundEdge } from "../replica/search.js";
import type { Strategy } from "./bundle.js";
import { Links } from "./links.js";
import { ENTITY, type Meaning, match } from "./match.js";
import { walkRelation } from "./relation-walk.js";
import type { Search } from "./search.js";
import { either, spread, strongest } from "./spread.js";

const MIN_DEPTH = 40;
/** What scores less than this share of the best is left out. */
const FLOOR = 0.35;
/** The `graph` strategy looks this far from its start, and keeps fainter nodes than the others do. */
const GRAPH_HOPS = 3;
const GRAPH_FLOOR = 0.05;
/** A named entity starts a walk with nearly the force of the best text. */
const ENTITY_SEED = 0.85;
/** The answer to a question about a relation outranks even a well-attested best match. */
const ANSWER = 1.15;

export interface RankOptions {
  strategy: Strategy;
  meaning?: Meaning;
  /** The most results of one kind that the caller could use. */
  wanted: number;
  /** The graph's own relation types. */
  relations: readonly string[];
}

export interface Hit {
  score: number;
  /** Whether it matches the question itself, more than it is linked to what does. */
  direct: boolean;
}

export interface Ranking {
  hits: Map<number, Hit>;
  /** Stated edges between things that were met. With `asked`, they are the answer. */
  edges: FoundEdge[];
  asked: boolean;
  /** Whether the order rests on little but cosines. */
  unsure: boolean;
}

/** Texts and entities start apart, because an entity's low score is for its name, and says nothing of its links. */
function seedsOf(scores: Map<number, number>): [number, number][] {
  const entities = [...scores].filter(([node]) => kindOf(node) === "entity");
  const texts = [...scores].filter(([node]) => kindOf(node) !== "entity");
  const lifted = entities.map(([node, score]): [number, number] => [
    node,
    Math.min(1, score / ENTITY) * ENTITY_SEED,
  ]);
  return [...strongest(texts), ...strongest(lifted)];
}

/** Ranks the nodes that bear on a question. Gives nothing if the question is about something else. */
export async function rank(
  search: Search,
  question: string,
  options: RankOptions,
): Promise<Ranking | undefined> {
  const { strategy, meaning, wanted } = options;
  const depth = Math.max(MIN_DEPTH, wanted * 2);
  const { scores, mentions, onTopic, inOtherWords } = await match(search, question, {
    keywords: strategy !== "semantic",
    meaning,
    depth,
  });
  const walks = strategy === "hybrid" || strategy === "graph";
  const walk = walks ? await walkRelation(search, question, mentions, options.relations, depth) : undefined;
  const asked = Boolean(walk?.edges.length);
  if (!asked && !onTopic) return undefined;

  const named = mentions.flatMap(({ nodes }) => nodes).filter((node) => scores.has(node));
  const direct =
    strategy !== "graph"
      ? scores
      : new Map(named.length ? named.map((node) => [node, 1]) : strongest(scores));
  const links = new Links(search);

  const hops = strategy === "graph" ? GRAPH_HOPS : 1;
  const reached = walks
    ? await spread(seedsOf(direct), hops, (node) => links.of(node))
    : new Map<number, number>();

  const hits = new Map<number, Hit>();
  for (const node of new Set([...direct.keys(), ...reached.keys()])) {
    // What depends on X is not answered by what X depends on.
    if (asked && kindOf(node) === "entity") continue;
    const [own, flow] = [direct.get(node) ?? 0, reached.get(node) ?? 0];
    const score = either(own, flow);
    if (score >= (strategy === "graph" ? GRAPH_FLOOR : FLOOR)) hits.set(node, { score, direct: own >= flow });
  }
  for (const [node, score] of walk?.scores ?? [])
    hits.set(node, { score: score * ANSWER, direct: score === 1 });
  // A reranker reads one text at a time, and would undo what the links from a named document have found.
  const unsure =
    !asked &&
    inOtherWords &&
    !mentions.some(({ proper, nodes }) => proper && nodes.some((node) => kindOf(node) === "passage"));
  return { hits, edges: asked ? (walk?.edges ?? []) : [...links.edges.values()], asked, unsure };
}
