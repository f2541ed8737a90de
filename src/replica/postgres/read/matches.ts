import { STOP_WORDS } from "../../../text/stop-words.js";
import { tokensIn } from "../../sqlite/search/tokens.js";
import { besides, holdersIn, merged, NONE, type Occurrences, occurrencesIn } from "../occurrences.js";
import { indexed, sql, startsWith } from "../sql.js";
import { among, type Scope, type ScopedPart } from "./scope.js";

/** Where a term occurs, by repository. */
export type Matches = Map<number, Occurrences>;

interface Token {
  text: string;
  /** Whether it is only the start of one. */
  start: boolean;
}

let stopTokens: Set<string> | undefined;

function isCommon({ text }: Token): boolean {
  stopTokens ??= new Set(tokensIn([...STOP_WORDS]).flat());
  return stopTokens.has(text);
}

function narrowed(matches: Matches, other: Matches, distance: number): Matches {
  const lists = [...matches].map(
    ([repo, list]) => [repo, besides(list, other.get(repo) ?? NONE, distance)] as const,
  );
  return new Map(lists.filter(([, list]) => list.length));
}

const holdersOf = (matches: Matches): number =>
  [...matches.values()].reduce((sum, list) => sum + holdersIn(list), 0);

/** Finds where terms occur, for one request. It reads a slice of the repositories at a time, which bounds its memory. */
export class Matcher {
  readonly slices: ScopedPart[][] = [];
  private readonly tokens = new Map<string, Token[]>();
  private readonly counted = new Map<string, number>();
  /** By term. It is filled only if one slice has every repository. */
  private readonly kept = new Map<string, Matches>();

  constructor(private readonly scope: Scope) {
    let room = 0;
    for (const part of scope.parts) {
      const { texts } = part.repository;
      if (!this.slices.length || texts > room) {
        this.slices.push([]);
        room = scope.limits.textsAtOnce;
      }
      this.slices.at(-1)?.push(part);
      room -= texts;
    }
  }

  async matches(terms: readonly string[], slice: readonly ScopedPart[]): Promise<Matches[]> {
    const missing = [...new Set(terms)].filter((term) => !this.kept.has(term));
    const phrases = this.tokensOf(missing);
    // A stop word's postings are long, so they are read only where the rest of its phrase stands.
    const leading = phrases.map((tokens) => {
      const telling = tokens.length > 1 ? tokens.filter((token) => !isCommon(token)) : tokens;
      return telling.length ? telling : tokens.slice(0, 1);
    });
    const postings = await this.postings(leading.flat(), slice);
    const found = new Map<string, Matches>();
    for (const [at, term] of missing.entries()) {
      const [tokens, [first, ...others]] = [phrases[at] as Token[], leading[at] as Token[]];
      const distance = (token: Token): number => tokens.indexOf(token) - tokens.indexOf(first as Token);
      let matches: Matches = (first && postings.get(first)) ?? new Map();
      for (const token of others)
        matches = narrowed(matches, postings.get(token) as Matches, distance(token));
      const common = tokens.filter((token) => !postings.has(token));
      for (const [token, other] of await this.postings(
        common,
        slice.filter(({ id }) => matches.has(id)),
      ))
        matches = narrowed(matches, other, distance(token));
      found.set(term, matches);
      if (slice.length === this.scope.parts.length) this.kept.set(term, matches);
    }
    return terms.map((term) => (found.get(term) ?? this.kept.get(term)) as Matches);
  }

  /** How many texts hold each term. */
  async holders(terms: readonly string[]): Promise<number[]> {
    const missing = [...new Set(terms)].filter((term) => !this.counted.has(term));
    const phrases = this.tokensOf(missing);
    const words = new Map<string, string>();
    for (const [at, term] of missing.entries()) {
      const [token, ...others] = phrases[at] as Token[];
      if (token && !others.length && !token.start && !this.kept.has(term)) words.set(term, token.text);
    }
    const summed = sql`SELECT (SELECT sum(holders) FROM posting WHERE token = wanted AND ${this.scope.all})
      FROM unnest(${[...words.values()]}::text[]) wanted`;
    const sums = words.size ? (await this.scope.rows<[string | null]>(summed)).flat() : [];
    const counts = new Map([...words.keys()].map((term, at) => [term, Number(sums[at] ?? 0)]));
    const others = missing.filter((term) => !words.has(term));
    for (const slice of others.length ? this.slices : []) {
      for (const [at, matches] of (await this.matches(others, slice)).entries())
        counts.set(others[at] as string, (counts.get(others[at] as string) ?? 0) + holdersOf(matches));
    }
    for (const [term, count] of counts) this.counted.set(term, count);
    return terms.map((term) => this.counted.get(term) ?? 0);
  }

  private tokensOf(terms: readonly string[]): Token[][] {
    const missing = terms.filter((term) => !this.tokens.has(term));
    for (const [at, texts] of (missing.length ? tokensIn(missing) : []).entries()) {
      const term = missing[at] as string;
      const isStart = (place: number): boolean => place === texts.length - 1 && term.endsWith("*");
      this.tokens.set(
        term,
        texts.map((text, place) => ({ text: indexed(text), start: isStart(place) })),
      );
    }
    return terms.map((term) => this.tokens.get(term) as Token[]);
  }

  private async postings(
    tokens: readonly Token[],
    parts: readonly ScopedPart[],
  ): Promise<Map<Token, Matches>> {
    const found = new Map<Token, Matches>();
    if (!tokens.length || !parts.length) return found;
    const within = parts.length === this.scope.parts.length ? this.scope.all : among(parts);
    for (const start of [false, true]) {
      const some = tokens.filter((token) => token.start === start);
      if (!some.length) continue;
      const texts = [...new Set(some.map(({ text }) => text))];
      const condition = start ? startsWith(sql`token`, sql`wanted`) : sql`token = wanted`;
      const rows = await this.scope.bytes(sql`SELECT n::integer, repo, occurrences
        FROM unnest(${texts}::text[]) WITH ORDINALITY asked (wanted, n),
        LATERAL (SELECT repo, occurrences FROM posting WHERE ${condition} AND ${within} OFFSET 0) held`);
      const lists = texts.map((): Matches => new Map());
      for (const [n, id, bytes] of rows as [Buffer, Buffer, Buffer][]) {
        const [matches, repo] = [lists[n.readInt32BE() - 1] as Matches, Number(id.readBigInt64BE())];
        matches.set(repo, merged(matches.get(repo) ?? NONE, occurrencesIn(bytes)));
      }
      for (const token of some) found.set(token, lists[texts.indexOf(token.text)] as Matches);
    }
    return found;
  }
}
