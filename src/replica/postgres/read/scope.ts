import { UserError } from "../../../errors.js";
import { compare } from "../../../graph/canonical.js";
import { qualified, unqualified } from "../../../graph/qualified.js";
import type { Page } from "../../graph.js";
import type { Transaction } from "../database.js";
import type { Entries, Summary } from "../entries.js";
import { digestOf, type Part } from "../schema.js";
import { indexed, raw, type Sql, sql } from "../sql.js";

export interface HubLimits {
  /** A keyword search holds the postings of repositories with at most this many texts at once. */
  textsAtOnce: number;
  /** From this many vectors on, a search by meaning is worth starting more of the database's processes for. */
  vectorsInParallel: number;
  /** The longest list that a reader gives. */
  rows: number;
}

export interface ScopedPart extends Part {
  id: number;
}

/** The condition that a row is of one of these repositories. */
export function among(parts: readonly { id: number }[]): Sql {
  return sql`repo = ANY (${`{${parts.map(({ id }) => id)}}`}::bigint[])`;
}

export function inList(list: keyof Entries): Sql {
  return raw(`list = '${list}'`);
}

/** The repositories that one request may see. Every statement is limited to them, or to rows that one of theirs named. */
export class Scope {
  /** By name. */
  readonly parts: ScopedPart[];
  readonly all: Sql;
  private readonly byName: Map<string, ScopedPart>;
  private readonly names: Map<number, string>;

  constructor(
    private readonly transaction: Transaction | undefined,
    parts: readonly Part[],
    readonly limits: HubLimits,
  ) {
    this.parts = parts
      .map((part) => ({ ...part, id: digestOf(part.repository.name) }))
      .sort((a, b) => compare(a.repository.name, b.repository.name));
    this.byName = new Map(this.parts.map((part) => [part.repository.name, part]));
    this.names = new Map(this.parts.map(({ id, repository }) => [id, repository.name]));
    this.all = among(this.parts);
  }

  /** With no repositories there are no rows, not even of a count. */
  async rows<Row extends unknown[]>(statement: Sql, parallel = false): Promise<Row[]> {
    if (!this.transaction || !this.parts.length) return [];
    return parallel ? this.transaction.parallelRows<Row>(statement) : this.transaction.rows<Row>(statement);
  }

  async bytes(statement: Sql): Promise<Buffer[][]> {
    return this.transaction && this.parts.length ? this.transaction.bytes(statement) : [];
  }

  /** A page of a statement's rows. One that is too long to hold is refused. */
  async page<Row extends unknown[]>(statement: Sql, { limit = -1, offset = 0 }: Page = {}): Promise<Row[]> {
    const most = this.limits.rows;
    const taken = Math.min(limit < 0 ? Number.POSITIVE_INFINITY : limit, most + 1);
    if (taken > most) {
      const [beyond] = await this.rows(
        sql`SELECT 1 FROM (${statement}) listed OFFSET ${offset + most} LIMIT 1`,
      );
      if (beyond) {
        throw new UserError(
          `The answer would have more than ${most.toLocaleString("en")} rows, which is the hub's limit.`,
          "Ask about fewer repositories, or give a lower limit.",
        );
      }
    }
    return this.rows<Row>(sql`${statement} LIMIT ${taken} OFFSET ${offset}`);
  }

  /** The same for a statement whose first column is JSON. */
  async bodies<Body>(statement: Sql, page?: Page): Promise<Body[]> {
    return (await this.page<[string]>(statement, page)).map(([body]) => JSON.parse(body));
  }

  async count(from: Sql): Promise<number> {
    return Number((await this.rows<[string]>(sql`SELECT count(*) ${from}`))[0]?.[0] ?? 0);
  }

  sum(of: (part: Part) => number): number {
    return this.parts.reduce((sum, part) => sum + of(part), 0);
  }

  nameOf(repo: number | string): string {
    return this.names.get(Number(repo)) as string;
  }

  /** An id or path without its repository, and the repositories that it may be of. */
  split(text: string): { bare: string; parts: ScopedPart[]; within: Sql } {
    const { repository, bare } = unqualified(text, this.byName);
    if (repository === undefined) return { bare, parts: this.parts, within: this.all };
    const parts = [this.byName.get(repository) as ScopedPart];
    return { bare, parts, within: among(parts) };
  }

  /** Every qualified id or path that this one may stand for, as an index holds it. */
  spellings(text: string): string[] {
    const { bare, parts } = this.split(text);
    return parts.map(({ repository }) => indexed(qualified(repository.name, bare)));
  }

  /** @param prefix Stands before the bare key. */
  entries<List extends keyof Entries>(list: List, key = "", prefix = ""): Promise<Entries[List][]> {
    const { bare, within } = this.split(key);
    return this.bodies(sql`SELECT body FROM entry WHERE ${inList(list)} AND key = ${indexed(prefix + bare)} AND ${within}
      ORDER BY place, repo, body`);
  }

  /** One entry for each of these keys that has any, in one round trip. */
  async entriesAt<List extends keyof Entries>(
    list: List,
    keys: readonly string[],
  ): Promise<Map<string, Entries[List]>> {
    const wanted = keys.flatMap((key) => {
      const { bare, parts } = this.split(key);
      return parts.map(({ id }) => ({ key, id, bare: indexed(bare) }));
    });
    const rows = await this.rows<[string, string]>(sql`SELECT n, body
      FROM unnest(${wanted.map(({ bare }) => bare)}::text[], ${wanted.map(({ id }) => id)}::bigint[]) WITH ORDINALITY wanted (bare, id, n),
      LATERAL (SELECT body FROM entry WHERE ${inList(list)} AND key = bare AND repo = id ORDER BY place LIMIT 1) found
      ORDER BY n DESC`);
    return new Map(rows.map(([n, body]) => [wanted[Number(n) - 1]?.key as string, JSON.parse(body)]));
  }

  summaries(): Promise<Summary[]> {
    return this.entries("summary");
  }
}
