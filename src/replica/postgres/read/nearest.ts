import { NODE_KINDS, type NodeKind } from "../../nodes.js";
import { SIGN_COLUMNS } from "../schema.js";
import { signsOf } from "../signs.js";
import { every, raw, type Sql, sql } from "../sql.js";
import { ofKind } from "./filters.js";
import { LIVE } from "./joined.js";
import type { AddressRow } from "./lookup.js";
import type { Admission } from "./nodes.js";
import { among, type Scope, type ScopedPart } from "./scope.js";

/** Signs only approximate a cosine, so more nodes are scored than are wanted: this times the cube root of them all. */
const MARGIN = 8;
const LONGEST_SHORTLIST = 20_000;
const DISTANCES = raw(SIGN_COLUMNS.map((column) => `${column} <~> question`).join());

/** `place` counts the nearer nodes too that are not admitted. */
export type NearRow = [...AddressRow, id: string, cosine: number, place?: string];

export interface Nearness {
  vector: Float32Array;
  kind: NodeKind;
  /** Those whose vectors compare with it. */
  parts: readonly ScopedPart[];
  admission: Admission;
  limit: number;
}

/** The subquery makes the database parse it once, and not for each row. */
export function cosineWith(vector: Float32Array): Sql {
  return sql`-(vector <#> (SELECT ${`[${Array.from(vector, (value) => value.toPrecision(5))}]`}::text::halfvec))`;
}

/**
 * The nodes whose signs are nearest. Every sign of these repositories is compared, and no others: an index of
 * neighbours would answer by the order in which it was built, and by repositories that the reader may not see.
 */
function shortlist({ vector, kind, parts }: Nearness, size: number): Sql {
  // A cast to a fixed length would be made again for every comparison.
  const signs = sql`${`x${signsOf(vector).toString("hex")}`}::varbit`;
  // Once there are `size` rows, as many signs lie within their worst's best, so no farther one needs sorting.
  return sql`SELECT repo AS r, key AS k FROM (SELECT ${signs} AS question) asked, LATERAL (
      SELECT row, CASE WHEN count(*) OVER () = ${size} THEN max(best) OVER () ELSE 'Infinity' END AS farthest FROM (
        SELECT ctid AS row, least(${DISTANCES}) AS best FROM signs
        WHERE kind = ${raw(NODE_KINDS.indexOf(kind))} AND ${among(parts)} ORDER BY best, digest LIMIT ${size}) first) near,
    LATERAL (SELECT repo, unnest(keys) AS key, unnest(ARRAY[${DISTANCES}]) AS distance FROM signs WHERE ctid = row) sign
    WHERE distance <= farthest ORDER BY distance, repo, key LIMIT ${size}`;
}

/** The nearest rows that are admitted. */
export async function nearRows(scope: Scope, nearness: Nearness): Promise<NearRow[]> {
  const { vector, kind, parts, admission, limit } = nearness;
  const count = parts.reduce((sum, part) => sum + part.embedded[kind], 0);
  if (!count) return [];
  const cosine = cosineWith(vector);
  const admitted = every(kind === "entity" ? LIVE : sql`state <= ${admission.state}`, admission.condition);
  const amongBest = (size: number): Promise<NearRow[]> =>
    scope.rows(
      sql`SELECT r, k, state, id, cosine, place FROM (
        SELECT *, row_number() OVER (ORDER BY cosine DESC, r, k) AS place FROM (
          SELECT r, k, (SELECT ${cosine} FROM embedding WHERE repo = r AND key = k) AS cosine
          FROM (${shortlist(nearness, size)}) shortlist OFFSET 0) scored) placed,
      LATERAL (SELECT state, id FROM node WHERE repo = r AND key = k AND ${admitted} LIMIT 1) node
      ORDER BY cosine DESC, r, k LIMIT ${limit}`,
      count >= scope.limits.vectorsInParallel,
    );

  const size = limit + Math.ceil(MARGIN * Math.cbrt(count));
  const rows = await amongBest(size);
  // If only one node in five is admitted, the margin is as good as a fifth of itself.
  const thinning = Number(rows[limit - 1]?.[5] ?? Number.POSITIVE_INFINITY) / limit;
  if (size >= count || thinning < 2) return rows;
  if (size * thinning <= LONGEST_SHORTLIST) return amongBest(Math.ceil(size * thinning));
  // So few are admitted that it is quicker to score them all.
  return scope.rows(sql`SELECT repo, key, state, id, cosine FROM node, LATERAL (
      SELECT ${cosine} AS cosine FROM embedding WHERE repo = node.repo AND key = node.key LIMIT 1) scored
    WHERE ${among(parts)} AND ${ofKind(kind)} AND ${admitted} ORDER BY cosine DESC, repo, key LIMIT ${limit}`);
}
