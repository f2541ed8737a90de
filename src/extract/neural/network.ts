import type { NeuralModel } from "../../models/neural-model.js";
import { joinNetworks, type Network } from "../entities.js";
import type { FoundEdge, FoundEntity } from "../extraction.js";
import { LEARNED_RELATIONS, VERDICT_COUNT } from "./labels.js";
import { mask, pairsOf, type Span, spansOf } from "./spans.js";
import { type Word, windowsOf } from "./words.js";

/** The chance from which a relation is believed. It was chosen on the held-out passages. */
const BAR = 0.6;
/** More names than this in a few sentences are a list, and pairs cost the square of their number. */
const MAX_NAMES = 12;

export async function namesIn(model: NeuralModel, words: readonly Word[]): Promise<Span[]> {
  const tags = await model.tag(
    words.map(({ text }) => text),
    words.flatMap(({ hints }) => hints),
  );
  return spansOf(words, tags);
}

async function readWindow(model: NeuralModel, words: Word[], bar: number): Promise<Network> {
  const masked = mask(words, await namesIn(model, words));
  const { entities } = masked;
  if (entities.length < 2 || entities.length > MAX_NAMES) return { entities, edges: [] };
  const pairs = pairsOf(entities.length);
  const verdicts = await model.relate(masked, pairs);
  const edges = pairs.flatMap((pair, at): FoundEdge[] => {
    const chances = [...verdicts.subarray(at * VERDICT_COUNT + 1, (at + 1) * VERDICT_COUNT)];
    const best = chances.indexOf(Math.max(...chances));
    if ((chances[best] as number) < bar) return [];
    const [from, to] = (best % 2 ? pair.toReversed() : pair).map(
      (slot) => (entities[slot] as FoundEntity).name,
    );
    return [{ from, relation: LEARNED_RELATIONS[best >> 1], to } as FoundEdge];
  });
  return { entities, edges };
}

/** The names in a paragraph, and the relations between them that it states or implies. */
export async function inferNetwork(model: NeuralModel, paragraph: string, bar = BAR): Promise<Network> {
  const networks: Network[] = [];
  for (const words of windowsOf(paragraph)) networks.push(await readWindow(model, words, bar));
  return joinNetworks(networks);
}
