/** Finds in a passage the sentences that became items, and takes out those that the team has ruled against. */
import { itemIds } from "../graph/ids.js";
import type { Drawn } from "../replica/search.js";
import { splitSentences } from "../text/sentences.js";
import { STOP_WORDS } from "../text/stop-words.js";

export type Fate = "holds" | "forgotten" | "superseded" | "corrected";

/** An item, and what became of the words that it was drawn from. */
export interface Ruling extends Omit<Drawn, "status" | "until"> {
  fate: Fate;
}

export interface Ruled {
  /** With a mark in place of each statement that no longer stands. */
  text: string;
  /** The sentences that stand, without headings. */
  rest: string;
  cuts: { ruling: Ruling; text: string }[];
}

interface Sentence {
  text: string;
  /** Without inline markup, as an item quotes it. */
  plain: string;
  key: string;
}

/** A paragraph, heading, bullet or table row, with the blank lines after it. */
interface Block {
  raw: string;
  marker: string;
  /** Counted from the passage's first line, which is 0. */
  lines: [first: number, last: number];
  sentences: Sentence[];
}

const BLOCK_START = /(?<=\n[ \t]*\n|^#.*\n)(?!\n)|^(?=[ \t]*(?:[-*+|]|\d+[.)]|#+) )/m;
const MARKER = /^\s*(?:(?:[-*+>]|\d+[.)]|#+) +)*/;
const CALLOUT = /^(?:note|tip|warning|important|caution|nb) ?[:!] */i;
/** An item quotes a sentence with at most the one before and the one after. */
const LONGEST_QUOTE = 3;
/** Fewer characters than this are in many texts by chance. */
const TELLING = 16;

function plainOf(sentence: string): string {
  return sentence
    .replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, "$1")
    .replace(/(`[^`]*`)|\*+|(?<!\w)_+|_+(?!\w)/g, "$1")
    .replace(CALLOUT, "");
}

function keyOf(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
}

function sentencesOf(text: string): Sentence[] {
  return splitSentences(text).map((each) => ({
    text: each,
    plain: plainOf(each),
    key: keyOf(plainOf(each)),
  }));
}

function blocksOf(text: string): Block[] {
  let line = 0;
  return text.split(BLOCK_START).map((raw) => {
    const marker = MARKER.exec(raw)?.[0] ?? "";
    const first = line;
    line += raw.split("\n").length - 1;
    const lines: Block["lines"] = [first, first + raw.trimEnd().split("\n").length - 1];
    return { raw, marker, lines, sentences: sentencesOf(raw.slice(marker.length)) };
  });
}

/** The blocks in which an item may stand, and whether its source names their very line. */
function scopeOf(blocks: Block[], start: string | undefined, { where = "" }: Ruling): [Block[], boolean] {
  if (!start || !/^[Lp]\d+$/.test(where)) return [blocks, false];
  if (!start.startsWith("L") || !where.startsWith("L")) return [where === start ? blocks : [], false];
  const line = Number(where.slice(1)) - Number(start.slice(1));
  return [blocks.filter(({ lines: [first, last] }) => first <= line && line <= last), true];
}

/** An edit or a purge takes an item's first text away, but its id is still the hash of that. */
function runsById(blocks: readonly Block[]): Map<string, Sentence[]> {
  const lengths = Array.from({ length: LONGEST_QUOTE }, (_, at) => at + 1);
  const runs = blocks.flatMap(({ sentences }) =>
    sentences.flatMap((_, at) => lengths.map((length) => sentences.slice(at, at + length))),
  );
  return new Map(
    runs.flatMap((run) => itemIds(run.map(({ plain }) => plain).join(" ")).map((id) => [id, run] as const)),
  );
}

const sentenceKeys = new WeakMap<Ruling, Set<string>>();

function keysOf(ruling: Ruling): Set<string> {
  const keys = sentenceKeys.get(ruling) ?? new Set(sentencesOf(ruling.text ?? "").map(({ key }) => key));
  sentenceKeys.set(ruling, keys);
  return keys;
}

function isReworded({ edited, text }: Ruling): boolean {
  return edited === true || text === undefined;
}

function quotedBy(sentences: readonly Sentence[], ruling: Ruling): Sentence[] {
  const keys = keysOf(ruling);
  return sentences.filter(({ key }) => keys.has(key) && (key.length > TELLING || keys.size === 1));
}

/** For an item that joins parts of sentences, or that a model worded: those that have half their words in it. */
function retoldBy(sentences: readonly Sentence[], text = ""): Sentence[] {
  const told = keyOf(text);
  return sentences.filter(({ key }) => {
    const words = key.split(" ").filter((word) => word && !STOP_WORDS.has(word));
    const shared = words.filter((word) => told.includes(` ${word} `)).length;
    return (
      key.length > TELLING && (shared * 2 >= words.length || (told.length > TELLING && key.includes(told)))
    );
  });
}

/** Where an item that the passage does not quote whole must have come from, going by its line and its words. */
function guess(blocks: Block[], start: string | undefined, ruling: Ruling): Sentence[] {
  const [scope, lined] = scopeOf(blocks, start, ruling);
  const near = scope.flatMap(({ sentences }) => sentences);
  const retold = [...retoldBy(near, ruling.quote), ...retoldBy(near, ruling.text)];
  return !retold.length && lined && isReworded(ruling) ? near : retold;
}

/** The sentences that no longer stand, each with the reason. */
function strike(
  blocks: Block[],
  start: string | undefined,
  own: readonly Ruling[],
  others: readonly Ruling[],
): Map<Sentence, Ruling> {
  const all = blocks.flatMap(({ sentences }) => sentences);
  const rulings = new Set([...others, ...own]);
  const retired = [...rulings].filter(({ fate }) => fate !== "holds");
  const runs = runsById(retired.some(isReworded) ? blocks : []);
  const struck = new Map<Sentence, Ruling>();
  for (const ruling of retired) {
    const quoted = quotedBy(all, ruling);
    const found = [...quoted, ...((isReworded(ruling) && runs.get(ruling.id)) || [])];
    const whole = found.length > 0 && (isReworded(ruling) || quoted.length >= keysOf(ruling).size);
    if (!whole && own.includes(ruling)) found.push(...guess(blocks, start, ruling));
    // A successor often repeats a sentence of what it replaces.
    else if (!whole && ruling.fate === "superseded") continue;
    for (const sentence of found) struck.set(sentence, ruling);
  }
  // A sentence that a standing item quotes stands, whatever else quoted it.
  for (const ruling of struck.size ? rulings : []) {
    if (ruling.fate === "holds" || ruling.fate === "corrected")
      for (const sentence of quotedBy(all, ruling)) struck.delete(sentence);
  }
  return struck;
}

const VERBS = { forgotten: "withdrew", superseded: "superseded", corrected: "corrected" };

export function markOf({ fate, id }: Ruling, what: string): string {
  if (fate === "holds") return "";
  return `[The team ${VERBS[fate]} ${what}${fate === "forgotten" ? "" : `: see item ${id.slice(0, 8)}`}.]`;
}

/**
 * @param own The items that were drawn from the passage's source.
 * @param others Items from elsewhere, which count only where the passage has their very words.
 */
export function applyRulings(
  { text, where }: { text: string; where?: string },
  own: readonly Ruling[],
  others: readonly Ruling[] = [],
): Ruled {
  const isRetired = ({ fate }: Ruling): boolean => fate !== "holds";
  if (!own.some(isRetired) && !others.some(isRetired)) return { text, rest: text, cuts: [] };
  const blocks = blocksOf(text);
  const struck = strike(blocks, where, own, others);
  const rewritten = blocks.map(({ raw, marker, sentences }) => {
    if (!sentences.some((each) => struck.has(each))) return raw;
    const parts = sentences.map((each) => {
      const ruling = struck.get(each);
      return ruling ? markOf(ruling, "a statement here") : each.text;
    });
    return (
      marker + parts.filter((part, at) => part !== parts[at - 1]).join(" ") + raw.slice(raw.trimEnd().length)
    );
  });
  const body = blocks.filter(({ marker }) => !marker.includes("#")).flatMap(({ sentences }) => sentences);
  return {
    text: rewritten.join(""),
    rest: body.flatMap((each) => (struck.has(each) ? [] : each.text)).join(" "),
    cuts: [...struck].map(([sentence, ruling]) => ({ ruling, text: sentence.text })),
  };
}
