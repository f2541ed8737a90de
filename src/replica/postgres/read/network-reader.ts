import { entityId, entityIds } from "../../../graph/ids.js";
import {
  type Entity,
  fileId,
  type GraphEdge,
  type GraphNode,
  NODE_KINDS,
  pathOfId,
} from "../../../graph/network.js";
import { qualified } from "../../../graph/qualified.js";
import type { Item } from "../../../graph/standing.js";
import type { Page } from "../../graph.js";
import type { NetworkReader, NodeFilter } from "../../network.js";
import type { Entries } from "../entries.js";
import { STATE } from "../schema.js";
import { every, indexed, type Sql, sql } from "../sql.js";
import { entriesWithin } from "./changes.js";
import { entitiesCalled } from "./graph-reader.js";
import { EDGE_BODIES, entitiesWith, joinedEdge, LIVE } from "./joined.js";
import { bodiesAt, itemsFrom, itemsOf, standingFor } from "./lookup.js";
import { inList, type Scope } from "./scope.js";

const fileNode = (path: string): GraphNode => ({
  kind: "file",
  id: fileId(path),
  label: path,
  type: "file",
  path,
});
const itemNode = (item: Item): GraphNode => ({
  kind: "item",
  label: item.text,
  type: item.category,
  ...item,
});
const entityNode = (entity: Entity): GraphNode => ({ kind: "entity", label: entity.name, ...entity });

/** For each kind of node, those that pass a filter, and how to read a page of them. */
function listsOf(
  scope: Scope,
  { type = "", search = "", all }: NodeFilter,
): Record<GraphNode["kind"], { from: Sql; read(from: Sql, page: Page): Promise<GraphNode[]> }> {
  const has = (column: Sql): Sql => sql`strpos(lower(${column}), lower(${search}::text COLLATE "C")) > 0`;
  const typed = type && sql`type = ${type.toLowerCase()}`;
  const state = all ? STATE.superseded : STATE.shown;
  const passing = every(typed && sql`bool_or(${typed})`, search && sql`bool_or(${has(sql`label`)})`);
  return {
    entity: {
      from: sql`FROM (SELECT id, sum(rank) AS observations, min(label) AS name FROM node WHERE ${scope.all} AND ${LIVE}
        GROUP BY id HAVING ${passing}) entity`,
      async read(from, page) {
        const ids = (
          await scope.page<[string]>(sql`SELECT id ${from} ORDER BY observations DESC, name, id`, page)
        ).flat();
        const entities = await entitiesWith(scope, ids);
        return ids.flatMap((id) => entities.get(id) ?? []).map(entityNode);
      },
    },
    item: {
      from: itemsFrom(scope, every(sql`state <= ${state}`, typed, search && has(sql`label`))),
      read: async (from, page) => (await itemsOf(scope, from, page)).map(itemNode),
    },
    file: {
      from: sql`FROM entry WHERE ${inList("file")} AND ${scope.all} AND place <= ${String(state)}
        AND ${["", "file"].includes(type.toLowerCase())} AND ${has(sql`key`)}`,
      read: async (from, page) =>
        (await scope.bodies<string>(sql`SELECT body ${from} ORDER BY key`, page)).map(fileNode),
    },
  };
}

function edgesFrom(condition: Sql, all = false): Sql {
  return sql`FROM edge WHERE ${all ? sql`historic` : sql`current`} AND ${condition} GROUP BY id`;
}

async function edgesOf(scope: Scope, from: Sql, page?: Page): Promise<GraphEdge[]> {
  const rows = await scope.page<[string]>(
    sql`SELECT ${EDGE_BODIES} ${from} ORDER BY sum(observations) DESC, id`,
    page,
  );
  return rows.map(([bodies]) => joinedEdge(bodies));
}

async function nodeWith(scope: Scope, id: string): Promise<GraphNode | undefined> {
  const path = pathOfId(id);
  if (path !== undefined) {
    const [[repo] = []] = await scope.rows<[string | null]>(
      sql`SELECT min(repo) ${entriesWithin(scope, "file", path)}`,
    );
    return repo ? fileNode(qualified(scope.nameOf(repo), scope.split(path).bare)) : undefined;
  }
  const { address } = await standingFor(scope, id);
  if (typeof address === "string")
    return [...(await entitiesWith(scope, [address])).values()].map(entityNode)[0];
  const [found] = await bodiesAt(scope, address ? [address] : []);
  return found?.kind === "item" ? itemNode(found.item) : undefined;
}

export function networkReader(scope: Scope): NetworkReader {
  return {
    node: (id) => nodeWith(scope, id),
    async nodes(filter = {}) {
      const { kinds = NODE_KINDS, limit = 2 ** 31, offset = 0 } = filter;
      let nodes: GraphNode[] = [];
      let total = 0;
      for (const [kind, { from, read }] of Object.entries(listsOf(scope, filter))) {
        if (!kinds.includes(kind as GraphNode["kind"])) continue;
        const page = { limit: limit - nodes.length, offset: Math.max(0, offset - total) };
        if (page.limit > 0) nodes = nodes.concat(await read(from, page));
        total += await scope.count(from);
      }
      return { nodes, total };
    },
    async edges({ relations, derived, all, ...page } = {}) {
      const condition = every(
        scope.all,
        derived !== undefined && sql`derived = ${derived}`,
        relations?.length && sql`relation = ANY (${relations}::text[])`,
      );
      const from = edgesFrom(condition, all);
      return {
        edges: await edgesOf(scope, from, page),
        total: await scope.count(sql`FROM (SELECT ${from}) edge`),
      };
    },
    async neighbours(id, { all } = {}) {
      const path = pathOfId(id);
      const { bare, within } = scope.split(path ?? (await standingFor(scope, id)).id);
      const end = indexed(path === undefined ? bare : fileId(bare));
      return edgesOf(scope, edgesFrom(sql`(head = ${end} OR tail = ${end}) AND ${within}`, all));
    },
    async named(name) {
      const ids: string[] = [];
      for (const id of entityIds(name)) ids.push((await standingFor(scope, id)).id);
      const entities = await entitiesWith(scope, ids);
      const found = ids.flatMap((id) => entities.get(id) ?? []);
      const exact = found.find((entity) => entityId(entity.name) === entityId(name)) ?? found[0];
      if (exact) return [exact];
      const wanted = name.normalize("NFC").trim().toLowerCase();
      const called = await entitiesWith(scope, await entitiesCalled(scope, name));
      return [...called.values()].filter((entity) =>
        [entity.name, ...entity.aliases].some((each) => each.toLowerCase() === wanted),
      );
    },
    async timeline({ ids, category, since = "", until = "", limit }) {
      const condition = every(
        ids && sql`split_part(place, ' ', 2) = ANY (${ids.flatMap((id) => scope.spellings(id))}::text[])`,
        category && sql`split_part(place, ' ', 4) = ${category}`,
      );
      const from = sql`FROM entry WHERE ${inList("event")} AND key BETWEEN ${since} AND ${`${until}~`} AND ${scope.all} AND ${condition}`;
      const found = await scope.bodies<Entries["event"]>(
        sql`SELECT body ${from} ORDER BY key DESC, place DESC`,
        { limit },
      );
      const addresses = found.flatMap(({ address }) => address ?? []);
      const bodies = await bodiesAt(scope, addresses);
      const items = new Map(addresses.map((address, at) => [address, (bodies[at] as { item: Item }).item]));
      const events = found.map(({ address, ...event }) =>
        address ? { ...event, item: items.get(address) } : event,
      );
      return { events: events.reverse(), total: await scope.count(from) };
    },
  };
}
