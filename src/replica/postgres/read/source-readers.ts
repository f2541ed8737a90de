import { bareId } from "../../../graph/qualified.js";
import type { HistoryReader, IndexedCommit } from "../../history.js";
import type { PassageReader } from "../../passages.js";
import type { FoundPassage } from "../../search.js";
import type { Summary } from "../entries.js";
import { indexed, type Sql, sql, startsWith } from "../sql.js";
import { entriesWithin } from "./changes.js";
import { ofKind } from "./filters.js";
import { among, inList, type Scope } from "./scope.js";

const BATCH = 1000;

async function summed(scope: Scope, ...fields: ("documents" | "commits" | "told")[]): Promise<number[]> {
  const summaries: Summary[] = await scope.summaries();
  return fields.map((field) => summaries.reduce((sum, summary) => sum + summary[field], 0));
}

/** The body of the commit with this sha, in the repository of the row `named`. */
function commitWith(sha: Sql): Sql {
  return sql`(SELECT body FROM entry WHERE ${inList("commit")} AND key = ${sha} AND repo = named.repo LIMIT 1)`;
}

/** Commits of several repositories have no order but that of their dates. */
export function historyReader(scope: Scope): HistoryReader {
  const first = async (statement: Sql): Promise<IndexedCommit | undefined> =>
    (await scope.bodies<IndexedCommit>(statement, { limit: 1 }))[0];
  return {
    commit(prefix) {
      const { bare, within } = scope.split(prefix);
      return first(
        sql`SELECT body FROM entry WHERE ${inList("commit")} AND ${startsWith(sql`key`, bare)} AND ${within} ORDER BY key, repo`,
      );
    },
    shaOf: async (id) => (await scope.entries("sha", id))[0],
    async *commits() {
      for (let after = ""; ; ) {
        const rows = await scope.rows<
          [string, string]
        >(sql`SELECT key, ${commitWith(sql`btrim(named.body, '"')`)} FROM entry named
          WHERE ${inList("told")} AND key > ${after} AND ${scope.all} ORDER BY key LIMIT ${BATCH}`);
        if (!rows.length) return;
        yield rows.map(([, body]) => JSON.parse(body));
        after = rows.at(-1)?.[0] as string;
      }
    },
    count: async () => (await summed(scope, "told"))[0] as number,
    last: (status, path) =>
      first(sql`SELECT ${commitWith(sql`split_part(named.place, ' ', 2)`)} FROM (SELECT repo, place ${entriesWithin(scope, "touch", path)}
        WHERE body LIKE ${`"${status}%`} ORDER BY place DESC, repo LIMIT 1) named`),
  };
}

export function passageReader(scope: Scope): PassageReader {
  return {
    async sources(kind, page) {
      const from = sql`FROM entry WHERE ${inList("text")} AND key = ${indexed(kind)} AND ${scope.all}`;
      return {
        documents: await scope.bodies(sql`SELECT body ${from} ORDER BY place, repo`, page),
        total: await scope.count(from),
      };
    },
    async of({ kind, ref, repository, id }, page) {
      const parts = scope.parts.filter((part) => [undefined, part.repository.name].includes(repository));
      const from = sql`FROM node WHERE id = ${indexed(ref)} AND ${among(parts)} AND ${ofKind("passage")} AND type = ${kind}
        AND label = coalesce(${id ? bareId(id) : null}, label)`;
      const found = await scope.bodies<{ passage: FoundPassage }>(
        sql`SELECT body ${from} ORDER BY repo, label, rank`,
        page,
      );
      const passages = found.map(({ passage: { text, heading, where } }) => ({ text, heading, where }));
      return { passages, total: await scope.count(from) };
    },
    async counts() {
      const [documents = 0, commits = 0] = await summed(scope, "documents", "commits");
      return { documents, commits, passages: scope.sum(({ sizes }) => sizes.passage) };
    },
  };
}
