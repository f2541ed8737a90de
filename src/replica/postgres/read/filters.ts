import { bearsOn } from "../../../graph/globs.js";
import { ancestorsOf } from "../../../graph/paths.js";
import type { NodeKind } from "../../nodes.js";
import type { SearchFilter } from "../../search.js";
import { exactly, facet, flagged, globsFacet, hasAny, within } from "../facets.js";
import { firstKey, KEYS_OF_A_KIND } from "../schema.js";
import { every, raw, type Sql, sql } from "../sql.js";
import type { Scope } from "./scope.js";

const SHORTEST_SHA = 4;

export function ofKind(kind: NodeKind): Sql {
  return raw(`key BETWEEN ${firstKey(kind)} AND ${firstKey(kind) + KEYS_OF_A_KIND - 1}`);
}

/** The facets of the items whose globs bear on a path. */
export async function globsOn(scope: Scope, path: string): Promise<string[]> {
  const { bare } = scope.split(path);
  const lists = await scope.entries("globs", path.slice(0, path.length - bare.length));
  return lists.filter((list) => bearsOn(list, bare)).map((list) => `${globsFacet(list)}\n`);
}

/** The condition on the items about a path, about anything below or above it, or with globs that cover it. */
export async function aboutPath(scope: Scope, path: string, cited = false): Promise<Sql> {
  const { bare, within: repositories } = scope.split(path);
  return sql`${repositories} AND ${hasAny([
    ...within("anchor", bare),
    ...ancestorsOf(bare).map((folder) => exactly("anchor", folder)),
    ...(await globsOn(scope, path)),
    ...(cited ? within("path", bare) : []),
  ])}`;
}

function fromSource(scope: Scope, source: string): Sql {
  const { bare, within: repositories } = scope.split(source);
  const lower = bare.toLowerCase();
  const sha = bare.length >= SHORTEST_SHA ? [facet("sha", lower)] : [];
  return sql`${repositories} AND ${hasAny([exactly("kind", lower), exactly("agent", bare), ...within("ref", bare), ...sha])}`;
}

/** A filter as a condition on the table `node` or `edge`; nothing, if it lets everything pass. */
export async function conditionOf(
  scope: Scope,
  filter: SearchFilter,
  table: "node" | "edge",
): Promise<Sql | undefined> {
  if (!Object.values(filter).some(Boolean)) return undefined;
  const { path, category, source, since, until, asOf, accepted } = filter;
  // No date is known for a document without a record.
  const undated = table === "node" ? ofKind("passage") : sql`false`;
  return every(
    path && (await aboutPath(scope, path, true)),
    category && hasAny([exactly("category", category)]),
    accepted && flagged("accepted"),
    source && fromSource(scope, source),
    since && sql`coalesce(at >= ${since}, ${undated})`,
    ...[until, asOf].map((date) => date && sql`coalesce(at < ${`${date}~`}, ${undated})`),
  );
}
