import { ancestorsOf } from "../../../graph/paths.js";
import type { Item } from "../../../graph/standing.js";
import type { Db } from "../database.js";
import { type ItemRow, itemOf, SHOWN } from "../rows.js";
import { GLOBBED, globsOn } from "./globbed.js";

/** Leaps from path to path, where DISTINCT would read a row for every item. */
export const ANCHORS = `WITH RECURSIVE next (path) AS (
    SELECT min(path) FROM anchor
    UNION ALL SELECT (SELECT min(path) FROM anchor WHERE path > next.path) FROM next WHERE path IS NOT NULL
  ) SELECT path FROM next WHERE path IS NOT NULL`;

/** Of a path with more items than this, only that many are ranked, so the time does not grow with the graph. */
const MOST_RANKED = 2000;

const ON_PATH = `SELECT * FROM item
  WHERE ${SHOWN} AND accepted >= ?
    AND n IN (SELECT item FROM anchor WHERE path = ? ORDER BY item DESC LIMIT ${MOST_RANKED})
  ORDER BY rank DESC, since DESC, id LIMIT ?`;
const BY_GLOB = `SELECT * FROM item WHERE ${SHOWN} AND accepted >= :accepted AND ${GLOBBED}
  ORDER BY rank DESC, since DESC, id LIMIT :limit`;

export function itemsAround(db: Db, path: string, limit: number, onlyAccepted = false): Item[] {
  const found = new Map<string, Item>();
  for (const anchor of [path, ...ancestorsOf(path)]) {
    if (found.size >= limit) break;
    for (const row of db.all<ItemRow>(ON_PATH, Number(onlyAccepted), anchor, limit))
      found.set(row.id, itemOf(row));
    if (anchor !== path) continue;
    for (const row of db.all<ItemRow>(BY_GLOB, {
      globs: globsOn(db, path),
      accepted: Number(onlyAccepted),
      limit,
    }))
      found.set(row.id, itemOf(row));
  }
  return [...found.values()].slice(0, limit);
}
