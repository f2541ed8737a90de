import { groupBy } from "../../../graph/group-by.js";
import { contentHash } from "../../../graph/ids.js";
import { join } from "../../../graph/join.js";
import { ancestorsOf } from "../../../graph/paths.js";
import { qualified } from "../../../graph/qualified.js";
import { CATEGORIES, type GraphRecord } from "../../../graph/records.js";
import type { Item } from "../../../graph/standing.js";
import { nameWords, openingOf } from "../../../text/search-terms.js";
import type { Counts, GraphReader, ItemSet } from "../../graph.js";
import { flagged, hasAny } from "../facets.js";
import { firstKey, kindOfKey, STATE } from "../schema.js";
import { every, indexed, raw, type Sql, sql, startsWith } from "../sql.js";
import { aboutPath, globsOn, ofKind } from "./filters.js";
import { LIVE } from "./joined.js";
import { anchoredFrom, itemsFrom, itemsOf, SHOWN, standingFor } from "./lookup.js";
import { inList, type Scope } from "./scope.js";

const SETS: Record<ItemSet, Sql> = {
  stale: flagged("stale"),
  unpublished: flagged("unpublished"),
  superseded: raw(`state = ${STATE.superseded}`),
};

function idIn(scope: Scope, repo: string, kind: string, id: string): string {
  return kind === "entity" ? id : qualified(scope.nameOf(repo), id);
}

/** Only a record's own id is qualified. Those of an entity are joined. */
async function recordsWhere<R extends GraphRecord>(scope: Scope, condition: Sql): Promise<R[]> {
  const rows = await scope.page<[string, string]>(
    sql`SELECT repo, body FROM entry WHERE ${inList("record")} AND ${condition} ORDER BY key, repo`,
  );
  const records = rows.map(([repo, body]): R => {
    const record: R = JSON.parse(body);
    return { ...record, id: idIn(scope, repo, record.kind, record.id) };
  });
  return [...groupBy(records, ({ id }) => id).values()].map((same) => same.reduce(join));
}

async function idsOf(scope: Scope, from: Sql): Promise<string[]> {
  const rows = await scope.page<[string, string]>(sql`SELECT repo, id ${from} ORDER BY id, repo`);
  return rows.map(([repo, id]) => idIn(scope, repo, "item", id));
}

async function countsOf(scope: Scope): Promise<Counts> {
  const all = (await scope.summaries()).map(({ counts }) => counts);
  const sum = (of: (counts: Counts) => number): number =>
    all.reduce((total, counts) => total + of(counts), 0);
  const sums = <Key extends string>(
    keys: readonly Key[],
    of: (counts: Counts) => Record<Key, number>,
  ): Record<Key, number> =>
    Object.fromEntries(keys.map((key) => [key, sum((counts) => of(counts)[key])])) as Record<Key, number>;
  return {
    ...sums(["items", "edges", "sources", "passages"], (counts) => counts),
    byCategory: sums(CATEGORIES, ({ byCategory }) => byCategory),
    byStatus: sums(["active", "stale", "withdrawn", "superseded", "forgotten"], ({ byStatus }) => byStatus),
    entities: await scope.count(
      sql`FROM (SELECT DISTINCT id FROM node WHERE ${scope.all} AND ${LIVE}) entity`,
    ),
  };
}

async function itemsAround(scope: Scope, path: string, limit: number, onlyAccepted = false): Promise<Item[]> {
  const { bare, within } = scope.split(path);
  const wanted = every(SHOWN, onlyAccepted && flagged("accepted"));
  const anchored = (anchor: string): Sql =>
    sql`${anchoredFrom(scope, path.slice(0, path.length - bare.length) + anchor)} WHERE ${wanted}`;
  const globs = await globsOn(scope, path);
  const globbed = globs.length ? [itemsFrom(scope, every(within, wanted, hasAny(globs)))] : [];
  const found = new Map<string, Item>();
  for (const from of [anchored(bare), ...globbed, ...ancestorsOf(bare).map(anchored)]) {
    if (found.size < limit)
      for (const item of await itemsOf(scope, from, { limit })) found.set(item.id, item);
  }
  return [...found.values()].slice(0, limit);
}

