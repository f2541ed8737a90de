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

/** Whether each term is one of the commonest, which all together cannot lift a node to the floor. */
function minorTerms(weights: readonly number[], floor: number): boolean[] {
  const ceiling = (weight: number): number =>
    weights.reduce((sum, other) => sum + (other <= weight ? other * (K1 + 1) : 0), 0);
  return weights.map((weight) => ceiling(weight) < floor);
}

/** Walks one repository's lists side by side. It stops only at the nodes that hold more than minor terms. */
function score(
  repo: number,
  lists: Occurrences[],
  scoring: Scoring,
  best: Best,
  allowed?: ReadonlySet<number>,
): void {
  const { weights, meanLength, kind, state } = scoring;
  const end = firstKey(kind) + KEYS_OF_A_KIND;
  const minor = minorTerms(weights, best.floor);
  const cursors = lists.map((list) => seek(list, firstKey(kind)));
  for (let key = firstKey(kind); key < end; ) {
    let sum = 0;
    let word = 0;
    let next = end;
    for (let term = 0; term < lists.length; term++) {
      const list = lists[term] as Occurrences;
      let from = cursors[term] as number;
      while (from < list.length && (list[from + 1] as number) < key) from += 2;
      let to = from;
      while (to < list.length && list[to + 1] === key) to += 2;
      cursors[term] = to;
      if (!minor[term] && to < list.length) next = Math.min(next, (list[to + 1] as number) | 0);
      if (to === from) continue;
      const times = (to - from) >> 1;
      word = (list[from] as number) | 0;
      const damping = K1 * (1 - B + (B * lengthIn(word)) / meanLength);
      sum += (weights[term] as number) * ((times * (K1 + 1)) / (times + damping));
    }
    if (sum > 0 && sum >= best.floor && stateIn(word) <= state && (!allowed || allowed.has(key)))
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
