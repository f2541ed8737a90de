import type { NeuralModel } from "../../models/neural-model.js";
import { foldProse } from "../../text/letter-case.js";
import { storiesOf } from "../commit/message.js";
import type { Block } from "../document/outline.js";
import { isNotable, MAX_EDGES } from "../document-rules.js";
import { findEntities, joinNetworks, type Network } from "../entities.js";
import type { FoundEntity } from "../extraction.js";
import { knownName } from "../known-names.js";
import { inferNetwork } from "./network.js";

/** Real documents and commits state far fewer relations than the training passages, so they need a higher chance. */
const PROSE_BAR = 0.8;
/** About ten seconds' work. */
const MAX_PARAGRAPHS = 400;

/** A subject is read with the paragraph after it, which often goes on from it. Trailers and code are left out. */
export function commitParagraphs(message: string): string[] {
  return storiesOf(message).flatMap(({ subject, paragraphs }) => {
    const [first = "", ...rest] = paragraphs.map(({ text }) => text);
    return [first ? `${subject.replace(/\.$/, "")}. ${first}` : subject, ...rest];
  });
}

/** The prose that gives the team's own view. */
export function documentParagraphs(blocks: readonly Block[]): string[] {
  return blocks
    .filter(({ kind, quoted }) => (kind === "paragraph" || kind === "item") && !quoted)
    .map(({ text }) => text);
}

/** The names that the rules find anywhere in a source, less code, acronyms and ordinary words with a capital. */
function certainNames(model: NeuralModel, paragraphs: readonly string[]): Set<string> {
  const isCertain = ({ name, type }: FoundEntity): boolean =>
    knownName(name) !== undefined || type === "Person" || !(model.isCommon(name) || /\.\p{Lu}|_/u.test(name));
  const entities = paragraphs.flatMap((text) =>
    findEntities(text).entities.filter((entity) => isNotable(entity, text) && isCertain(entity)),
  );
  return new Set(entities.map(({ name }) => foldProse(name)));
}

/**
 * What is worth committing of one source: its edges, with only the entities at their ends.
 * @param deliberate It is a note or a short pasted text, which someone wrote to be remembered.
 */
export async function sourceNetwork(
  model: NeuralModel,
  paragraphs: readonly string[],
  deliberate: boolean,
): Promise<Network> {
  const read = paragraphs.slice(0, MAX_PARAGRAPHS);
  const networks: Network[] = [];
  for (const text of read) networks.push(await inferNetwork(model, text, deliberate ? undefined : PROSE_BAR));
  const found = joinNetworks(networks);
  // In long prose the tagger also takes the first word of a step or a heading for a name.
  const names = deliberate ? undefined : certainNames(model, read);
  const edges = found.edges
    .filter(({ from, to }) => [from, to].every((name) => names?.has(foldProse(name)) ?? true))
    .slice(0, MAX_EDGES);
  const ends = new Set(edges.flatMap(({ from, to }) => [from, to]).map(foldProse));
  return { entities: found.entities.filter(({ name }) => ends.has(foldProse(name))), edges };
}
