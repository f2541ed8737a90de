import { namesIn, openingsIn, pathsIn, shasIn } from "../../named.js";
import { kindOf, nodeOf, rowOf } from "../../nodes.js";
import type { EdgeQuery, FoundEdge, Mention, SearchFilter } from "../../search.js";
import type { Db } from "../database.js";
import { mergedInto, withTwins } from "../graph/entity-rows.js";
import { SHOWN } from "../rows.js";
import { conditionOn } from "./search-filter.js";

/** An entity that was merged away answers to its twin's node. */
function standingFor(db: Db, node: number): number | undefined {
  if (kindOf(node) !== "entity") return node;
  const [id, live] =
    db.tuples<[string, number]>("SELECT id, live FROM entity WHERE n = ?", rowOf(node))[0] ?? [];
  if (live || id === undefined) return live ? node : undefined;
  const n = db.value<number>("SELECT n FROM entity WHERE id = ? AND live", mergedInto(db, id));
  return n === undefined ? undefined : nodeOf("entity", n);
}

export function mentionsIn(db: Db, text: string): Mention[] {
  const sql = "SELECT name, node FROM name WHERE opening IN (SELECT value FROM json_each(?))";
  const names = db.tuples<[string, number]>(sql, JSON.stringify(openingsIn(text)));
  return namesIn(text, names, (node) => standingFor(db, node));
}

/** The stated edges of an entity or item that hold now, or held on `filter.asOf`; the best attested first. */
export function edgesOf(
  db: Db,
  id: string,
  { end, relation, limit }: EdgeQuery,
  filter: SearchFilter,
): FoundEdge[] {
  const ids = withTwins(db, id);
  // Most items have none, and this finds that out in a tenth of the time.
  const any = "SELECT 1 FROM edge WHERE head = :id UNION ALL SELECT 1 FROM edge WHERE tail = :id";
  if (!ids.some((id) => db.value(any, { id }))) return [];
  const [condition, values] = conditionOn(db, "edge", filter);
  const ends = (end ? [end] : ["from", "to"]).map(
    (each) => `${each === "from" ? "head" : "tail"} IN (SELECT value FROM json_each(:ids))`,
  );
  const sql = `SELECT id, head, relation, tail, confidence, sources FROM edge
    WHERE (${ends.join(" OR ")}) AND live AND relation = coalesce(:relation, relation)
      AND (until IS NULL OR until > :asOf || '~') AND ${condition} ORDER BY confidence DESC, since DESC, id LIMIT :limit`;
  return db
    .tuples<[string, string, string, string, number, string]>(sql, {
      asOf: null,
      ...values,
      ids: JSON.stringify(ids),
      relation,
      limit,
    })
    .map(([id, head, relation, tail, confidence, sources]) => ({
      id,
      from: mergedInto(db, head),
      relation,
      to: mergedInto(db, tail),
      confidence,
      sources: JSON.parse(sources),
    }))
    .filter(({ from, to }) => from !== to);
}

/** The first passage of each commit that a text names by its sha. */
export function commitsNamed(db: Db, text: string): number[] {
  const sql = "SELECT n FROM passage WHERE kind = 'commit' AND ref BETWEEN ? AND ? LIMIT 1";
  return shasIn(text)
    .flatMap((sha) => db.column<number>(sql, sha, `${sha}~`))
    .map((n) => nodeOf("passage", n));
}

/** The best items about each file or folder that a text names by its path from the project's root. */
export function itemsAnchored(db: Db, text: string, limit: number): number[] {
  const sql = `SELECT n FROM anchor CROSS JOIN item ON n = item WHERE path = ? AND ${SHOWN} ORDER BY rank DESC, id LIMIT ?`;
  return pathsIn(text)
    .flatMap((path) => db.column<number>(sql, path, limit))
    .map((n) => nodeOf("item", n));
}

/** The first passage of each document that this one links to. */
export function documentsLinked(db: Db, sourceId: string): number[] {
  const sql = `SELECT min(n) FROM document, json_each(links) CROSS JOIN passage ON passage.kind = 'document' AND passage.ref = value
    WHERE document.id = ? GROUP BY value`;
  return db.column<number>(sql, sourceId).map((n) => nodeOf("passage", n));
}
