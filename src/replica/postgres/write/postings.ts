import type { Found } from "../../search.js";
import { PLACES, tokensOf } from "../../sqlite/search/tokens.js";
import { CopyRows } from "../copy.js";
import type { Transaction } from "../database.js";
import { holdersIn, merged, NONE, type Occurrences, occurrencesIn, packed, wordsOf } from "../occurrences.js";
import { indexed, sql } from "../sql.js";

export interface ChangedNode {
  key: number;
  state: number;
  body: Found;
}

interface Text {
  number: number;
  state: number;
  title: string;
  text: string;
}

function textsOf(nodes: readonly ChangedNode[]): Map<number, Text> {
  return new Map(
    nodes.flatMap(({ key, state, body }) => {
      const words = wordsOf(body);
      return words ? [[key, { number: key, state, ...words }]] : [];
    }),
  );
}

function postingsOf(texts: ReadonlyMap<number, Text>): { lists: Map<string, Occurrences>; tokens: number } {
  const found = tokensOf([...texts.values()]);
  const lengths = new Map<number, number>();
  let tokens = 0;
  for (const [, occurrences] of found) {
    for (const each of occurrences) {
      const key = Math.floor(each / PLACES);
      lengths.set(key, (lengths.get(key) ?? 0) + 1);
    }
    tokens += occurrences.length;
  }
  const lists = new Map<string, Occurrences>();
  const words = new Uint32Array(tokens * 2);
  let used = 0;
  for (const [token, occurrences] of found) {
    const start = used;
    for (const each of occurrences) {
      const key = Math.floor(each / PLACES);
      words[used++] = packed(each % PLACES, lengths.get(key) as number, (texts.get(key) as Text).state);
      words[used++] = key;
    }
    lists.set(indexed(token), merged(lists.get(indexed(token)) ?? NONE, words.subarray(start, used)));
  }
  return { lists, tokens };
}

/** Rewrites the postings of the tokens in the texts that changed. Gives by how many tokens the repository grew. */
export async function writePostings(
  transaction: Transaction,
  repo: number,
  nodes: Record<"deleted" | "added", readonly ChangedNode[]>,
): Promise<number> {
  const [before, after] = [textsOf(nodes.deleted), textsOf(nodes.added)];
  for (const [key, text] of before) {
    // Most changes to a node are to its citations.
    if (JSON.stringify(text) !== JSON.stringify(after.get(key))) continue;
    before.delete(key);
    after.delete(key);
  }
  if (!before.size && !after.size) return 0;
  const [gone, { lists, tokens }] = [postingsOf(before), postingsOf(after)];
  const changed = [...new Set([...gone.lists.keys(), ...lists.keys()])];
  const held = await transaction.rows<[string, Buffer]>(
    sql`DELETE FROM posting WHERE token = ANY (${changed}::text[]) AND repo = ${repo} RETURNING token, occurrences`,
  );
  for (const [token, bytes] of held) {
    const kept = occurrencesIn(bytes).filter((_, at, list) => !before.has(list[at | 1] as number));
    lists.set(token, merged(kept, lists.get(token) ?? NONE));
  }
  const rows = new CopyRows();
  for (const [token, list] of lists) {
    const bytes = new Uint8Array(list.buffer, list.byteOffset, list.byteLength);
    if (list.length) rows.add([BigInt(repo), holdersIn(list), token, bytes]);
  }
  await transaction.copy("posting", rows.chunks());
  return tokens - gone.tokens;
}
