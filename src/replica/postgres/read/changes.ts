import type { Changes } from "../../search.js";
import { digestOf } from "../schema.js";
import { indexed, type Sql, sql, startsWith } from "../sql.js";
import type { Nodes } from "./nodes.js";
import { inList, type Scope } from "./scope.js";

const PATHS_READ_AHEAD = 5;

/** The entries of a list that is keyed by qualified path, for this file or folder. */
export function entriesWithin(scope: Scope, list: "touch" | "file", path: string): Sql {
  return sql`FROM unnest(${scope.spellings(path)}::text[]) path, LATERAL (
    SELECT * FROM entry WHERE ${inList(list)} AND key = path
    UNION ALL SELECT * FROM entry WHERE ${inList(list)} AND ${startsWith(sql`key`, sql`(path || '/')`)}) entry`;
}

/** The place of a touch is a time and then a space, which sorts just before this. */
const after = (at: string): string => `${at}!`;
const NOT_NOISE = sql`body NOT LIKE '%-"'`;

/** Counts the commits that changed a path. It is asked about one item after another, so it counts for all at once. */
export class ChangeCounter {
  /** Nothing for a path that must be counted by itself. */
  private readonly counted = new Map<string, Changes | undefined>();

  constructor(
    private readonly scope: Scope,
    private readonly nodes: Nodes,
  ) {}

  async since(path: string, at: string, limit: number): Promise<Changes> {
    const name = `${limit} ${at} ${path}`;
    if (!this.counted.has(name)) await this.readAhead(limit);
    const known = this.counted.get(name);
    if (known) return known;
    const from = entriesWithin(this.scope, "touch", path);
    const [[count, file] = []] = await this.scope.rows<[string, boolean]>(sql`SELECT
      (SELECT count(*) FROM (SELECT DISTINCT repo, place ${from} WHERE place > ${after(at)} AND ${NOT_NOISE} LIMIT ${limit}) later),
      EXISTS (SELECT FROM entry WHERE ${inList("touch")} AND key = ANY (${this.scope.spellings(path)}::text[]))`);
    return { count: Number(count ?? 0), folder: Number(count) > 0 && !file };
  }

  /** A folder costs too much to count on a guess. */
  private async readAhead(limit: number): Promise<void> {
    const wanted = [...this.nodes.loaded.values()]
      .flatMap((found) => (found?.kind === "item" ? [found.item] : []))
      .flatMap(({ paths, sources, repository = "" }) => {
        const at = sources.at(-1)?.at;
        if (!at) return [];
        return paths
          .slice(0, PATHS_READ_AHEAD)
          .map((path) => ({ path, at, repository, name: `${limit} ${at} ${path}` }));
      })
      .filter(({ name }) => !this.counted.has(name));
    if (!wanted.length) return;
    const rows = await this.scope.rows<[string, boolean]>(sql`SELECT
        (SELECT count(*) FROM (SELECT FROM entry
          WHERE ${inList("touch")} AND key = path AND repo = id AND place > time AND ${NOT_NOISE} LIMIT ${limit}) later),
        (SELECT true FROM entry WHERE ${inList("touch")} AND ${startsWith(sql`key`, sql`(path || '/')`)} ORDER BY key LIMIT 1)
      FROM unnest(${wanted.map(({ path }) => indexed(path))}::text[], ${wanted.map(({ at }) => after(at))}::text[],
        ${wanted.map(({ repository }) => digestOf(repository))}::bigint[]) wanted (path, time, id)`);
    for (const [at, [count, folder]] of rows.entries())
      this.counted.set(
        wanted[at]?.name as string,
        folder ? undefined : { count: Number(count), folder: false },
      );
  }
}
