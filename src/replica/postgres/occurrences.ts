// A posting lists where one token occurs in one repository, by node and then by place. An occurrence is two 32-bit
// words: its place, the length of its text and the state of its node; and the key of that node.
import { indexedText, labelled, labelOf } from "../../text/search-terms.js";
import type { Found } from "../search.js";
import { PLACES } from "../sqlite/search/tokens.js";

export type Occurrences = Uint32Array;

export const NONE: Occurrences = new Uint32Array();

export function packed(place: number, length: number, state: number): number {
  return (place << 17) | (Math.min(length, PLACES - 1) << 2) | state;
}

export const placeIn = (word: number): number => word >>> 17;
export const lengthIn = (word: number): number => (word >>> 2) & (PLACES - 1);
export const stateIn = (word: number): number => word & 3;

export function occurrencesIn(bytes: Uint8Array): Occurrences {
  const aligned = bytes.byteOffset % 4 ? new Uint8Array(bytes) : bytes;
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

export function merged(a: Occurrences, b: Occurrences): Occurrences {
  if (!a.length || !b.length) return a.length ? a : b;
  const both = new Uint32Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  new BigUint64Array(both.buffer).sort();
  return both;
}

/** How many nodes they are in. */
export function holdersIn(list: Occurrences): number {
  let count = list.length ? 1 : 0;
  for (let at = 3; at < list.length; at += 2) if (list[at] !== list[at - 2]) count++;
  return count;
}

/** The offset of the first occurrence in a node with this key or a higher one. */
export function seek(list: Occurrences, key: number): number {
  let [low, high] = [0, list.length / 2];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((list[middle * 2 + 1] as number) < key) low = middle + 1;
    else high = middle;
  }
  return low * 2;
}

export function holds(list: Occurrences, key: number): boolean {
  return list[seek(list, key) + 1] === key;
}

/** Those of `list` that have one of `other` this many places on, or back. */
export function besides(list: Occurrences, other: Occurrences, distance: number): Occurrences {
  const kept: number[] = [];
  let next = 0;
  for (let at = 0; at < list.length && next < other.length; at += 2) {
    const key = list[at + 1] as number;
    const place = placeIn(list[at] as number) + distance;
    while (
      (other[next + 1] as number) < key ||
      (other[next + 1] === key && placeIn(other[next] as number) < place)
    )
      next += 2;
    if (other[next + 1] === key && placeIn(other[next] as number) === place)
      kept.push(list[at] as number, key);
  }
  return kept.length ? Uint32Array.from(kept) : NONE;
}

/** What a keyword search sees of a node. An entity is found by its names alone. */
export function wordsOf(found: Found): { title: string; text: string } | undefined {
  if (found.kind === "entity") return undefined;
  if (found.kind === "item") return { title: "", text: indexedText(found.item.text) };
  const { title, heading, text } = found.passage;
  return { title: indexedText(labelOf(title, heading)), text: indexedText(text) };
}

/** What its vector is made from. */
export function meaningOf(found: Found): string {
  if (found.kind === "passage")
    return labelled(found.passage.title, found.passage.heading, found.passage.text);
  return found.kind === "item" ? found.item.text : found.entity.name;
}
