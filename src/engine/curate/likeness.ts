import { type Claim, claimOf, leadOf } from "../../duplicates/claim.js";
import { compareStatements, type Difference } from "../../duplicates/compare.js";
import { conflictBetween, shareWords } from "../../duplicates/conflict.js";
import { hasNumber } from "../../duplicates/quantities.js";
import { isContent, type Token, tokensOf } from "../../duplicates/statement.js";
import { itemId, oneLine } from "../../graph/ids.js";
import { stampOf } from "../../graph/join.js";
import type { ItemRecord } from "../../graph/records.js";
import { dot } from "../../models/embedder.js";
import type { GraphReader } from "../../replica/graph.js";
import type { SearchReader } from "../../replica/search.js";
import type { Draft } from "../draft/draft.js";
import type { Workspace } from "../workspace/workspace.js";
import { claimOfItem } from "./claims.js";

/** A larger import would wait minutes for the model. `conflicts` finds its duplicates afterwards. */
const MOST_NOTES = 500;
const NEAREST = 8;
const MOST_CONFLICTS = 3;
/** So many of a note's words and paths are looked up, and so many items about each path. */
const MOST_CUES = 10;
const AROUND = 50;
/** How long a note waits for other items to be embedded. */
const CATCH_UP_MS = 500;

/** An item that may say the same as a note, or be at odds with it. */
export interface Likeness {
  id: string;
  /** Their cosine reaches `mergeThreshold`. */
  near: boolean;
}

export interface Conflicting {
  id: string;
  text: string;
  differences: Difference[];
}

function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.filter(isContent).map(({ spelling }) => spelling);
}

/** The items that open as a claim does, and if it gives a quantity, those with a number that share a word or a path. */
async function relatedTo(claim: Claim, graph: GraphReader, search: SearchReader): Promise<Worded[]> {
  const opening = await search.itemsWithMostOf(wordsOf(claim.lead).join(" "));
  const related: Worded[] = opening.filter(({ text }) => shareWords(tokensOf(leadOf(text)), claim.lead));
  if (!claim.quantities.length) return related;
  const others: Worded[] = [];
  for (const path of claim.paths.slice(0, MOST_CUES)) others.push(...(await graph.itemsAround(path, AROUND)));
  const measures = claim.quantities.flatMap(({ measure }) =>
    measure === "timeout" ? [measure, "time out"] : [],
  );
  for (const word of [...measures, ...wordsOf(claim.tokens)].slice(0, MOST_CUES))
    others.push(...(await search.itemsWithMostOf(word)));
  return related.concat(others.filter(({ text }) => hasNumber(text)));
}

/** For each text, the items and the earlier texts that are like it in words or in meaning. It takes no lock. */
export async function findLikenesses(
  ws: Workspace,
  given: readonly { text: string; paths: string[] }[],
): Promise<Likeness[][]> {
  if (given.length > MOST_NOTES) {
    ws.report.info(
      `More than ${MOST_NOTES} notes are not checked for paraphrases. \`context-graph conflicts\` finds those.`,
    );
    return [];
  }
  ws.store.prepare();
  const { graph, search } = await ws.read();
  const notes = await Promise.all(
    given.map(async (note) => {
      const text = oneLine(note.text);
      const id = itemId(text);
      return { id, text, claim: claimOf(text, note), known: Boolean(await graph.item(id)) };
    }),
  );
  const found: { alike: Worded[]; related: Worded[] }[] = [];
  for (const [at, { claim, known }] of notes.entries()) {
    const earlier = known ? [] : notes.slice(0, at);
    const stored = known ? [] : await search.itemsWithMostOf(wordsOf(claim.tokens).join(" "));
    found.push({
      alike: [
        ...stored.filter(({ text }) => shareWords(tokensOf(text), claim.tokens)),
        ...earlier.filter((note) => shareWords(note.claim.tokens, claim.tokens)).slice(-NEAREST),
      ],
      related: [
        ...(known ? [] : await relatedTo(claim, graph, search)),
        ...earlier.filter((note) => note.claim.quantities.length && claim.quantities.length).slice(-NEAREST),
      ],
    });
  }
  const alike = found.map((each) => each.alike);
  const hasModel = ws.settings.embeddings !== "off" || ws.plugins.embedder;
  const hasOthers = notes.length > 1 || (await graph.ids("item", "", 1)).length > 0;
  const near =
    hasModel && hasOthers && notes.some(({ known }) => !known)
      ? await nearInMeaning(ws, notes, alike)
      : undefined;
  return found.map(({ alike, related }, at) => {
    const others = [...alike, ...related];
    const close = near?.[at] ?? [];
    return [...new Set([...close, ...others.map(({ id }) => id)])].map((id) => ({
      id,
      near: close.includes(id),
    }));
  });
}

