import { NODE_KINDS, type NodeKind } from "../../nodes.js";
import type { KnownVectors, NearQuery, VectorIndex } from "../../vectors.js";
import type { Address } from "../entries.js";
import { meaningOf } from "../occurrences.js";
import { kindOfKey, SIGN_BITS, SIGN_COLUMNS } from "../schema.js";
import { signsOf } from "../signs.js";
import { every, indexed, raw, type Sql, sql } from "../sql.js";
import { ofKind } from "./filters.js";
import { LIVE } from "./joined.js";
import { type AddressRow, addressOf, rowsAt } from "./lookup.js";
import type { Admission, Nodes } from "./nodes.js";
import { among, type Scope, type ScopedPart } from "./scope.js";

/** Signs only approximate a cosine, so more nodes are scored than are wanted: this times the cube root of them all. */
const MARGIN = 8;
const WIDER = 4;

type NearRow = [...AddressRow, id: string, cosine: number];

/** The subquery makes the database parse it once, and not for each row. */
function cosineWith(vector: Float32Array): Sql {
  return sql`-(vector <#> (SELECT ${`[${Array.from(vector, (value) => value.toPrecision(5))}]`}::text::halfvec))`;
}

/**
 * The nodes whose signs are nearest. Every sign of these repositories is compared, and no others: an index of
 * neighbours would answer by the order in which it was built, and by repositories that the reader may not see.
 */
function shortlist(vector: Float32Array, kind: NodeKind, parts: readonly ScopedPart[], size: number): Sql {
  const bits = sql`${`x${signsOf(vector).toString("hex")}`}::bit(${raw(SIGN_BITS)})`;
  const distances = SIGN_COLUMNS.map((column) => `${column} <~> question`).join();
  return sql`SELECT repo AS r, key AS k FROM (SELECT ${bits} AS question) asked, LATERAL (
      SELECT ctid AS row FROM signs WHERE kind = ${raw(NODE_KINDS.indexOf(kind))} AND ${among(parts)}
      ORDER BY least(${raw(distances)}), digest LIMIT ${size}) near,
    LATERAL (SELECT repo, unnest(keys) AS key, unnest(ARRAY[${raw(distances)}]) AS distance FROM signs WHERE ctid = row) sign
    WHERE key IS NOT NULL ORDER BY distance, repo, key LIMIT ${size}`;
}

