// Turns passages into what fit.py reads: examples.json, and the encoder's vectors in one file for each text.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import {
  LEARNED_RELATIONS,
  SORT_NAMES,
  TAG_COUNT,
  VERDICT_COUNT,
} from "../../../src/extract/neural/labels.js";
import { mask, pairsOf } from "../../../src/extract/neural/spans.js";
import { foldProse } from "../../../src/text/letter-case.js";

function tagsOf({ words, spans }) {
  return words.map((_, at) => {
    const span = spans.find(({ start, end }) => start <= at && at < end);
    return span ? 1 + 2 * SORT_NAMES.indexOf(span.sort) + Number(at > span.start) : 0;
  });
}

function verdictOf(edges, names) {
  const [first, second] = names.map(foldProse);
  for (const { from, relation, to } of edges) {
    const direction = [`${first}\0${second}`, `${second}\0${first}`].indexOf(
      `${foldProse(from)}\0${foldProse(to)}`,
    );
    if (direction >= 0) return 1 + 2 * LEARNED_RELATIONS.indexOf(relation) + direction;
  }
  return 0;
}

/** @param sets The passages for the tagger as `names`, those for the judge of pairs as `pairs`, and `heldOut`. */
export async function writeExamples(folder, encoder, sets) {
  mkdirSync(`${folder}/vectors`, { recursive: true });
  const cached = async (words) => {
    const file = `vectors/${createHash("sha1").update(words.join(" ")).digest("hex")}`;
    if (!existsSync(`${folder}/${file}`)) writeFileSync(`${folder}/${file}`, await encoder.encode(words));
    return file;
  };
  const examples = { tagCount: TAG_COUNT, verdictCount: VERDICT_COUNT, names: [], pairs: [], heldOut: [] };
  for (const passage of sets.names) {
    const { words } = passage;
    const file = await cached(words.map(({ text }) => text));
    examples.names.push({ file, hints: words.map(({ hints }) => hints), tags: tagsOf(passage) });
  }
  for (const set of ["pairs", "heldOut"]) {
    for (const passage of sets[set]) {
      const { words, slots, sorts, entities } = mask(passage.words, passage.spans);
      const pairs = pairsOf(entities.length);
      if (pairs.length === 0) continue;
      const names = (pair) => pair.map((slot) => entities[slot].name);
      const verdicts = pairs.map((pair) => verdictOf(passage.edges, names(pair)));
      examples[set].push({ file: await cached(words), slots, sorts, pairs, verdicts });
    }
  }
  writeFileSync(`${folder}/examples.json`, JSON.stringify(examples));
}