async function signatures(scope: Scope): Promise<Map<string, string>> {
  const nodes = await scope.page<[string, number, string, string]>(sql`SELECT repo, key, id, digest FROM node
    WHERE ${scope.all} AND key < ${raw(firstKey("passage"))} AND ${SHOWN} ORDER BY repo, key`);
  const edges = await scope.page<[string, string]>(
    sql`SELECT 'edge ' || id, digest FROM edge WHERE ${scope.all} AND NOT derived ORDER BY repo, id`,
  );
  const named = nodes.map(([repo, key, id, digest]): [string, string] => [
    `${kindOfKey(key)} ${idIn(scope, repo, kindOfKey(key), id)}`,
    digest,
  ]);
  const groups = groupBy([...named, ...edges], ([name]) => name);
  return new Map([...groups].map(([name, same]) => [name, same.map(([, digest]) => digest).join()]));
}

export async function entitiesCalled(scope: Scope, name: string): Promise<string[]> {
  const words = nameWords(name);
  const names = await scope.entries("name", openingOf(words));
  const ids = names.flatMap(([each, id]) => (each === words.join(" ") && typeof id === "string" ? [id] : []));
  return [...new Set(ids)].sort();
}

export function graphReader(scope: Scope): GraphReader {
  return {
    async record<R extends GraphRecord>(kind: R["kind"], id: string): Promise<R | undefined> {
      const { bare, within } = scope.split(id);
      return (await recordsWhere<R>(scope, sql`key = ${indexed(`${kind} ${bare}`)} AND ${within}`))[0];
    },
    records: (kind) => recordsWhere(scope, sql`${startsWith(sql`key`, `${kind} `)} AND ${scope.all}`),
    async ids(kind, prefix = "", limit = -1) {
      const { bare, within } = scope.split(prefix);
      const rows = await scope.page<[string, string]>(
        sql`SELECT DISTINCT key, ${raw(kind === "entity" ? "0" : "repo")} FROM entry
          WHERE ${inList("record")} AND ${startsWith(sql`key`, `${kind} ${bare}`)} AND ${within} ORDER BY 1, 2`,
        { limit },
      );
      return rows.map(([key, repo]) => idIn(scope, repo, kind, key.slice(kind.length + 1)));
    },
    async item(id) {
      const { bare, within } = scope.split(id);
      const from = sql`FROM node WHERE id = ${indexed(bare)} AND ${within} AND ${ofKind("item")}`;
      return (await itemsOf(scope, from, { limit: 1 }, sql`state, repo`))[0];
    },
    async items({ path, category, all, pinned, accepted, general, ...page } = {}) {
      const condition = every(
        !all && SHOWN,
        category && sql`type = ${category}`,
        pinned && flagged("pinned"),
        accepted !== undefined && sql`(${flagged("accepted")}) = ${accepted}`,
        general && flagged("general"),
        path && (await aboutPath(scope, path)),
      );
      return itemsOf(scope, itemsFrom(scope, condition), page);
    },
    editedTo: async (textId) => (await scope.entries("edited", textId))[0],
    survivor: async (id) => (await standingFor(scope, id)).id,
    entitiesCalled: (name) => entitiesCalled(scope, name),
    observers: (id) => scope.entries("observer", id),
    withTwins: async (id) => [...new Set([id, ...(await scope.entries("twin", id))])],
    sources: (kind) => scope.entries("source", "", kind),
    documents: () => scope.entries("document"),
    async anchors() {
      const rows = await scope.page<[string, string]>(
        sql`SELECT DISTINCT repo, key FROM entry WHERE ${inList("anchor")} AND ${scope.all}`,
      );
      return rows.map(([repo, path]) => qualified(scope.nameOf(repo), path)).sort();
    },
    anchoredTo: (path) => idsOf(scope, anchoredFrom(scope, path)),
    markedStale: () => idsOf(scope, itemsFrom(scope, flagged("orphaned"))),
    unpublished: async <R extends GraphRecord>(kind: string, id: string) =>
      (await scope.entries("unpublished", id, `${kind} `)) as R[],
    counts: () => countsOf(scope),
    incomplete: async () => (await scope.summaries()).reduce((sum, { incomplete }) => sum + incomplete, 0),
    damage: async () => (await scope.summaries()).flatMap(({ damage }) => damage),
    itemsAround: (path, limit, onlyAccepted) => itemsAround(scope, path, limit, onlyAccepted),
    async itemsIn(set, page) {
      const from = itemsFrom(scope, SETS[set]);
      return {
        items: await itemsOf(scope, from, page, sql`at DESC NULLS LAST, id, repo`),
        total: await scope.count(from),
      };
    },
    topicTrails: async () => new Map(await scope.entries("trail")),
    typeProposals: () => scope.entries("proposal"),
    version: async () =>
      contentHash(scope.parts.map(({ repository }) => repository.name + repository.version).join()),
    signatures: () => signatures(scope),
  };
}
