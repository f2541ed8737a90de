// Reads the model-labelled passages in fixtures/relations, whose README explains the notation.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { LEARNED_RELATIONS, SORT_NAMES } from "../../../src/extract/neural/labels.js";
import { entityOf } from "../../../src/extract/neural/spans.js";
import { wordsOf } from "../../../src/extract/neural/words.js";
import { splitSentences } from "../../../src/text/sentences.js";

const FOLDER = "fixtures/relations";
/** In the order of SORT_NAMES and of LEARNED_RELATIONS. */
const [SORT_LETTERS, RELATION_LETTERS] = ["stcepol", "dscrxoplibf"];
export const NAME = /\[([stcepol]) ([^\]]+)\]/g;

const letters = (text) => text.replace(/[\s`*]/g, "").length;

/** A line's words, the spans of its names, and its edges by name. */
export function parse(line) {
  const [marked, labels = ""] = line.split(" :: ");
  const plain = (text) => text.replace(NAME, "$2");
  const words = splitSentences(plain(marked)).flatMap(wordsOf);
  let offset = 0;
  const ends = words.map(({ text }) => (offset += letters(text)));
  const names = new Map();
  const spans = [...marked.matchAll(NAME)].map(({ 1: sort, 2: name, index }) => {
    const before = letters(plain(marked.slice(0, index)));
    const span = {
      start: ends.findIndex((end) => end > before),
      end: ends.findIndex((end) => end >= before + letters(name)) + 1,
      sort: SORT_NAMES[SORT_LETTERS.indexOf(sort)],
    };
    if (!names.has(name)) names.set(name, entityOf(words, span).name);
    return span;
  });
  const edges = (labels.match(/\S+/g) ?? []).map((label) => {
    const [, first, letter, second] = /^(\d+)(\D)(\d+)$/.exec(label) ?? [];
    const [from, to] = [first, second].map((number) => [...names.values()][number - 1]);
    const relation = LEARNED_RELATIONS[RELATION_LETTERS.indexOf(letter)];
    if (!from || !to || !relation || from === to) throw new Error(`${label} is no edge of: ${line}`);
    return { from, relation, to };
  });
  return { text: plain(marked), words, spans, edges };
}

/** One line in six is held out, by its hash, so adding lines moves none across. */
export function readPassages() {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".txt"));
  const lines = files
    .sort()
    .flatMap((file) => readFileSync(`${FOLDER}/${file}`, "utf8").trim().split(/\r?\n/));
  const isHeldOut = (line) => createHash("sha1").update(line).digest()[0] % 6 === 0;
  return { training: lines.filter((line) => !isHeldOut(line)), heldOut: lines.filter(isHeldOut) };
}
