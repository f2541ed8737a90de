import type { Item } from "../graph/standing.js";
import { surprise, UNRELATED } from "../text/on-topic.js";

/** The keywords' share of a fused score, when some text holds every word of the question. */
const KEYWORDS = 0.5;
/** About the cosine of two texts taken at random. */
const CHANCE_COSINE = 0.1;
/** A passage of this many characters has half the substance of a long one. */
const SLIGHT = 80;
/** A bare subject that matches well still deserves a place. */
const LEAST_SUBSTANCE = 0.5;
/** What no longer holds ranks below what does, however well it matches. */
export const HISTORY = 0.7;
const YEAR_MS = 365.25 * 24 * 3_600_000;

/** What the searches made of one candidate, or the best that they made of any. */
export interface Signals {
  bm25: number;
  /** Absent if it has no vector. */
  cosine?: number;
  /** The share of the question's words that it holds, the rare ones counting most. */
  wording: number;
}

/**
 * A weighted mean of the scores, each as a share of the best. Unlike a fusion of ranks, it keeps the gap
 * between a clear winner and the rest. The less of the question's wording any one text holds, the more likely
 * it is a paraphrase, and the less the keywords count. What is not embedded yet stands on its keywords.
 */
export function fuse({ bm25, cosine, wording }: Signals, best: Required<Signals>, texts: number): number {
  // BM25 alone gives nothing for a word that half of the texts hold, as is common in a young graph.
  const youth = 0.75 * (1 - surprise(texts));
  const words = best.bm25 > 0 ? ((1 - youth) * bm25) / best.bm25 + (youth * wording) / best.wording : 0;
  if (cosine === undefined) return words;
  const meaning = Math.max(0, cosine - CHANCE_COSINE) / (Math.max(best.cosine, UNRELATED) - CHANCE_COSINE);
  const share = best.bm25 > 0 ? KEYWORDS * best.wording : 0;
  return share * words + (1 - share) * meaning;
}

/** Both searches favour a bare "Fix res.format" over the paragraph that explains it. This undoes that. */
export function substance(characters: number): number {
  return Math.max(LEAST_SUBSTANCE, characters / (characters + SLIGHT));
}

/** Settles near ties in favour of what is well attested and still has its code. */
export function standing({ confidence, status }: Pick<Item, "confidence" | "status">): number {
  return (0.9 + 0.2 * confidence) * (status === "stale" ? 0.7 : 1);
}

/** An old reason is often still the reason, so age costs 5% at most, and half of that after two years. */
export function recency(at: string | undefined, now: number): number {
  const years = Math.max(0, now - Date.parse(at ?? "") || 0) / YEAR_MS;
  return 0.95 + 0.05 * 0.5 ** (years / 2);
}

/** How telling a word or name is, from 0 to 1, given how many of all the texts hold it. */
export function specificity(holders: number, texts: number): number {
  return Math.min(1, Math.log(1 + texts / Math.max(1, holders)) / Math.log(2 + texts / 2));
}

/** How much a word of the question counts, given how many texts hold it. */
export function weightOfTerm(holders: number, texts: number): number {
  return Math.log(2 + texts / (holders || 1)) * (holders ? 1 : Math.max(0.3, surprise(texts)));
}
