// What every back end reads out of a text before it looks anything up.
import { groupBy } from "../graph/group-by.js";
import { nameWords, openingOf, queryTerms, spelledWords } from "../text/search-terms.js";
import type { Mention } from "./search.js";

/** The keys of every name that a text may hold. */
export function openingsIn(text: string): string[] {
  const words = nameWords(text);
  return [...new Set(words.flatMap((word, at) => [word, openingOf(words.slice(at, at + 2))]))];
}

/**
 * Which of these names a text holds. The longest wins: "GitHub Actions" does not mention GitHub.
 * @param nodeOf Gives nothing for a bearer that does not count.
 */
export function namesIn<Bearer>(
  text: string,
  names: readonly [name: string, bearer: Bearer][],
  nodeOf: (bearer: Bearer) => number | undefined,
): Mention[] {
  const spelled = spelledWords(text);
  const words = spelled.map((word) => word.toLowerCase());
  const named = groupBy(names, ([name]) => name);
  const longest = [...named.keys()].reduce((most, name) => Math.max(most, name.split(" ").length), 0);
  const found = new Map<string, Mention>();
  for (let at = 0; at < words.length; at++) {
    for (let length = Math.min(longest, words.length - at); length > 0; length--) {
      const key = words.slice(at, at + length).join(" ");
      const nodes = named.get(key)?.flatMap(([, bearer]) => nodeOf(bearer) ?? []);
      if (!nodes?.length) continue;
      const name = spelled.slice(at, at + length).join(" ");
      const proper = /[^\p{Ll} ]/u.test(at ? name : name.slice(1));
      if (!found.get(key)?.proper) found.set(key, { name, proper, nodes: [...new Set(nodes)] });
      at += length - 1;
      break;
    }
  }
  return [...found.values()];
}

export function shasIn(text: string): string[] {
  return [...new Set(text.match(/\b[0-9a-f]{7,64}\b/g))];
}

/** The words that may be paths from the project's root. */
export function pathsIn(text: string): string[] {
  const paths = text
    .replaceAll("\\", "/")
    .split(/[\s"'`(),;:?!<>]+/)
    .map((word) => word.replace(/^@?(\.\/)?/, "").replace(/\.$/, ""))
    .filter((word) => /[./]/.test(word))
    .map((word) => word.replace(/\/$/, ""));
  return [...new Set(paths)];
}

/** How many items `itemsWithMostOf` takes for each choice. */
export const MOST_ALIKE = 20;
const PARTS = 3;

/** Sets of most of a text's terms. Asking for all of a set at once is quick. */
export function choicesOf(words: string): string[][] {
  const terms = queryTerms(words);
  if (terms.length < PARTS) return terms.length ? [terms] : [];
  return Array.from({ length: PARTS }, (_, left) => terms.filter((_, at) => at % PARTS !== left));
}
