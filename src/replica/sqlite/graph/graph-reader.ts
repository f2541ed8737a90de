import { joinAll } from "../../../graph/join.js";
import { ancestorsOf } from "../../../graph/paths.js";
import { CATEGORIES, type Category, type GraphRecord } from "../../../graph/records.js";
import type { Status } from "../../../graph/standing.js";
import type { Damage } from "../../../store/graph-file.js";
import { nameWords, openingOf } from "../../../text/search-terms.js";
import type { Counts, GraphReader } from "../../graph.js";
import { nodeOf } from "../../nodes.js";
import type { Db } from "../database.js";
import { type ItemRow, itemOf, joinedRecord, SHOWN } from "../rows.js";
import { graphVersion, signatures } from "../signatures.js";
import { ANCHORS, itemsAround } from "./anchored.js";
import { mergedInto, withTwins } from "./entity-rows.js";
import { GLOBBED, globsOn } from "./globbed.js";
import { itemsIn, topicTrails } from "./page-rows.js";
import { typeProposals } from "./proposals.js";

const ABOUT_PATH = `n IN (SELECT item FROM anchor WHERE path IN (SELECT value FROM json_each(:above))
  OR path BETWEEN :path || '/' AND :path || '/' || char(1114111)
  UNION ALL SELECT n FROM item WHERE ${GLOBBED})`;

const INCOMPLETE = `WITH key AS (SELECT key FROM line GROUP BY key), missing AS (
    SELECT key FROM key WHERE key BETWEEN 'item ' AND 'item!' AND substr(key, 6) NOT IN (SELECT id FROM item)
    UNION ALL SELECT key FROM key WHERE key BETWEEN 'entity ' AND 'entity!' AND substr(key, 8) NOT IN (SELECT id FROM entity)
    UNION ALL SELECT key FROM key WHERE key BETWEEN 'edge ' AND 'edge!' AND substr(key, 6) NOT IN (
      SELECT id FROM edge WHERE (head IN (SELECT id FROM entity) OR head IN (SELECT id FROM item))
        AND (tail IN (SELECT id FROM entity) OR tail IN (SELECT id FROM item)))
  ) SELECT count(*) FROM missing WHERE NOT EXISTS (SELECT 1 FROM line WHERE line.key = missing.key AND text ->> 'purged')`;

/** Counting 100,000 rows takes longer than starting the command, so the answer is kept until the graph changes. */
export function graphCounts(db: Db): Omit<Counts, "passages"> {
  const generation = db.memo("generation") ?? "0";
  const kept = JSON.parse(db.memo("counts") ?? "{}");
  if (kept.generation === generation) return kept.counts;
  const byCategory = Object.fromEntries(CATEGORIES.map((name) => [name, 0])) as Counts["byCategory"];
  const byStatus = { active: 0, stale: 0, withdrawn: 0, superseded: 0, forgotten: 0 };
  const sql = `SELECT status, category, ${SHOWN}, count(*) FROM item GROUP BY status, category`;
  for (const [status, category, shown, count] of db.tuples<[Status, Category, number, number]>(sql)) {
    byStatus[status] += count;
    if (shown) byCategory[category] += count;
  }
  const count = (from: string): number => db.value<number>(`SELECT count(*) FROM ${from}`) ?? 0;
  const counts = {
    items: byStatus.active + byStatus.stale,
    byCategory,
    byStatus,
    entities: count("entity WHERE live"),
    edges: count("edge WHERE live"),
    sources: count("source"),
  };
  db.remember("counts", JSON.stringify({ generation, counts }));
  return counts;
}

export function incompleteCount(db: Db): number {
  return db.value<number>(INCOMPLETE) ?? 0;
}

export function damageOf(db: Db): Damage[] {
  return db.all<Damage>("SELECT file, line, reason FROM damage ORDER BY file, line");
}

