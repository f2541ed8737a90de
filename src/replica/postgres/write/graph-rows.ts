import { pathOfId } from "../../../graph/network.js";
import { keyOf } from "../../../graph/records.js";
import { type Item, isShown } from "../../../graph/standing.js";
import { nameWords, openingOf } from "../../../text/search-terms.js";
import type { HeldItem } from "../../contents.js";
import type { RowAddress } from "../entries.js";
import { citedFacets, type Flag, facet, facetsOf, globsFacet } from "../facets.js";
import { STATE } from "../schema.js";
import { indexed } from "../sql.js";
import type { PartRows } from "./part-rows.js";

/** A common entity is read from every repository at once, so each gives its first citation and its latest. */
const ENTITY_SOURCES = 20;
const RANKS = 99_999;

/** Gives the ids at the ends of the stated ones. */
function putEdges(rows: PartRows): Set<string> {
  const linked = new Set<string>();
  for (const { edge, current, historic } of rows.contents.edges) {
    const { from, relation, to, derived, observations, confidence, since, until, sources } = edge;
    const body = rows.qualify.edge(edge);
    rows.tables.edge.put([
      ...[observations, Math.round(confidence * 1000), derived, current, historic],
      ...[body.id, indexed(from), relation, indexed(to), since, until],
      ...[facetsOf(citedFacets(sources)), JSON.stringify(body)],
    ]);
    for (const end of [from, to]) {
      const path = pathOfId(end);
      if (path !== undefined) rows.file(path, current ? STATE.shown : STATE.superseded);
      if (!derived) linked.add(end);
    }
  }
  return linked;
}

function itemFacets({ item, accepted, orphaned }: HeldItem, unpublished: boolean): string[] {
  const { pinned, paths, globs, status, sources } = item;
  const general = !paths.length && !globs;
  const flags: Record<Flag, boolean> = {
    accepted,
    pinned,
    general,
    orphaned,
    unpublished,
    stale: status === "stale",
  };
  return [
    facet("category", item.category),
    ...Object.entries(flags).flatMap(([flag, set]) => (set ? [facet("flag", flag)] : [])),
    ...paths.map((path) => facet("anchor", path)),
    ...(globs ? [globsFacet(globs)] : []),
    ...sources.flatMap(({ kind, ref }) => (kind === "commit" ? [] : [facet("path", ref)])),
    ...citedFacets(sources),
  ];
}

function putEvents(rows: PartRows, { id, category, since, until, sources }: Item, address: RowAddress): void {
  const put = (event: "stated" | "confirmed" | "superseded", at?: string, citation?: number): void => {
    const place = [Number(event !== "stated"), id, String(citation ?? "").padStart(6, "0"), category].join(
      " ",
    );
    const source = citation === undefined ? undefined : sources[citation];
    if (at) rows.entry("event", at, { at, event, address, source }, place);
  };
  put("stated", since, 0);
  put("superseded", until);
  for (const [citation, { at }] of sources.entries()) if (citation) put("confirmed", at, citation);
}

function putItems(rows: PartRows, linked: ReadonlySet<string>): void {
  const { contents, qualify } = rows;
  const unpublished = new Set(contents.unpublished.map(keyOf));
  for (const held of contents.items) {
    const { id, status, category, since, text, paths, globs, pinned } = held.item;
    const buried = status === "forgotten" || (status === "superseded" && contents.survivors.has(id));
    const state =
      STATE[buried ? "buried" : isShown(status) ? "shown" : (status as "superseded" | "withdrawn")];
    const item = qualify.item(held.item);
    const address = rows.node({
      ...{ id, state, rank: held.rank, type: category, at: since, label: text },
      facets: itemFacets(held, unpublished.has(`item ${id}`)),
      body: { kind: "item", item, linked: linked.has(id) || undefined },
    });
    rows.items.set(id, address);
    for (const path of paths) {
      rows.entry("anchor", path, address.key);
      rows.file(path, STATE.buried);
    }
    if (globs) rows.entry("globs", "", globs);
    if (held.edited) rows.entry("edited", held.edited, item.id, item.id);
    if (pinned && state === STATE.shown) rows.entry("pinned", "", address, `${RANKS - held.rank} ${item.id}`);
    if (state <= STATE.superseded) putEvents(rows, item, address);
  }
}

function putEntities(rows: PartRows): void {
  for (const { entity, live } of rows.contents.entities) {
    const { id, name, aliases, type, observations, sources } = entity;
    const kept = sources.filter((_, at) => !at || at > sources.length - ENTITY_SOURCES);
    rows.node({
      ...{ id, state: live ? STATE.shown : STATE.buried, rank: Math.min(observations, 2 ** 31 - 1) },
      ...{ type: type.toLowerCase(), at: sources[0]?.at, label: [name, ...aliases].join("\n") },
      facets: citedFacets(sources),
      body: {
        kind: "entity",
        entity: { ...entity, sources: kept.map((source) => rows.qualify.cited(source)) },
      },
    });
    for (const words of live ? [name, ...aliases].map(nameWords) : [])
      if (words.length) rows.entry("name", openingOf(words), [words.join(" "), id]);
  }
}

/** The rows of items, entities and edges. */
export function putGraph(rows: PartRows): void {
  const { contents, qualify } = rows;
  putItems(rows, putEdges(rows));
  putEntities(rows);
  for (const record of contents.unpublished) rows.entry("unpublished", keyOf(record), record);
  for (const [id, titles] of contents.trails) rows.entry("trail", "", [qualify.id(id), titles]);
  for (const [id, survivor] of contents.survivors) {
    rows.entry("survivor", id, qualify.id(survivor));
    rows.entry("twin", survivor, qualify.id(id), id);
  }
}
