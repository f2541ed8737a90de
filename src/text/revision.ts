import { nameWords } from "./search-terms.js";
import { STOP_WORDS } from "./stop-words.js";

/** From this likeness on, a text reads as a revision of another. */
export const REVISION = 0.4;

/** Texts of one team share many words, but few pairs of them. */
function wordsAndPairs(text: string): Set<string> {
  const words = nameWords(text.replace(/^<!--.*-->$/gm, "")).filter((word) => !STOP_WORDS.has(word));
  return new Set([...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)]);
}

/** How much of `earlier` lives on in `later`, from 0 to 1. Adding to a text costs nothing, and cutting it costs half. */
export function likenessOf(earlier: string, later: string): number {
  const [before, after] = [wordsAndPairs(earlier), wordsAndPairs(later)];
  const shared = [...before].filter((each) => after.has(each)).length;
  return shared && shared / Math.min(before.size, (before.size + after.size) / 2);
}
