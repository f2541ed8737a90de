import type { NodeKind } from "../../nodes.js";
import type { KnownVectors, NearQuery, VectorIndex } from "../../vectors.js";
import type { Address } from "../entries.js";
import { meaningOf } from "../occurrences.js";
import { kindOfKey } from "../schema.js";
import { indexed, sql } from "../sql.js";
import { ofKind } from "./filters.js";
import { LIVE } from "./joined.js";
import { type AddressRow, addressOf, rowsAt } from "./lookup.js";
import { cosineWith, nearRows } from "./nearest.js";
import type { Nodes } from "./nodes.js";
import { among, type Scope, type ScopedPart } from "./scope.js";

const WIDER = 4;

export function vectorReader(scope: Scope, nodes: Nodes): VectorIndex {
  let model: string | undefined;
  const embedded = (): ScopedPart[] => scope.parts.filter(({ repository }) => repository.model === model);
  const comparable = (vector: Float32Array, known: KnownVectors): ScopedPart[] =>
    scope.parts.filter(
      ({ repository, dimensions }) => repository.model === known.model && dimensions === vector.length,
    );

  const nearestOf = async (
    kind: NodeKind,
    { vector, limit, admits }: NearQuery,
    parts: readonly ScopedPart[],
  ): Promise<[number, number][]> => {
    // An entity has a row in each repository that knows it.
    for (let most = kind === "entity" ? limit * Math.min(parts.length, WIDER ** 2) : limit; ; most *= WIDER) {
      const rows = await nearRows(scope, {
        vector,
        kind,
        parts,
        admission: nodes.admissionOf(admits),
        limit: most,
      });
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
      const rows = await scope.rows<[...AddressRow, string, string]>(
        sql`SELECT repo, key, state, id, body FROM node WHERE ${scope.all} AND ${ofKind(kind)} AND NOT EXISTS (
          SELECT FROM embedding WHERE repo = node.repo AND key = node.key AND ${among(embedded())})
        ORDER BY at DESC NULLS LAST, repo, key LIMIT ${limit}`,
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
