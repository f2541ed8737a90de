// Made-up repositories for the hub's benchmark. Everything is a function of a seed, so each process makes the same.
import { readdirSync, readFileSync } from "node:fs";
import { contentHash, edgeId, entityId, itemId } from "../../../src/graph/ids.js";
import { CATEGORIES } from "../../../src/graph/records.js";

export const MODEL = "Xenova/all-MiniLM-L6-v2";
export const DIMENSIONS = 384;
export const SEEDS = 1500;
const VOCABULARY = 50_000;
const WORDS = 20;
const NAMES = 2000;
const NOISE = 4096;

export function generator(seed: string) {
  let state = Number.parseInt(contentHash(seed).slice(0, 8), 16);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const pick = (random, choices) => choices[Math.floor(random() * choices.length)];
/** The nth choice is picked 1/n as often as the first. */
const zipf = (random, choices) => choices[Math.floor((choices.length + 1) ** random()) - 1];
const madeUp = (random) =>
  times(pick(random, [2, 3, 4]), () => pick(random, "bcdhlmnprstw") + pick(random, "aeiou")).join("");

/** The sentences of our own manual and comments, in no order. */
export function realSentences(root: string): string[] {
  const read = (folder, end) =>
    readdirSync(`${root}/${folder}`, { recursive: true })
      .filter((file) => file.endsWith(end))
      .map((file) => readFileSync(`${root}/${folder}/${file}`, "utf8"));
  const comments = read("src", ".ts").flatMap((code) => code.match(/(?<=\/\*\* ).*(?= \*\/)/g) ?? []);
  const all = [...read("docs", ".md"), ...comments].flatMap(
    (text) => text.replace(/\s+/g, " ").match(/[A-Z][^.|#]{50,200}\./g) ?? [],
  );
  return [...new Set(all)]
    .map((text) => [contentHash(text), text])
    .sort()
    .map(([, text]) => text);
}

/** Real words in the order of their frequency, stop words first among them, and then made-up ones. */
export function vocabularyOf(sentences: string[]): string[] {
  const counts = new Map();
  for (const word of sentences
    .join(" ")
    .toLowerCase()
    .match(/[a-z]{2,}/g))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const words = new Set([...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word));
  for (const random = generator("words"); words.size < VOCABULARY; ) words.add(madeUp(random));
  return [...words];
}

const naming = generator("names");
const ENTITY_NAMES = times(NAMES, (at) => `${"KVZ"[at % 3]}${madeUp(naming)}${at % 4 ? "" : " Service"}`);

/**
 * The records of one repository: items of 20 words, a commit for every five, and an entity and an edge for every
 * hundred. Repositories share their entities' names, and one item in ten holds one.
 * @param edition Ten of the items differ between any two.
 */
export function recordsOf(name: string, count: number, words: string[], edition = 0) {
  const random = generator(name);
  const names = [...new Set(times(count / 100, () => zipf(random, ENTITY_NAMES)))];
  const entities = names.map((name) => ({ kind: "entity", id: entityId(name), name, type: "Artifact" }));
  const edges = entities.map(({ id: from }) => {
    const to = pick(random, entities).id;
    return { kind: "edge", id: edgeId(from, "depends_on", to), from, relation: "depends_on", to };
  });
  const items = times(count, (at) => {
    const said = times(WORDS, () => zipf(random, words));
    if (random() < 0.1) said[WORDS / 2] = pick(random, names);
    const text = `${said.join(" ")}${at < 10 ? ` ${edition}` : ""}.`;
    const paths = [`services/s${at % 25}/module${at % 400}/main.ts`];
    return { kind: "item", id: itemId(text), text, category: pick(random, CATEGORIES), paths };
  });
  const sources = times(count / 5, (at) => {
    const seen = [...items.slice(at * 5, at * 5 + 5), entities[at], edges[at]].filter(Boolean);
    const id = contentHash(`${name} ${at}`);
    const date = new Date(Date.UTC(2020, 0, 1 + random() * 1800)).toISOString().replace(".000", "");
    const saw = Object.fromEntries(seen.map(({ id }) => [id, 1]));
    return { kind: "source", id, type: "commit", ref: id.repeat(3).slice(0, 40), by: "Bench", at: date, saw };
  });
  return [...items, ...entities, ...edges, ...sources];
}

/** Six words in a row from one of these items, so that no side can be quick by finding it off topic. */
export function questionAbout(random, items): string {
  const from = Math.floor(random() * (WORDS - 6));
  return pick(random, items)
    .text.split(" ")
    .slice(from, from + 6)
    .join(" ");
}

/**
 * Embedding a million texts would take an hour. So a text's vector is a blend of three real ones, with weights from
 * 0.5 to 1, plus noise of length 0.5. No vector is planted near a question, so its neighbours lie close together.
 */
export function blendsOf(seeds: Float32Array) {
  const noisy = generator("noise");
  const noise = Float32Array.from(
    { length: NOISE + DIMENSIONS },
    () => (noisy() - 0.5) * Math.sqrt(3 / DIMENSIONS),
  );
  const cached = (text: string) => {
    const random = generator(text);
    const start = Math.floor(random() * NOISE);
    const vector = noise.slice(start, start + DIMENSIONS);
    for (let blended = 0; blended < 3; blended++) {
      const [from, weight] = [Math.floor(random() * SEEDS) * DIMENSIONS, 0.5 + random() / 2];
      for (let at = 0; at < DIMENSIONS; at++) vector[at] += weight * seeds[from + at];
    }
    let squares = 0;
    for (let at = 0; at < DIMENSIONS; at++) squares += vector[at] ** 2;
    for (let at = 0, scale = squares ** -0.5; at < DIMENSIONS; at++) vector[at] *= scale;
    return vector;
  };
  return { model: MODEL, identity: () => MODEL, cached };
}