type Worded = { id: string; text: string };

/** The ids of what reaches `mergeThreshold`, the nearest first. `alike` need not have been embedded before. */
async function nearInMeaning(
  ws: Workspace,
  notes: readonly Worded[],
  alike: readonly Worded[][],
): Promise<string[][] | undefined> {
  const { mergeThreshold } = ws.settings;
  const { replica } = ws;
  return (await import("../read/embedding.js")).withVectors(ws, replica.vectors, async (search) => {
    await search.catchUp({ ms: CATCH_UP_MS, kinds: ["item"] });
    const vectors: Float32Array[] = [];
    const near: string[][] = [];
    for (const [at, { text }] of notes.entries()) {
      const others = alike[at] ?? [];
      const [vector, ...theirs] = (await search.cache.vectors([
        text,
        ...others.map((other) => other.text),
      ])) as [Float32Array, ...Float32Array[]];
      const nearest = await search.nearest(vector, ["item"], NEAREST);
      const wordings = await Promise.all(nearest.map(([node]) => replica.search.wording(node)));
      const scored = [
        ...nearest.map(([, cosine], n) => ({ id: wordings[n]?.id, cosine })),
        ...theirs.map((other, n) => ({ id: others[n]?.id, cosine: dot(vector, other) })),
        ...vectors.map((other, n) => ({ id: notes[n]?.id, cosine: dot(vector, other) })),
      ];
      vectors.push(vector);
      const close = scored
        .filter(({ cosine }) => cosine >= mergeThreshold)
        .sort((a, b) => b.cosine - a.cosine);
      near.push(close.flatMap(({ id }) => id ?? []).slice(0, NEAREST * 2));
      ws.report.progress("Looking for paraphrases", at + 1, notes.length);
    }
    return near;
  });
}

/** The items among these that still stand, as they are under the lock. */
async function standing(draft: Draft, likenesses: readonly Likeness[]): Promise<[ItemRecord, boolean][]> {
  const items: [item: ItemRecord, near: boolean][] = [];
  for (const { id, near } of likenesses) {
    const item = await draft.current<ItemRecord>("item", id);
    if (item?.text && !item.forgotten && !item.superseded) items.push([item, near]);
  }
  return items;
}

/** The item that a text paraphrases, unless one has that very text. */
export async function paraphraseOf(
  draft: Draft,
  text: string,
  likenesses: readonly Likeness[],
): Promise<ItemRecord | undefined> {
  const near = likenesses.filter((each) => each.near);
  if (!near.length || (await draft.twinOf(text))) return undefined;
  const tokens = tokensOf(text);
  const items = (await standing(draft, near)).map(([item]) => item);
  return items.find((item) => !compareStatements(tokensOf(item.text as string), tokens).length);
}

/** The items that a drafted one is at odds with. */
export async function conflictsOf(
  draft: Draft,
  id: string,
  likenesses: readonly Likeness[],
): Promise<Conflicting[]> {
  if (!likenesses.length) return [];
  const claim = await claimOfItem(draft.graph, (await draft.current("item", id)) as ItemRecord);
  const conflicts: Conflicting[] = [];
  for (const [item, near] of await standing(draft, likenesses)) {
    const differences = conflictBetween(await claimOfItem(draft.graph, item), claim, near);
    if (differences?.length) conflicts.push({ id: item.id, text: item.text as string, differences });
    if (conflicts.length === MOST_CONFLICTS) break;
  }
  return conflicts;
}

/** Whether someone judged that both hold. */
export function isDismissed(a: ItemRecord, b: ItemRecord): boolean {
  return Boolean(a.distinct?.includes(b.id) || b.distinct?.includes(a.id));
}

/** Records that two similar items both hold. Concurrent verdicts add up. */
export async function keepApart(draft: Draft, a: string, b: string): Promise<void> {
  const [id, other] = [a, b].sort() as [string, string];
  const known = await draft.current<ItemRecord>("item", id);
  draft.add({ kind: "item", id, distinct: [other], v: { distinct: stampOf(known, "distinct") } });
}
