import { join } from "../../graph/join.js";
import type { Category, GraphRecord } from "../../graph/records.js";
import type { Item, Status } from "../../graph/standing.js";
import type { Db } from "./database.js";

/** The condition on `item` rows that are shown. */
export const SHOWN = "status IN ('active', 'stale')";

export interface ItemRow {
  n: number;
  id: string;
  status: Status;
  category: Category;
  pinned: number;
  paths: string;
  globs: string | null;
  observations: number;
  confidence: number;
  since: string | null;
  until: string | null;
  successor: string | null;
  /** The version of its text. */
  version: number;
  broken: string | null;
  text: string;
  sources: string;
}

export function itemOf(row: ItemRow): Item {
  return {
    id: row.id,
    text: row.text,
    category: row.category,
    paths: JSON.parse(row.paths),
    ...(row.globs && { globs: JSON.parse(row.globs) }),
    status: row.status,
    observations: row.observations,
    confidence: row.confidence,
    sources: JSON.parse(row.sources),
    pinned: row.pinned === 1,
    since: row.since ?? undefined,
    until: row.until ?? undefined,
    supersededBy: row.successor ?? undefined,
    broken: row.broken ? JSON.parse(row.broken) : undefined,
  };
}

/** The join of every line, in any file, that has this kind and id. */
export function joinedRecord<R extends GraphRecord>(db: Db, kind: R["kind"], id: string): R | undefined {
  const lines = db.column<string>("SELECT text FROM line WHERE key = ?", `${kind} ${id}`);
  return lines.length ? lines.map((line): R => JSON.parse(line)).reduce(join) : undefined;
}

const READ =
  "id, text, category, paths, globs, status, observations, confidence, sources, pinned, since, until, successor, broken";

/** The items whose rows a clause picks. A search reads hundreds, and tuples cost half of what whole rows do. */
export function itemsWhere(db: Db, clause: string, ...values: unknown[]): Item[] {
  return db
    .tuples(`SELECT ${READ} FROM item WHERE ${clause}`, ...values)
    .map(
      ([
        id,
        text,
        category,
        paths,
        globs,
        status,
        observations,
        confidence,
        sources,
        pinned,
        since,
        until,
        successor,
        broken,
      ]) =>
        itemOf({
          id,
          text,
          category,
          paths,
          globs,
          status,
          observations,
          confidence,
          sources,
          pinned,
          since,
          until,
          successor,
          broken,
        } as ItemRow),
    );
}
