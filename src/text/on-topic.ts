/** Every search has a best result. This tells whether it is better than an unrelated question would find. */
import { COMMON_WORDS } from "./common-words.js";

/** A term of the question, as `queryTerms` makes it, and how many texts hold it. */
export interface Counted {
  term: string;
  holders: number;
}

export interface Candidate {
  /** The positions of the question's terms that it holds. */
  held: readonly number[];
  /** Absent if it has no vector. */
  cosine?: number;
}

/** What a question has in common with the graph. */
export interface Overlap {
  /** How many texts were searched. */
  texts: number;
  terms: readonly Counted[];
  candidates: readonly Candidate[];
  /** Whether a text that no vector search saw could be the answer. */
  blind: boolean;
  /** Whether the question spells the name of an entity or a document, or a file's path. */
  named: boolean;
}

/** A text with this share of the question's wording quotes it. */
export const QUOTED = 0.6;
/** Below this cosine two texts have nothing to do with each other. */
export const UNRELATED = 0.2;
/** The least cosine if the graph has none of the telling words. "Vacation days" and a rule about Fridays come close. */
const PARAPHRASE = 0.35;
/** What an everyday word such as "days" counts for, however rare it is in the graph. */
const COMMON = 0.25;
/** The least that a word counts for if no text holds it, and the least that such words raise the bar by. */
const LEAST_FOREIGN = { weight: 0.6, surprise: 0.3 };
/** What a text's share of the wording adds to its cosine, and what words that no text holds take away. */
const SHARED_WORDS = 0.3;
const FOREIGN_WORDS = 0.2;
/** A graph of fewer texts lacks most words of its own subject. */
const YOUNG = 30;
/** Most plurals of everyday words, such as "options" and "rules", are terms of art. */
const EVERYDAY_PLURAL = /(?<=day|hour|minute|week|month|year|time|thing|need|work|use)s$/;

/** That a large graph never uses a word says much; that a small one does not says little. */
export function surprise(texts: number): number {
  return texts / (texts + 200);
}

function isCommon({ term }: Counted): boolean {
  const word = term.slice(1, -1);
  return /^[a-z]$/.test(word) || COMMON_WORDS.has(word.replace(EVERYDAY_PLURAL, ""));
}

/** Each term's share of the question's wording. */
export function sharesOf(terms: readonly Counted[], texts: number): number[] {
  const weights = terms.map((each) => {
    const known = each.holders ? 1 : Math.max(LEAST_FOREIGN.weight, surprise(texts));
    return Math.log(2 + texts / (each.holders || 1)) * known * (isCommon(each) ? COMMON : 1);
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

export function isOnTopic({ texts, terms, candidates, blind, named }: Overlap): boolean {
  const shares = sharesOf(terms, texts);
  const foreign = shares.reduce((sum, share, at) => sum + (terms[at]?.holders ? 0 : share), 0);
  const telling = terms.every(isCommon) ? terms : terms.filter((each) => !isCommon(each));
  // One word in common is chance if the question has others that the graph never uses.
  const oneWillDo =
    named || telling.every(({ holders }) => holders) || (texts < YOUNG && telling.length <= 2);
  // The greatest of n normal draws lies about sqrt(2 ln n) deviations above their mean.
  const chance = 0.1 + 0.065 * Math.sqrt(2 * Math.log(Math.max(2, texts)));
  const bar = chance + FOREIGN_WORDS * foreign * Math.max(LEAST_FOREIGN.surprise, surprise(texts));
  if (telling.every(({ holders }) => !holders))
    return candidates.some(({ cosine = 0 }) => cosine >= Math.max(bar, PARAPHRASE));
  return candidates.some(({ held, cosine }) => {
    const wording = held.reduce((sum, at) => sum + (shares[at] ?? 0), 0);
    const shared = held.filter((at) => telling.includes(terms[at] as Counted)).length;
    if (wording >= QUOTED && (shared === telling.length || (shared > 1 && (cosine ?? 1) >= UNRELATED)))
      return true;
    if (blind && shared > (oneWillDo ? 0 : 1) && wording > foreign * (0.2 + surprise(texts))) return true;
    return cosine !== undefined && cosine + SHARED_WORDS * wording >= bar;
  });
}
