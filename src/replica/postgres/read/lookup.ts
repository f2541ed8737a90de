import { qualified } from "../../../graph/qualified.js";
import type { Item } from "../../../graph/standing.js";
import type { Page } from "../../graph.js";
import type { Address, RowAddress } from "../entries.js";
import { firstKey, kindOfKey, type NodeBody, STATE } from "../schema.js";
import { indexed, raw, type Sql, sql } from "../sql.js";
import { ofKind } from "./filters.js";
import { inList, type Scope } from "./scope.js";

export const SHOWN = raw(`state = ${STATE.shown}`);
export const BEST_FIRST = sql`rank DESC, at DESC NULLS LAST, id, repo`;

export type AddressRow = [repo: string, key: number, state: number];

export function addressOf([repo, key, state]: readonly [...AddressRow, ...unknown[]]): RowAddress {
  return { repo: Number(repo), key, state };
}

/** The rows of a table that have these addresses, as a table with the column `n`, which counts them from 1. */
export function rowsAt(table: "node" | "embedding", addresses: readonly RowAddress[]): Sql {
  const [repos, keys] = [addresses.map(({ repo }) => repo), addresses.map(({ key }) => key)];
  return sql`unnest(${`{${repos}}`}::bigint[], ${`{${keys}}`}::integer[]) WITH ORDINALITY wanted (r, k, n),
    LATERAL (SELECT * FROM ${raw(table)} WHERE repo = r AND key = k LIMIT 1) ${raw(table)}`;
}

/** In the same order. */
export async function bodiesAt(
  scope: Scope,
  addresses: readonly RowAddress[],
): Promise<(NodeBody | undefined)[]> {
  const bodies: (NodeBody | undefined)[] = addresses.map(() => undefined);
  const statement = sql`SELECT n, body FROM ${rowsAt("node", addresses)}`;
  for (const [n, body] of addresses.length ? await scope.rows<[string, string]>(statement) : [])
    bodies[Number(n) - 1] = JSON.parse(body);
  return bodies;
}

export function itemsFrom(scope: Scope, condition: Sql): Sql {
  return sql`FROM node WHERE ${scope.all} AND ${ofKind("item")} AND ${condition}`;
}

export async function itemsOf(scope: Scope, from: Sql, page: Page, order = BEST_FIRST): Promise<Item[]> {
  const bodies = await scope.bodies<{ item: Item }>(sql`SELECT body ${from} ORDER BY ${order}`, page);
  return bodies.map(({ item }) => item);
}

/** The items that are anchored to exactly this path. */
export function anchoredFrom(scope: Scope, path: string): Sql {
  const { bare, within } = scope.split(path);
  return sql`FROM (SELECT repo AS r, body::integer AS k FROM entry WHERE ${inList("anchor")} AND key = ${indexed(bare)} AND ${within}) anchor,
    LATERAL (SELECT * FROM node WHERE repo = r AND key = k LIMIT 1) node`;
}

/**
 * The item or entity that stands for an id after every merge. An entity that one repository merged away is still
 * itself while it is live in another.
 */
export async function standingFor(scope: Scope, id: string): Promise<{ id: string; address?: Address }> {
  for (let [next, merged] = [id, false]; ; merged = true) {
    const { bare, within } = scope.split(next);
    const [row] = await scope.rows<[...AddressRow, string | null]>(sql`SELECT repo, key, state,
        (SELECT body FROM entry WHERE ${inList("survivor")} AND key = node.id AND repo = node.repo LIMIT 1)
      FROM node WHERE id = ${indexed(bare)} AND ${within} AND key < ${raw(firstKey("passage"))} ORDER BY state, repo LIMIT 1`);
    if (!row) return { id: next };
    if (row[3] && !merged) next = JSON.parse(row[3]);
    else if (kindOfKey(row[1]) === "entity") return { id: bare, address: bare };
    else return { id: qualified(scope.nameOf(row[0]), bare), address: addressOf(row) };
  }
}
