import type { NodeKind } from "../../nodes.js";
import type { Admits } from "../../search.js";
import type { RowAddress } from "../entries.js";
import { holds, NONE, stateIn } from "../occurrences.js";
import { kindOfKey, STATE } from "../schema.js";
import { type Sql, sql } from "../sql.js";
import { bestOf, ranking, type Scored, type Scoring, weightOf } from "./bm25.js";
import { ofKind } from "./filters.js";
import { Matcher } from "./matches.js";
import type { Nodes } from "./nodes.js";
import { among, type Scope, type ScopedPart } from "./scope.js";

/** Under a filter, this many times the nodes that are wanted are tried, before all that pass it are listed. */
const TRIED = 4;
/** A list this short is asked for in order to load it. */
const LOADED = 24;

export class KeywordSearch {
  private readonly matcher: Matcher;

  constructor(
    private readonly scope: Scope,
    private readonly nodes: Nodes,
  ) {
    this.matcher = new Matcher(scope);
  }

  async ranked(
    terms: readonly string[],
    kind: NodeKind,
    limit: number,
    admits: Admits,
  ): Promise<[number, number][]> {
    const { scope, matcher, nodes } = this;
    if (!terms.length || !limit || !scope.sum(({ sizes }) => sizes[kind])) return [];
    // The counts then come from the postings, with no round trip of their own.
    if (matcher.slices.length === 1) await matcher.matches(terms, scope.parts);
    const texts = scope.sum(({ sizes }) => sizes.item + sizes.passage);
    const weights = (await matcher.holders(terms)).map((holders) => weightOf(holders, texts));
    const meanLength = scope.sum(({ tokens }) => tokens) / texts;
    const { state, condition } = nodes.admissionOf(admits);
    for (let most = limit; ; most *= TRIED) {
      const scoring = { weights, meanLength, kind, state, limit: most };
      let best: Scored[] = [];
      for (const slice of matcher.slices)
        best = bestOf([...best, ...(await this.inSlice(terms, slice, scoring, condition))], most);
      const found = best.map((each): [number, number] => [nodes.numberOf(each), each.score]);
      await nodes.checked();
      const admitted = found.filter(([node]) => admits(node)).slice(0, limit);
      if (admitted.length < limit && found.length === most) continue;
      if (limit <= LOADED) nodes.expect(admitted.map(([node]) => node));
      return admitted;
    }
  }

  async holders(
    term: string,
    candidates: readonly number[] = [],
  ): Promise<{ count: number; nodes: number[] }> {
    const { matcher } = this;
    this.nodes.expect(candidates);
    const rows = this.nodes.rowsOf(candidates);
    const repos = new Set(rows.map(({ repo }) => repo));
    const holding = new Set<number>();
    for (const slice of matcher.slices) {
      const needed = slice.filter(({ id }) => repos.has(id));
      if (!needed.length) continue;
      const [matches] = await matcher.matches([term], matcher.slices.length === 1 ? slice : needed);
      for (const { repo, key, node } of rows) if (holds(matches?.get(repo) ?? NONE, key)) holding.add(node);
    }
    const [count = 0] = await matcher.holders([term]);
    return { count, nodes: candidates.filter((node) => holding.has(node)) };
  }

  /** The first `limit` shown items that hold every one of the terms. */
  async holdingAll(terms: readonly string[], limit: number): Promise<RowAddress[]> {
    const found: RowAddress[] = [];
    for (const slice of this.matcher.slices) {
      const [first, ...others] = await this.matcher.matches(terms, slice);
      for (const { id: repo } of slice) {
        const list = first?.get(repo) ?? NONE;
        for (let at = 0; at < list.length && found.length < limit; at += 2) {
          const key = list[at + 1] as number;
          if (
            key === list[at - 1] ||
            kindOfKey(key) !== "item" ||
            stateIn(list[at] as number) !== STATE.shown
          )
            continue;
          if (others.every((other) => holds(other.get(repo) ?? NONE, key))) found.push({ repo, key });
        }
      }
    }
    return found;
  }

  private async inSlice(
    terms: readonly string[],
    slice: ScopedPart[],
    scoring: Scoring,
    condition?: Sql,
  ): Promise<Scored[]> {
    const matches = await this.matcher.matches(terms, slice);
    if (!condition) return ranking(matches, scoring);
    const tried = ranking(matches, { ...scoring, limit: scoring.limit * TRIED });
    const passed = await this.nodes.meeting(tried, condition);
    if (passed.length >= scoring.limit || tried.length < scoring.limit * TRIED) return passed;
    const rows = await this.scope.rows<[string, string]>(sql`SELECT repo, json_agg(key)::text FROM node
      WHERE ${among(slice)} AND ${ofKind(scoring.kind)} AND ${condition} GROUP BY repo`);
    return ranking(
      matches,
      scoring,
      new Map(rows.map(([repo, keys]) => [Number(repo), new Set(JSON.parse(keys))])),
    );
  }
}
