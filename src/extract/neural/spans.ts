import { foldProse } from "../../text/letter-case.js";
import type { FoundEntity } from "../extraction.js";
import { knownName } from "../known-names.js";
import { SORT_NAMES, SORTS, type Sort, TAG_COUNT } from "./labels.js";
import { spelled, type Word } from "./words.js";

/** The words of one name, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
  sort: Sort;
}

/** A text with every name hidden, so that a relation is judged by the wording and not by who is named. */
export interface Masked {
  words: string[];
  /** For each word, the index of the entity that it stands for, or -1. */
  slots: number[];
  /** For each word, 0 or its sort's number from 1. */
  sorts: number[];
  /** In the order of their first mention. */
  entities: FoundEntity[];
}

/** Any proper noun that the encoder knows as one piece would do. */
const STAND_IN = "apollo";
/** Longer than this, a name is a clause. */
const MAX_NAME = 60;

/** The chance from which words that are not spelled as a name are taken for one. */
const SURE = 0.95;

/** One plain word, such as "cache", is never a name: it would join sources that mean different things by it. */
function isName(words: readonly Word[], chance: number): boolean {
  const name = spelled(words);
  if (
    name.length < 2 ||
    name.length > MAX_NAME ||
    !/^[@.]?[\p{L}\p{N}].*(?<![-/(,])$/u.test(name) ||
    !/\p{L}/u.test(name)
  )
    return false;
  if (/^\p{Ll}+$/u.test(name)) return words.some(({ named }) => named);
  return chance >= SURE || words.some(({ named, text }) => named || /\p{Lu}|.[-.]./u.test(text));
}

/** The names that the tagger's chances, `TAG_COUNT` for each word, point to. */
export function spansOf(words: readonly Word[], chances: Float32Array): Span[] {
  const found: { start: number; end: number; votes: number[] }[] = [];
  for (const at of words.keys()) {
    const [outside = 1, ...tags] = chances.subarray(at * TAG_COUNT, (at + 1) * TAG_COUNT);
    if (outside > 0.5) continue;
    const votes = SORT_NAMES.map((_, sort) => (tags[2 * sort] ?? 0) + (tags[2 * sort + 1] ?? 0));
    const continues = tags.reduce((sum, chance, tag) => sum + (tag % 2 ? chance : -chance), 0) > 0;
    const last = found.at(-1);
    if (continues && last?.end === at) {
      last.end++;
      last.votes = last.votes.map((vote, sort) => vote + (votes[sort] ?? 0));
    } else found.push({ start: at, end: at + 1, votes });
  }
  return found
    .filter(({ start, end, votes }) =>
      isName(words.slice(start, end), votes.reduce((sum, vote) => sum + vote) / (end - start)),
    )
    .map(({ start, end, votes }) => ({
      start,
      end,
      sort: SORT_NAMES[votes.indexOf(Math.max(...votes))] as Sort,
    }));
}

export function entityOf(words: readonly Word[], { start, end, sort }: Span): FoundEntity {
  const name = spelled(words.slice(start, end));
  return knownName(name) ?? knownName(name.replace(/(?<= \w+)s$/, "")) ?? { name, type: SORTS[sort] };
}

export function mask(words: readonly Word[], spans: readonly Span[]): Masked {
  const masked: Masked = { words: [], slots: [], sorts: [], entities: [] };
  const keys: string[] = [];
  for (let at = 0; at < words.length; ) {
    const span = spans.find(({ start }) => start === at);
    const entity = span && entityOf(words, span);
    if (entity && !keys.includes(foldProse(entity.name))) {
      keys.push(foldProse(entity.name));
      masked.entities.push(entity);
    }
    masked.words.push(span ? STAND_IN : (words[at] as Word).text);
    masked.slots.push(entity ? keys.indexOf(foldProse(entity.name)) : -1);
    masked.sorts.push(span ? SORT_NAMES.indexOf(span.sort) + 1 : 0);
    at = span?.end ?? at + 1;
  }
  return masked;
}

/** Every two of so many entities, the earlier first. */
export function pairsOf(count: number): [number, number][] {
  return Array.from({ length: count }, (_, second) =>
    Array.from({ length: second }, (_, first): [number, number] => [first, second]),
  ).flat();
}
