import type { Citation } from "../../../graph/standing.js";
import type { Page } from "../../graph.js";
import type { Passage, PassageReader, SearchableSource } from "../../passages.js";
import type { Db } from "../database.js";

function sourceTexts(
  db: Db,
  kind: string,
  { limit = -1, offset = 0 }: Page,
): { documents: SearchableSource[]; total: number } {
  const from = "FROM passage WHERE kind = ? GROUP BY ref, source";
  const sql = `SELECT kind, ref, title, at, count(*) AS passages ${from} ORDER BY ref, source LIMIT ? OFFSET ?`;
  return {
    documents: db
      .all<SearchableSource>(sql, kind, limit, offset)
      .map((row) => ({ ...row, at: row.at ?? undefined })),
    total: db.value<number>(`SELECT count(*) FROM (SELECT 1 ${from})`, kind) ?? 0,
  };
}

function passagesOf(
  db: Db,
  { kind, ref, id }: Pick<Citation, "kind" | "ref"> & { id?: string },
  { limit = -1, offset = 0 }: Page,
): { passages: Passage[]; total: number } {
  const from = "FROM passage WHERE kind = ? AND ref = ? AND source = coalesce(?, source)";
  const sql = `SELECT text, heading, place ${from} ORDER BY n LIMIT ? OFFSET ?`;
  return {
    passages: db
      .tuples<[string, string | null, string | null]>(sql, kind, ref, id, limit, offset)
      .map(([text, heading, where]) => ({ text, heading: heading ?? undefined, where: where ?? undefined })),
    total: db.value<number>(`SELECT count(*) ${from}`, kind, ref, id) ?? 0,
  };
}

function passageCounts(db: Db): { documents: number; commits: number; passages: number } {
  const sources = (kind: string): number =>
    db.value<number>("SELECT count(DISTINCT source) FROM passage WHERE kind = ?", kind) ?? 0;
  const passages = db.value<number>("SELECT count(*) FROM passage") ?? 0;
  return { documents: sources("document"), commits: sources("commit"), passages };
}

export function passageReader(db: Db): PassageReader {
  return {
    sources: async (kind, page) => sourceTexts(db, kind, page),
    of: async (source, page) => passagesOf(db, source, page),
    counts: async () => passageCounts(db),
  };
}
