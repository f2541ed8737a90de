import { stemmer } from "stemmer";
import type { PageNode } from "../graph/page-graph.js";
import { isOnTopic, sharesOf } from "../text/on-topic.js";
import { indexedText, queryTerms } from "../text/search-terms.js";

const texts = new WeakMap<PageNode, string>();
const stemmed = new WeakMap<PageNode, Set<string>>();

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function spelled(node: PageNode): string {
  return [node.label, ...(node.kind === "item" ? node.paths : node.aliases)].join(" ");
}

function textOf(node: PageNode): string {
  const text = texts.get(node) ?? folded(spelled(node));
  texts.set(node, text);
  return text;
}

/** Filters as someone types: the nodes whose text, paths or aliases hold every word. */
export function matching<N extends PageNode>(nodes: readonly N[], typed: string): N[] {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  return nodes.filter((node) => words.every((word) => textOf(node).includes(word)));
}

function stemsIn(text: string): string[] {
  return (folded(text).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => stemmer(word));
}

function stemsOf(node: PageNode): Set<string> {
  const stems = stemmed.get(node) ?? new Set(stemsIn(indexedText(spelled(node))));
  stemmed.set(node, stems);
  return stems;
}

/** For an offline page, which has no engine: the best nodes by the words, stems and bar of a search by keyword. */
export function closest<N extends PageNode>(nodes: readonly N[], question: string, limit: number): N[] {
  const asked = queryTerms(question);
  const stems = asked.map((term) => stemsIn(term)[0] ?? "");
  const holds = (own: Set<string>, at: number): boolean => {
    const stem = stems[at] as string;
    return asked[at]?.endsWith("*") ? [...own].some((each) => each.startsWith(stem)) : own.has(stem);
  };
  const candidates = nodes
    .map((node) => ({ node, held: [...stems.keys()].filter((at) => holds(stemsOf(node), at)) }))
    .filter(({ held }) => held.length);
  const terms = asked.map((term, at) => ({
    term,
    holders: candidates.filter(({ held }) => held.includes(at)).length,
  }));
  if (!isOnTopic({ texts: nodes.length, terms, candidates, blind: true, named: false })) return [];
  const shares = sharesOf(terms, nodes.length);
  const ranked = candidates
    .map(({ node, held }) => ({ node, score: held.reduce((sum, at) => sum + (shares[at] ?? 0), 0) }))
    .sort((a, b) => b.score - a.score);
  return ranked
    .filter(({ score }) => score * 2 >= (ranked[0]?.score ?? 0))
    .slice(0, limit)
    .map(({ node }) => node);
}