export function graphReader(db: Db, graphFile: string): GraphReader {
  return {
    record: async (kind, id) => joinedRecord(db, kind, id),
    async records<R extends GraphRecord>(kind: string) {
      const sql = "SELECT text FROM line WHERE key BETWEEN ? AND ? ORDER BY key";
      const lines = db.column<string>(sql, `${kind} `, `${kind} ~`);
      return [...joinAll(lines.map((line) => JSON.parse(line))).values()] as R[];
    },
    async ids(kind, prefix = "", limit = -1) {
      const sql = "SELECT DISTINCT key FROM line WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?";
      const keys = db.column<string>(sql, `${kind} ${prefix}`, `${kind} ${prefix}~`, limit);
      return keys.map((key) => key.slice(kind.length + 1));
    },
    async item(id) {
      const row = db.get<ItemRow>("SELECT * FROM item WHERE id = ?", id);
      return row && itemOf(row);
    },
    async items({ path, category, all, pinned, accepted, general, limit = -1, offset = 0 } = {}) {
      const conditions = [
        !all && SHOWN,
        category && "category = :category",
        pinned && "pinned",
        accepted !== undefined && (accepted ? "accepted" : "NOT accepted"),
        general && "paths = '[]' AND globs IS NULL",
        path && ABOUT_PATH,
      ];
      const sql = `SELECT * FROM item WHERE ${conditions.filter(Boolean).join(" AND ") || "1"}
        ORDER BY rank DESC, since DESC, id LIMIT :limit OFFSET :offset`;
      const above = JSON.stringify(path ? [path, ...ancestorsOf(path)] : []);
      return db
        .all<ItemRow>(sql, { path, above, globs: globsOn(db, path), category, limit, offset })
        .map(itemOf);
    },
    editedTo: async (textId) =>
      db.value<string>("SELECT min(id) FROM item WHERE twin = ?", textId) ?? undefined,
    survivor: async (id) => mergedInto(db, id),
    async entitiesCalled(name) {
      const words = nameWords(name);
      const sql =
        "SELECT id FROM name JOIN entity ON n = node - ? WHERE opening = ? AND name.name = ? ORDER BY id";
      return db.column<string>(sql, nodeOf("entity", 0), openingOf(words), words.join(" "));
    },
    observers: async (id) => db.column<string>("SELECT source FROM saw WHERE target = ?", id),
    withTwins: async (id) => withTwins(db, id),
    async sources(kind) {
      const sql = "SELECT id, ref, gone FROM source WHERE kind = ? AND kind != 'note'";
      return db
        .tuples<[string, string, number]>(sql, kind)
        .map(([id, ref, gone]) => ({ id, ref, gone: gone === 1 }));
    },
    documents: async () =>
      db.all(`SELECT id, ref FROM source WHERE kind = 'document' AND kind != 'note'
        UNION ALL SELECT id, ref FROM source WHERE copied`),
    anchors: async () => db.column<string>(ANCHORS),
    anchoredTo: async (path) =>
      db.column<string>("SELECT id FROM anchor JOIN item ON n = item WHERE path = ?", path),
    markedStale: async () => db.column<string>("SELECT id FROM item WHERE orphaned"),
    async unpublished(kind, id) {
      const sql = "SELECT text FROM line JOIN part ON part.n = line.part WHERE key = ? AND file != ?";
      return db.column<string>(sql, `${kind} ${id}`, graphFile).map((line) => JSON.parse(line));
    },
    counts: async () => ({
      ...graphCounts(db),
      passages: db.value<number>("SELECT count(*) FROM passage") ?? 0,
    }),
    incomplete: async () => incompleteCount(db),
    damage: async () => damageOf(db),
    itemsAround: async (path, limit, onlyAccepted) => itemsAround(db, path, limit, onlyAccepted),
    itemsIn: async (set, page) => itemsIn(db, graphFile, set, page),
    topicTrails: async () => topicTrails(db),
    typeProposals: async () => typeProposals(db),
    version: async () => graphVersion(db),
    signatures: async () => signatures(db),
  };
}
