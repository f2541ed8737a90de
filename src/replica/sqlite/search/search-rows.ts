import type { SourceRecord } from "../../../graph/records.js";
import type { Citation, Status } from "../../../graph/standing.js";
import { kindOf, nodeOf, rowOf } from "../../nodes.js";
import type { Changes, Drawn, Found, FoundPassage } from "../../search.js";
import type { Db } from "../database.js";
import { type EntityRow, entityOf, mergedInto } from "../graph/entity-rows.js";
import { itemsWhere, joinedRecord } from "../rows.js";

export interface PassageRow extends Pick<Citation, "kind" | "ref"> {
  source: string;
  at: string | null;
  title: string;
  heading: string | null;
  place: string | null;
  text: string;
}

export function passageOf(row: PassageRow): FoundPassage {
  const source = { kind: row.kind, ref: row.ref, at: row.at ?? undefined };
  const placed = { heading: row.heading ?? undefined, where: row.place ?? undefined };
  return { text: row.text, title: row.title, ...placed, source, sourceId: row.source };
}

/** Nothing for a node whose row is gone, or for an entity that is not live. */
export function loadNode(db: Db, node: number): Found | undefined {
  const kind = kindOf(node);
  if (kind === "item") {
    const [item] = itemsWhere(db, "n = ?", rowOf(node));
    return item && { kind, item };
  }
  if (kind === "entity") {
    const row = db.get<EntityRow>("SELECT * FROM entity WHERE n = ? AND live", rowOf(node));
    return row && { kind, entity: entityOf(db, row) };
  }
  const row = db.get<PassageRow>("SELECT * FROM passage WHERE n = ?", rowOf(node));
  return row && { kind, passage: passageOf(row) };
}

export function itemsUnchanged(db: Db, nodes: readonly number[], generation: number): number[] {
  const sql =
    "SELECT json_group_array(n) FROM json_each(?) CROSS JOIN item ON n = value WHERE generation <= ?";
  const rows: number[] = JSON.parse(
    db.value<string>(sql, JSON.stringify(nodes.map(rowOf)), generation) ?? "[]",
  );
  return rows.map((n) => nodeOf("item", n));
}

/** The node of the item or entity with this id, or of its twin if it was merged away. */
export function nodeWithId(db: Db, id: string): number | undefined {
  for (const kind of ["entity", "item"] as const) {
    const n = db.value<number>(`SELECT n FROM ${kind} WHERE id = ?`, mergedInto(db, id));
    if (n !== undefined) return nodeOf(kind, n);
  }
  return undefined;
}

type DrawnRow = [
  n: number | null,
  status: Status | null,
  until: string | null,
  text: string,
  version: number,
];

export function drawnFrom(db: Db, sourceId: string): Drawn[] {
  const { saw = {}, where = {} } = joinedRecord<SourceRecord>(db, "source", sourceId) ?? {};
  const sql = `SELECT twin.n, twin.status, twin.until, own.text, own.version
    FROM item AS own LEFT JOIN item AS twin ON twin.id = :twin WHERE own.id = :id`;
  return Object.keys(saw).flatMap((id): Drawn[] => {
    const [row] = db.tuples<DrawnRow>(sql, { id, twin: mergedInto(db, id) });
    if (!row)
      return joinedRecord(db, "item", id)?.purged ? [{ id, status: "forgotten", where: where[id] }] : [];
    const [n, status, until, text, version] = row;
    const quote = version > 0 || status !== "active" ? joinedRecord(db, "item", id)?.quote : undefined;
    return [
      {
        id,
        text,
        edited: version > 0 || undefined,
        quote: typeof quote === "string" ? quote : undefined,
        node: n === null ? undefined : nodeOf("item", n),
        status: status ?? "forgotten",
        until: until ?? undefined,
        where: where[id],
      },
    ];
  });
}

/** How many commits on the default branch changed this file or folder after a time, counted up to `limit`. */
export function changesSince(db: Db, path: string, at: string, limit: number): Changes {
  const first = db.value<number>("SELECT n FROM history WHERE at > ? ORDER BY at, n LIMIT 1", at);
  if (first === undefined) return { count: 0, folder: false };
  const sql = `SELECT count(*) FROM (SELECT DISTINCT touch.n FROM touch CROSS JOIN history ON history.n = touch.n
    WHERE (path = :path OR path BETWEEN :path || '/' AND :path || '/' || char(1114111))
      AND touch.n >= :first AND at > :at AND side IS NULL AND NOT noise LIMIT :limit)`;
  const folder = db.value("SELECT 1 FROM touch WHERE path = ? LIMIT 1", path) === undefined;
  return { count: db.value<number>(sql, { path, first, at, limit }) ?? 0, folder };
}
