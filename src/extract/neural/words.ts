import { splitSentences } from "../../text/sentences.js";
import { knownName } from "../known-names.js";
import { findNames, type Mention } from "../names.js";

export interface Word {
  text: string;
  /** Whether a space comes before it. */
  spaced: boolean;
  /** Whether the rules take it for a name, or part of one. */
  named: boolean;
  /** What the encoder cannot see, as it folds case: its spelling, and what the rules take it for. */
  hints: number[];
}

/** An identifier such as `billing-api` or `Node.js` is one word, but "Redis-backed" is three. */
const WORD =
  /https?:\/\/\S+|(?:@(?=[\w-]+\/)|\B\.(?=\p{L}))?[\p{L}\p{N}_]+(?:(?:[./]|::|-(?!(?:based|backed|powered|driven|like|style|specific|only)\b))[\p{L}\p{N}_]+){0,12}(?:\+\+|#(?!\w))?|[^\s`*]/gu;
const SPELLINGS = [/^\p{Lu}/u, /^\p{Lu}{2,}s?$/u, /\p{Ll}\p{Lu}/u, /\d/, /.-./, /_|::/, /.[./]./];
const KNOWN_TYPES = ["Artifact", "Organization", "Place", "Concept"];
/** The most words that are read together. A relation that spans more is missed. */
const WINDOW = 100;

function hintsOf(text: string, start: number, inCode: boolean, name: Mention | undefined): number[] {
  const known = name && knownName(name.entity.name);
  return [
    ...SPELLINGS.map((spelling) => spelling.test(text)),
    ...KNOWN_TYPES.map((type) => known?.type === type),
    start === 0,
    inCode,
    name !== undefined && !name.doubtful,
    name !== undefined && start > name.start + Number(inCode),
  ].map(Number);
}

export function wordsOf(sentence: string): Word[] {
  const names = findNames(sentence);
  const code = [...sentence.matchAll(/`[^`]+`/g)];
  return [...sentence.matchAll(WORD)].map(({ 0: text, index: start }) => {
    const inCode = code.some(({ 0: span, index }) => index < start && start < index + span.length);
    const spaced = /(?:^| )[`*]*$/.test(sentence.slice(Math.max(0, start - 4), start));
    const name = names.find((each) => each.start <= start && start < each.end);
    return { text, spaced, named: name !== undefined, hints: hintsOf(text, start, inCode, name) };
  });
}

/** A paragraph as runs of whole sentences. A "sentence" that fills more than a run is a table or a log. */
export function windowsOf(paragraph: string): Word[][] {
  const windows: Word[][] = [];
  for (const sentence of splitSentences(paragraph)) {
    const words = sentence.length > WINDOW * 10 ? [] : wordsOf(sentence);
    if (words.length === 0 || words.length > WINDOW) continue;
    const last = windows.at(-1);
    if (last && last.length + words.length <= WINDOW) last.push(...words);
    else windows.push(words);
  }
  return windows;
}

export function spelled(words: readonly Word[]): string {
  return words.map(({ text, spaced }, at) => (spaced && at > 0 ? ` ${text}` : text)).join("");
}