export function vectorReader(scope: Scope, nodes: Nodes): VectorIndex {
  let model: string | undefined;
  const embedded = (): ScopedPart[] => scope.parts.filter(({ repository }) => repository.model === model);
  const comparable = (vector: Float32Array, known: KnownVectors): ScopedPart[] =>
    scope.parts.filter(
      ({ repository, dimensions }) => repository.model === known.model && dimensions === vector.length,
    );

  /** The nearest `limit` rows that are admitted. */
  const nearRows = async (
    vector: Float32Array,
    kind: NodeKind,
    parts: readonly ScopedPart[],
    { state, condition }: Admission,
    limit: number,
  ): Promise<NearRow[]> => {
    const count = parts.reduce((sum, part) => sum + part.embedded[kind], 0);
    if (!count) return [];
    const admitted = every(kind === "entity" ? LIVE : sql`state <= ${state}`, condition);
    const size = limit + Math.ceil(MARGIN * Math.cbrt(count));
    const rows = await scope.rows<NearRow>(sql`SELECT r, k, state, id, cosine FROM (
        SELECT r, k, (SELECT ${cosineWith(vector)} FROM embedding WHERE repo = r AND key = k) AS cosine
        FROM (${shortlist(vector, kind, parts, size)}) shortlist ORDER BY cosine DESC, r, k OFFSET 0) scored,
      LATERAL (SELECT state, id FROM node WHERE repo = r AND key = k AND ${admitted} LIMIT 1) node
      ORDER BY cosine DESC, r, k LIMIT ${limit}`);
    if (rows.length === limit || size >= count) return rows;
    // So few pass that it is quicker to score them all.
    return scope.rows<NearRow>(sql`SELECT repo, key, state, id, cosine FROM node, LATERAL (
        SELECT ${cosineWith(vector)} AS cosine FROM embedding WHERE repo = node.repo AND key = node.key LIMIT 1) scored
      WHERE ${among(parts)} AND ${ofKind(kind)} AND ${admitted} ORDER BY cosine DESC, repo, key LIMIT ${limit}`);
  };

  const nearestOf = async (
    kind: NodeKind,
    { vector, limit, admits }: NearQuery,
    parts: readonly ScopedPart[],
  ): Promise<[number, number][]> => {
    // An entity has a row in each repository that knows it.
    for (let most = kind === "entity" ? limit * parts.length : limit; ; most *= WIDER) {
      const rows = await nearRows(vector, kind, parts, nodes.admissionOf(admits), most);
      const cosines = new Map<number, number>();
      for (const row of rows) {
        const address: Address = kindOfKey(row[1]) === "entity" ? row[3] : addressOf(row);
        const node = nodes.numberOf(address);
        if (!cosines.has(node)) cosines.set(node, row[4]);
      }
      await nodes.checked();
      const found = [...cosines].filter(([node]) => !admits || admits(node));
      if (found.length >= limit || rows.length < most) return found.slice(0, limit);
    }
  };

  return {
    size: async () => scope.sum(({ repository }) => repository.texts),
    async track(known) {
      model = known.model;
    },
    async waiting(kind, limit) {
      const rows = await scope.page<[...AddressRow, string, string]>(
        sql`SELECT repo, key, state, id, body FROM node WHERE ${scope.all} AND ${ofKind(kind)} AND NOT EXISTS (
          SELECT FROM embedding WHERE repo = node.repo AND key = node.key AND ${among(embedded())})
        ORDER BY at DESC NULLS LAST, repo, key`,
        { limit },
      );
      const waiting = rows.map((row) => ({
        node: nodes.numberOf(kind === "entity" ? row[3] : addressOf(row)),
        text: meaningOf(JSON.parse(row[4])),
      }));
      await nodes.checked();
      return waiting;
    },
    async countWaiting(kinds) {
      const waiting = (kind: NodeKind): number =>
        scope.sum((part) => part.sizes[kind] - (part.repository.model === model ? part.embedded[kind] : 0));
      return kinds.reduce((sum, kind) => sum + waiting(kind), 0);
    },
    settle: () =>
      Promise.reject(new Error("A reader of the hub writes nothing: vectors come with an update.")),
    async nearest(query, known) {
      const parts = comparable(query.vector, known);
      const found: [number, number][] = [];
      for (const kind of query.limit && parts.length ? query.kinds : [])
        found.push(...(await nearestOf(kind, query, parts)));
      return found.sort((a, b) => b[1] - a[1]).slice(0, query.limit);
    },
    async cosines(vector, wanted, known) {
      const parts = comparable(vector, known);
      const repos = new Set(parts.map(({ id }) => id));
      const rows = nodes.rowsOf(wanted).filter(({ repo }) => repos.has(repo));
      const cosines = new Map<number, number>();
      const ofRows = sql`SELECT n, ${cosineWith(vector)} FROM ${rowsAt("embedding", rows)} ORDER BY n`;
      for (const [n, cosine] of rows.length ? await scope.rows<[string, number]>(ofRows) : [])
        cosines.set(rows[Number(n) - 1]?.node as number, cosine);
      const ids = wanted
        .map((node) => nodes.addressOf(node))
        .filter((address) => typeof address === "string");
      if (!ids.length) return cosines;
      const ofEntities = sql`SELECT id, max(${cosineWith(vector)}) FROM node JOIN embedding USING (repo, key)
        WHERE id = ANY (${ids.map(indexed)}::text[]) AND ${among(parts)} AND ${LIVE} GROUP BY id ORDER BY id`;
      for (const [id, cosine] of await scope.rows<[string, number]>(ofEntities))
        cosines.set(nodes.numberOf(id), cosine);
      return cosines;
    },
  };
}
