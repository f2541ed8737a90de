import { UserError } from "../../errors.js";
import type { FoundEntity } from "../../extract/extraction.js";
import { compare } from "../../graph/canonical.js";
import { entityId, oneLine } from "../../graph/ids.js";

/** With `repository`, it marks a node as meant for us. */
export const MARK = "ForContextGraph";
export const MOST = { nodes: 5000, relationships: 10_000, characters: 200, aliases: 20 };

/** One character past the limit is enough to tell that a text is too long. */
const cut = (text: string): string => `left(toStringOrNull(${text}), ${MOST.characters + 1})`;
const isMarked = (node: string): string =>
  `${node}:${MARK} AND NOT ${node}:ContextGraph AND ${node}.repository = $repository`;
const isOurs = (node: string): string =>
  `${node}:ContextGraph:Entity AND ${node}.id STARTS WITH $prefix AND ${node}.repository = $repository`;
const end = (node: string): string =>
  `CASE WHEN ${node}:ContextGraph THEN {id: substring(${node}.id, size($prefix))} ELSE {name: ${cut(`${node}.name`)}} END`;

const NODES = `MATCH (n) WHERE ${isMarked("n")}
  RETURN ${cut("n.name")} AS name, ${cut("n.type")} AS type, [each IN labels(n) WHERE each <> "${MARK}"] AS labels,
    [each IN ([] + coalesce(n.aliases, []))[..${MOST.aliases}] | ${cut("each")}] AS aliases
  LIMIT ${MOST.nodes + 1}`;
const RELATIONSHIPS = `CALL { MATCH (a) WHERE ${isMarked("a")} RETURN a UNION MATCH (a) WHERE ${isOurs("a")} RETURN a }
  MATCH (a)-[r]->(b) WHERE r.contextGraphKeys IS NULL AND a <> b AND (${isMarked("b")} OR ${isOurs("b")})
  RETURN DISTINCT ${end("a")} AS from, ${cut("type(r)")} AS relation, ${end("b")} AS to
  LIMIT ${MOST.relationships + 1}`;

/** An entity of ours by its id, or a marked node by its name. */
export type End = { id: string } | { name: string };

export interface AddedEdge {
  from: End;
  relation: string;
  to: End;
}

interface NodeRow {
  name: string | null;
  type: string | null;
  labels: string[];
  aliases: (string | null)[];
}

export interface Additions {
  entities: FoundEntity[];
  edges: AddedEdge[];
  /** How many marked nodes and relationships have no name, or one that is too long. */
  unusable: number;
}

interface Reading {
  rows<Row>(query: string): Promise<Row[]>;
  redact(texts: string[]): Promise<string[]>;
}

function refusePast(most: number, rows: unknown[], what: string): void {
  if (rows.length <= most) return;
  throw new UserError(
    `Neo4j holds more than the limit of ${most.toLocaleString("en")} ${what}, so nothing was pulled.`,
    `A pull takes the nodes labelled ${MARK} for this repository, and the relationships among them and our entities.`,
  );
}

/** Gives for each of these texts what may be stored of it: nothing, if it is empty or too long. */
async function cleaner(
  texts: (string | null)[],
  { redact }: Reading,
): Promise<(text: string | null) => string> {
  const fitting = [...new Set(texts)].filter(
    (text): text is string => text !== null && [...text].length <= MOST.characters,
  );
  const redacted = await redact(fitting.map(oneLine));
  const clean = new Map<string | null, string | undefined>(fitting.map((text, at) => [text, redacted[at]]));
  return (text) => clean.get(text) ?? "";
}

/** In an order that does not depend on the server's, so that two clones draft the same records. */
function sorted<T>(values: T[]): T[] {
  const texts = new Map(values.map((value) => [JSON.stringify(value), value]));
  return [...texts].sort(([a], [b]) => compare(a, b)).map(([, value]) => value);
}

/** Nodes of one name are one entity, with the first one's spelling and type. */
function joinNamesakes(entities: FoundEntity[]): FoundEntity[] {
  const joined = new Map<string, FoundEntity>();
  for (const entity of sorted(entities)) {
    const first = joined.get(entityId(entity.name)) ?? entity;
    const aliases = sorted([first, entity].flatMap((each) => each.aliases ?? []));
    joined.set(entityId(entity.name), { ...first, aliases: aliases.slice(0, MOST.aliases) });
  }
  return [...joined.values()];
}

/** All that people have added for this repository. Of a node, only its name, type and aliases leave the database. */
export async function readAdditions(reading: Reading): Promise<Additions> {
  const nodes = await reading.rows<NodeRow>(NODES);
  refusePast(MOST.nodes, nodes, "nodes for this repository");
  const relationships = await reading.rows<AddedEdge>(RELATIONSHIPS);
  refusePast(MOST.relationships, relationships, "added relationships for this repository");

  const typeOf = ({ type, labels }: NodeRow): string | null => type ?? labels.toSorted()[0] ?? null;
  const clean = await cleaner(
    [
      ...nodes.flatMap((node) => [node.name, typeOf(node), ...node.aliases]),
      ...relationships.map(({ relation }) => relation),
    ],
    reading,
  );
  const entities = nodes.flatMap((node) => {
    const [name, aliases] = [clean(node.name), node.aliases.map(clean).filter(Boolean)];
    return name ? [{ name, type: clean(typeOf(node)) || "Concept", aliases }] : [];
  });
  const endOf = (given: End): End | undefined => {
    if ("id" in given) return /^[0-9a-f]{16}$/.test(given.id) ? given : undefined;
    return clean(given.name) ? { name: clean(given.name) } : undefined;
  };
  const edges = relationships.flatMap((row) => {
    const [from, to] = [endOf(row.from), endOf(row.to)];
    const relation = clean(row.relation).toLowerCase().replaceAll(" ", "_");
    return from && to && relation ? [{ from, relation, to }] : [];
  });
  const unusable = nodes.length - entities.length + relationships.length - edges.length;
  return { entities: joinNamesakes(entities), edges: sorted(edges), unusable };
}
