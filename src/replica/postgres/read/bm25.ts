// BM25 with the constants and the weights of SQLite's FTS5, so that both back ends give the same scores.
import type { NodeKind } from "../../nodes.js";
import type { RowAddress } from "../entries.js";
import { lengthIn, NONE, type Occurrences, seek, stateIn } from "../occurrences.js";
import { firstKey, KEYS_OF_A_KIND } from "../schema.js";
import type { Matches } from "./matches.js";

const K1 = 1.2;
const B = 0.75;
const LEAST_WEIGHT = 1e-6;

export interface Scored extends RowAddress {
  score: number;
}

export interface Scoring {
  /** Of each term. */
  weights: number[];
  meanLength: number;
  kind: NodeKind;
  /** The last of the states that count. */
  state: number;
  limit: number;
}

export function weightOf(holders: number, texts: number): number {
  const weight = Math.log((texts - holders + 0.5) / (holders + 0.5));
  return weight > 0 ? weight : LEAST_WEIGHT;
}

export function bestOf(scored: Scored[], limit: number): Scored[] {
  return scored.sort((a, b) => b.score - a.score || a.repo - b.repo || a.key - b.key).slice(0, limit);
}

/** Walks one repository's lists side by side, and adds to `found` each node that scores `floor` or more. */
function score(repo: number, lists: Occurrences[], scoring: Scoring, floor: number, found: Scored[]): void {
  const { weights, meanLength, kind, state } = scoring;
  const end = firstKey(kind) + KEYS_OF_A_KIND;
  const cursors = Int32Array.from(lists, (list) => seek(list, firstKey(kind)));
  const heads = Int32Array.from(lists, (list, term) => list[(cursors[term] as number) + 1] ?? end);
  for (let key = Math.min(end, ...heads); key < end; ) {
    let [sum, word, next] = [0, 0, end];
    for (let term = 0; term < heads.length; term++) {
      if (heads[term] === key) {
        const list = lists[term] as Occurrences;
        const from = cursors[term] as number;
        let to = from + 2;
        while (to < list.length && list[to + 1] === key) to += 2;
        const times = (to - from) / 2;
        word = list[from] as number;
        sum +=
          (weights[term] as number) *
          ((times * (K1 + 1)) / (times + K1 * (1 - B + (B * lengthIn(word)) / meanLength)));
        cursors[term] = to;
        heads[term] = to < list.length ? (list[to + 1] as number) : end;
      }
      if ((heads[term] as number) < next) next = heads[term] as number;
    }
    if (sum >= floor && stateIn(word) <= state) found.push({ repo, key, state: stateIn(word), score: sum });
    key = next;
  }
}

/**
 * The best nodes that hold any of the terms. It is exact, and ties go by repository and key.
 * @param allowed For each repository, the only keys that count.
 */
export function ranking(
  matches: readonly Matches[],
  scoring: Scoring,
  allowed?: ReadonlyMap<number, ReadonlySet<number>>,
): Scored[] {
  const { limit } = scoring;
  let best: Scored[] = [];
  let floor = 0;
  for (const repo of allowed?.keys() ?? new Set(matches.flatMap((each) => [...each.keys()]))) {
    const found: Scored[] = [];
    score(
      repo,
      matches.map((each) => each.get(repo) ?? NONE),
      scoring,
      floor,
      found,
    );
    for (const each of found) if (!allowed || allowed.get(repo)?.has(each.key)) best.push(each);
    if (best.length < limit * 2) continue;
    best = bestOf(best, limit);
    floor = best.at(-1)?.score ?? 0;
  }
  return bestOf(best, limit);
}
