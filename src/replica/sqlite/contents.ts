import { join } from "../../graph/join.js";
import type { GraphRecord } from "../../graph/records.js";
import type { Contents, HeldEdge, HeldPassage } from "../contents.js";
import { nodeOf, rowOf } from "../nodes.js";
import type { Db } from "./database.js";
import { type EntityRow, entityOf, mergedInto } from "./graph/entity-rows.js";
import { damageOf, graphCounts, incompleteCount } from "./graph/graph-reader.js";
import { Links } from "./graph/links.js";
import { topicTrails } from "./graph/page-rows.js";
import { type ItemRow, itemOf } from "./rows.js";
import { drawnFrom, type PassageRow, passageOf } from "./search/search-rows.js";
import { type CommitRow, commitOf } from "./sources/history.js";

/** What git holds. The text of any other source, such as a pull request's thread, is this clone's own copy. */
const SHARED_PASSAGES = `SELECT *,
  (SELECT json_group_array(name) FROM name WHERE node = n + ${nodeOf("passage", 0)}) AS names FROM passage WHERE kind IN ('document', 'comment')
  OR kind = 'commit' AND ref IN (SELECT sha FROM history WHERE side IS NULL)
  OR source IN (SELECT id FROM source WHERE copied) ORDER BY kind, ref, source, n`;

function* records(db: Db): Iterable<GraphRecord> {
  const sql = "SELECT '[' || group_concat(text) || ']' FROM line GROUP BY key";
  for (const lines of db.column<string>(sql)) yield (JSON.parse(lines) as GraphRecord[]).reduce(join);
}

function* items(db: Db): Contents["items"] {
  type Row = ItemRow & { rank: number; accepted: number; orphaned: number; twin: string | null };
  for (const row of db.all<Row>("SELECT * FROM item ORDER BY id")) {
    const { rank, accepted, orphaned, twin } = row;
    yield { item: itemOf(row), rank, accepted: !!accepted, orphaned: !!orphaned, edited: twin ?? undefined };
  }
}

function* passages(db: Db): Iterable<HeldPassage> {
  const counted = new Map<string, number>();
  for (const row of db.all<PassageRow & { names: string }>(SHARED_PASSAGES)) {
    const source = `${row.kind} ${row.source} ${row.ref}`;
    const position = counted.get(source) ?? 0;
    counted.set(source, position + 1);
    yield { passage: passageOf(row), position, names: JSON.parse(row.names) };
  }
}

function* edges(db: Db): Iterable<HeldEdge> {
  const current = new Map(new Links(db, false).all().map((edge) => [edge.id, edge]));
  for (const edge of new Links(db, true).all())
    yield { edge, current: current.delete(edge.id), historic: true };
  for (const edge of current.values()) yield { edge, current: true, historic: false };
}

function* commits(db: Db): Contents["commits"] {
  const sql = `SELECT *, (SELECT json_group_array(json_array(touch.path, status)) FROM json_each(changes)
    CROSS JOIN touch ON touch.path = value ->> 1 AND touch.n = history.n) AS touches FROM history WHERE side IS NULL`;
  for (const row of db.all<CommitRow & { noise: number; touches: string }>(sql))
    yield { commit: commitOf(row), noise: !!row.noise, touches: JSON.parse(row.touches) };
}

/** The long lists are read as they are walked, so call it inside a transaction. */
export function contentsOf(db: Db, graphFile: string): Contents {
  const inbox = "SELECT text FROM part CROSS JOIN line ON line.n BETWEEN first AND last WHERE file != ?";
  type DocumentRow = Omit<Contents["documents"][number], "links"> & { links: string };
  return {
    records: records(db),
    unpublished: db.column<string>(inbox, graphFile).map((line) => JSON.parse(line)),
    items: items(db),
    entities: db
      .all<EntityRow & { live: number }>("SELECT * FROM entity ORDER BY id")
      .map((row) => ({ entity: entityOf(db, row), live: !!row.live })),
    passages: passages(db),
    edges: edges(db),
    commits: commits(db),
    documents: db
      .all<DocumentRow>("SELECT id, kind, ref, standing, links FROM document")
      .map((row) => ({ ...row, links: JSON.parse(row.links) })),
    drawnFrom: (id) =>
      drawnFrom(db, id).map(({ node, ...drawn }) => ({
        ...drawn,
        item: node === undefined ? undefined : db.value("SELECT id FROM item WHERE n = ?", rowOf(node)),
      })),
    survivors: new Map(db.column<string>("SELECT id FROM merged").map((id) => [id, mergedInto(db, id)])),
    trails: topicTrails(db),
    counts: graphCounts(db),
    incomplete: incompleteCount(db),
    damage: damageOf(db),
  };
}
