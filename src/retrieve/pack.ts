import { type Allocation, allocate } from "./allocate.js";
import type { Bundle, BundleSource, Entry } from "./bundle.js";
import { excerpt } from "./excerpt.js";
import { headingOf, preambleOf, renderEntry, renderPrompt, renderSource, SOURCES_HEADING } from "./prompt.js";
import { CHARACTERS_A_TOKEN, type CountTokens } from "./tokens.js";

export interface Limits {
  budget: number;
  allocation: Allocation;
  maxNodes: number;
  maxChunks: number;
}

export type Packed = Omit<Bundle, "query" | "strategy" | "coverage">;

/** Stands for a citation's number, which is not known until everything is chosen. */
const ANY_NUMBER = 99;
/** In characters: about two sentences. */
const SHORTEST_EXCERPT = 300;

/** Chooses among `entries` and writes the prompt, which never has more tokens than the budget. */
export function pack(
  candidates: readonly Entry[],
  words: readonly string[],
  limits: Limits,
  count: CountTokens,
): Packed {
  const entries = candidates.map((entry) => shortened(entry, words, limits));
  const costOf = (entry: Entry, chosen: readonly Entry[]): number => {
    if (!mayJoin(entry, chosen, limits)) return Infinity;
    const cited = new Set(chosen.flatMap(({ sources }) => sources.map(keyOf)));
    const sources = entry.sources.filter((source) => !cited.has(keyOf(source)));
    const heading = headingOf(entry);
    return count(
      (chosen.some((other) => headingOf(other) === heading) ? "" : heading) +
        renderEntry(entry, Array(entry.sources.length).fill(ANY_NUMBER)) +
        sources.map((source) => renderSource(source, ANY_NUMBER)).join(""),
    );
  };
  const room = limits.budget - count(preambleOf(entries) + SOURCES_HEADING);
  const chosen = allocate(entries, room, limits.allocation, costOf);
  // The costs of the parts only estimate the cost of the whole.
  for (;;) {
    const partial = entries.some((entry) => entry.kind === "edge" && entry.asked && !chosen.includes(entry));
    const packed = assemble(chosen, partial);
    const tokens = count(packed.prompt);
    if (tokens > limits.budget && chosen.pop()) continue;
    const omitted = entries.filter((entry) => !chosen.includes(entry) && !isRepeat(entry, chosen)).length;
    return { ...packed, tokens, budget: limits.budget, omitted };
  }
}

/** Cuts a long text to its share of the budget. Under `adaptive`, the more relevant it is, the more it keeps. */
function shortened(entry: Entry, words: readonly string[], { budget, maxChunks, allocation }: Limits): Entry {
  const share = (budget * CHARACTERS_A_TOKEN) / (maxChunks + 2);
  const weight = allocation === "adaptive" ? 1.5 * Math.min(1, entry.score) ** 3 : 1;
  const cut = (text: string): string => excerpt(text, words, Math.max(SHORTEST_EXCERPT, share * weight));
  if (entry.kind === "turn") return { ...entry, turn: { ...entry.turn, text: cut(entry.turn.text) } };
  if (entry.kind !== "passage") return entry;
  return { ...entry, passage: { ...entry.passage, text: cut(entry.passage.text) } };
}

function mayJoin(entry: Entry, chosen: readonly Entry[], { maxNodes, maxChunks }: Limits): boolean {
  if (entry.kind === "turn" || entry.kind === "private") return true;
  if (isRepeat(entry, chosen)) return false;
  if (entry.kind === "passage") return chosen.filter(({ kind }) => kind === "passage").length < maxChunks;
  const nodes = chosen.filter((other) => nodeId(other) !== undefined);
  if (entry.kind === "edge") {
    return [entry.edge.from, entry.edge.to].every((end) => nodes.some((node) => nodeId(node) === end));
  }
  // Pinned items always apply, so however many there are, they leave half the places to the question.
  const pinned = nodes.filter(({ tier }) => tier === "pinned").length;
  return nodes.length < maxNodes && (entry.tier !== "pinned" || entry.score > 0 || pinned < maxNodes / 2);
}

function isRepeat(entry: Entry, chosen: readonly Entry[]): boolean {
  return entry.kind === "passage" && !!entry.digest && chosen.some((other) => nodeId(other) === entry.digest);
}

function nodeId(entry: Entry): string | undefined {
  return entry.kind === "item" ? entry.item.id : entry.kind === "entity" ? entry.entity.id : undefined;
}

function keyOf({ kind, ref, copy, repository }: BundleSource): string {
  return `${repository} ${kind} ${copy ?? ref}`;
}

/** @param partial Whether the question asks for a relation, and some of its answers did not fit. */
function assemble(chosen: readonly Entry[], partial: boolean): Omit<Packed, "tokens" | "budget" | "omitted"> {
  const turns = chosen.filter((entry) => entry.kind === "turn").sort((a, b) => a.position - b.position);
  const found = chosen.filter((entry) => entry.kind !== "turn").sort((a, b) => b.score - a.score);
  const numbers = new Map<string, number>();
  const sources: BundleSource[] = [];
  for (const { kind, ref, at, copy, repository, url } of found.flatMap((entry) => entry.sources)) {
    const source = { kind, ref, at, copy, ...(repository && { repository, url }) };
    if (!numbers.has(keyOf(source))) numbers.set(keyOf(source), sources.push(source));
  }
  const citationsOf = (entry: Entry): number[] => [
    ...new Set(entry.sources.map((s) => numbers.get(keyOf(s)) ?? 0)),
  ];
  const lists: Pick<Packed, "nodes" | "edges" | "chunks" | "history" | "private"> = {
    nodes: [],
    edges: [],
    chunks: [],
    history: [],
    private: [],
  };
  for (const entry of found) {
    const ranked = { tier: entry.tier, score: Math.round(entry.score * 1000) / 1000 };
    const cited = { ...ranked, citations: citationsOf(entry) };
    if (entry.kind === "entity") lists.nodes.push({ kind: "entity", ...entry.entity, ...ranked });
    if (entry.kind === "private") lists.private.push({ ...entry.entry, score: ranked.score });
    if (entry.kind === "edge") lists.edges.push({ ...entry.edge, ...cited });
    if (entry.kind === "passage") lists.chunks.push({ ...entry.passage, ...cited });
    if (entry.kind === "item") {
      const node = { kind: "item" as const, ...entry.item, ...cited, warning: entry.warning };
      (entry.history ? lists.history : lists.nodes).push(node);
    }
  }
  // An edge already names its ends.
  const ends = new Set(lists.edges.flatMap(({ from, to }) => [from, to]));
  const shown = found.filter(
    (each) => each.kind !== "entity" || each.entity.aliases.length || !ends.has(each.entity.id),
  );
  const prompt = renderPrompt([...shown, ...turns], sources, citationsOf, partial);
  return { ...lists, conversation: turns.map(({ turn }) => turn), sources, prompt };
}
