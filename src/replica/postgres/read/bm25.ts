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

/** The best of the nodes that it is offered. */
class Best {
  /** No node that scores less can be among them. */
  floor = 0;
  private found: Scored[] = [];

  constructor(private readonly limit: number) {}

  offer(scored: Scored): void {
    if (this.found.push(scored) < this.limit * 2) return;
    this.found = this.all();
    this.floor = this.found.at(-1)?.score ?? 0;
  }

  all(): Scored[] {
    return bestOf(this.found, this.limit);
  }
}

/** Walks one repository's lists side by side. */
function score(
  repo: number,
  lists: Occurrences[],
  scoring: Scoring,
  best: Best,
  allowed?: ReadonlySet<number>,
): void {
  const { weights, meanLength, kind, state } = scoring;
  const end = firstKey(kind) + KEYS_OF_A_KIND;
  const cursors = lists.map((list) => seek(list, firstKey(kind)));
  const heads = new Int32Array(lists.map((list, term) => list[(cursors[term] as number) + 1] ?? end));
  for (let key = Math.min(end, ...heads); key < end; ) {
    let sum = 0;
    let word = 0;
    let next = end;
    for (let term = 0; term < heads.length; term++) {
      if (heads[term] === key) {
        const list = lists[term] as Occurrences;
        const from = cursors[term] as number;
        let to = from + 2;
        while (to < list.length && list[to + 1] === key) to += 2;
        const times = (to - from) >> 1;
        word = (list[from] as number) | 0;
        const damping = K1 * (1 - B + (B * lengthIn(word)) / meanLength);
        sum += (weights[term] as number) * ((times * (K1 + 1)) / (times + damping));
        cursors[term] = to;
        heads[term] = to < list.length ? (list[to + 1] as number) : end;
      }
      if ((heads[term] as number) < next) next = heads[term] as number;
    }
    if (sum >= best.floor && stateIn(word) <= state && (!allowed || allowed.has(key)))
      best.offer({ repo, key, state: stateIn(word), score: sum });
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
  const best = new Best(scoring.limit);
  for (const repo of allowed?.keys() ?? new Set(matches.flatMap((each) => [...each.keys()]))) {
    const lists = matches.map((each) => each.get(repo) ?? NONE);
    score(repo, lists, scoring, best, allowed?.get(repo));
  }
  return best.all();
}
