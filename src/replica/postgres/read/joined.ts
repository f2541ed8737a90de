// What several repositories say of one entity, or of one edge between two.
import { compare } from "../../../graph/canonical.js";
import { groupBy } from "../../../graph/group-by.js";
import type { Entity, GraphEdge } from "../../../graph/network.js";
import type { Citation } from "../../../graph/standing.js";
import { STATE } from "../schema.js";
import { indexed, raw, sql } from "../sql.js";
import { ofKind } from "./filters.js";
import type { Scope } from "./scope.js";

const MOST_SOURCES = 100;
const CEILING = 0.99;

type Observed = Pick<Entity, "observations" | "confidence" | "sources">;

const keyOf = ({ at = "", repository, ref }: Citation): string => `${at} ${repository} ${ref}`;

/** Each repository is a witness of its own. The one that observed it most comes first, and gives the wording. */
function observed(all: readonly Observed[]): Observed {
  const doubt = all.reduce((product, { confidence }) => product * (1 - confidence), 1);
  const sources = all.flatMap((each) => each.sources).sort((a, b) => compare(keyOf(a), keyOf(b)));
  // However many there are, they show every repository that has it.
  const firsts = new Set(all.map((each) => each.sources[0]));
  return {
    observations: all.reduce((sum, { observations }) => sum + observations, 0),
    confidence: Math.min(CEILING, Math.round((1 - doubt) * 1000) / 1000),
    sources: sources.filter((source, at) => firsts.has(source) || at > sources.length - MOST_SOURCES),
  };
}

export function joinedEdge(bodies: string): GraphEdge {
  const all: [GraphEdge, ...GraphEdge[]] = JSON.parse(`[${bodies}]`);
  if (all.length === 1) return all[0];
  const since = all.flatMap((edge) => edge.since ?? []).sort()[0];
  const until = all.every((edge) => edge.until)
    ? all
        .map((edge) => edge.until)
        .sort()
        .at(-1)
    : undefined;
  return { ...all[0], ...observed(all), since, until };
}

/** The first column of a statement that groups edges by id, for `joinedEdge`. */
export const EDGE_BODIES = sql`string_agg(body, ',' ORDER BY observations DESC, repo)`;

export const LIVE = sql`${ofKind("entity")} AND state = ${raw(STATE.shown)}`;

/** Those of these entities that are live in any of the repositories. */
export async function entitiesWith(scope: Scope, ids: readonly string[]): Promise<Map<string, Entity>> {
  if (!ids.length) return new Map();
  const rows = await scope.rows<[string]>(sql`SELECT body FROM node
    WHERE id = ANY (${ids.map(indexed)}::text[]) AND ${scope.all} AND ${LIVE} ORDER BY rank DESC, repo`);
  const groups = groupBy(
    rows.map(([body]): Entity => JSON.parse(body).entity),
    ({ id }) => id,
  );
  return new Map(
    [...groups].map(([id, all]) => {
      const first = all[0] as Entity;
      const names = new Set(all.flatMap(({ name, aliases }) => [name, ...aliases]));
      const aliases = [...names].filter((name) => name !== first.name).sort();
      return [id, all.length === 1 ? first : { ...first, aliases, ...observed(all) }];
    }),
  );
}
