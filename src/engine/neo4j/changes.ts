import { isDeepStrictEqual } from "node:util";
import { LABELS, relationshipType } from "../../exports/cypher.js";
import { type ExportedGraph, type Property, propertiesOf } from "../../exports/graph.js";
import type { GraphEdge, GraphNode } from "../../graph/network.js";
import type { Connection } from "./connection.js";
import { edgeKey } from "./contents.js";
import { scopeOf } from "./mirror.js";

type Properties = Record<string, Property>;

/** One element to write: a query on `row`, and that row. It is made when its batch is sent. */
export interface Change {
  query: string;
  row(): object;
}

export interface Tally {
  created: number;
  updated: number;
  removed: number;
}

export interface Changes {
  /** In an order in which they can be written. */
  changes: Change[];
  nodes: Tally;
  relationships: Tally;
}

/** What Neo4j holds of an element of ours. */
interface Held {
  /** Its `contextGraphKeys`, which names the properties that a push set, and their values. */
  keys: string;
  values: unknown[];
  /** Whether nobody has added anything to it. */
  bare: boolean;
}

const RETIRED: Properties = { retired: true };

const ourKeys = (of: string): string => `split(${of}.contextGraphKeys, " ")`;
const hasOnlyOurKeys = (of: string, fixed: string): string =>
  `all(key IN keys(${of}) WHERE key IN ${ourKeys(of)} + ["contextGraphKeys", "repository", "${fixed}"])`;
const heldOf = (of: string): string =>
  `${of}.contextGraphKeys AS keys, [key IN ${ourKeys(of)} | ${of}[key]] AS values`;
const node = (name: string, id: string): string => `(${name}:ContextGraph {id: $prefix + row.${id}})`;

const BARE_NODE = `size(labels(n)) = 1 AND ${hasOnlyOurKeys("n", "id")} AND NOT EXISTS { (n)--() }`;
const BARE_RELATIONSHIP = hasOnlyOurKeys("r", "relation");
const OUR_NODES = `MATCH (n:ContextGraph) WHERE n.id STARTS WITH $prefix AND n.repository = $repository`;
const READ_NODES = `${OUR_NODES} AND n.contextGraphKeys IS NOT NULL
  RETURN substring(n.id, size($prefix)) AS id, ${heldOf("n")}, n.retired IS NOT NULL AND ${BARE_NODE} AS bare`;
const READ_RELATIONSHIPS = `${OUR_NODES} MATCH (n)-[r]->(b:ContextGraph)
  WHERE r.repository = $repository AND r.contextGraphKeys IS NOT NULL AND b.id STARTS WITH $prefix
  RETURN substring(n.id, size($prefix)) AS from, toString(r.relation) AS relation, substring(b.id, size($prefix)) AS to,
    ${heldOf("r")}, r.retired IS NOT NULL AND ${BARE_RELATIONSHIP} AS bare`;

function writeNode(label: string): string {
  return `MERGE ${node("n", "id")} SET n:${label}, n.repository = $repository, n += row.set`;
}

/** What others have built on stays, with nothing of ours but its id. */
function retireNode(label?: string): string {
  return `MATCH ${node("n", "id")} SET n += row.set ${label ? `REMOVE n:${label}` : ""} WITH n WHERE ${BARE_NODE} DELETE n`;
}

const ENDS = `MATCH ${node("a", "from")} MATCH ${node("b", "to")}`;

/** `MERGE` would take over someone else's relationship of the same type. */
function createRelationship(type: string): string {
  return `${ENDS} CREATE (a)-[r:${type} {repository: $repository, relation: row.relation}]->(b) SET r += row.set`;
}

const UPDATE_RELATIONSHIP = `${ENDS} MATCH (a)-[r {repository: $repository, relation: row.relation}]->(b)
  WHERE r.contextGraphKeys IS NOT NULL SET r += row.set`;
const RETIRE_RELATIONSHIP = `${UPDATE_RELATIONSHIP} WITH r WHERE ${BARE_RELATIONSHIP} DELETE r`;

function ownProperties(element: GraphNode | GraphEdge): Properties {
  // A relationship is found by its relation, so that one outlives the others.
  const { relation, ...properties } = propertiesOf(element);
  return properties;
}

function holds({ keys, values }: Held, properties: Properties): boolean {
  return keys === Object.keys(properties).join(" ") && isDeepStrictEqual(values, Object.values(properties));
}

/** What `+=` takes to leave these as the only properties of ours. */
function assignment(properties: Properties, formerKeys = ""): object {
  const set: Record<string, unknown> = { contextGraphKeys: Object.keys(properties).join(" ") };
  for (const key of formerKeys.split(" ")) if (key) set[key] = null;
  // The driver sends every number as a float, and the export has whole ones as integers.
  for (const [key, value] of Object.entries(properties))
    set[key] = Number.isInteger(value) ? BigInt(value as number) : value;
  return set;
}

/** How to read and write one of the two kinds of element. */
interface Shape<Element, Address> {
  read: string;
  addressOf(element: Element | Address): Address;
  keyOf(address: Address): string;
  write(element: Element, exists: boolean): string;
  retire(held: Held): string;
}

const NODES: Shape<GraphNode, { id: string }> = {
  read: READ_NODES,
  addressOf: ({ id }) => ({ id }),
  keyOf: ({ id }) => id,
  write: ({ kind }) => writeNode(LABELS[kind]),
  retire({ keys, values }) {
    const kind = values[keys.split(" ").indexOf("kind")];
    return retireNode(Object.entries(LABELS).find(([each]) => each === kind)?.[1]);
  },
};

const RELATIONSHIPS: Shape<GraphEdge, Pick<GraphEdge, "from" | "relation" | "to">> = {
  read: READ_RELATIONSHIPS,
  addressOf: ({ from, relation, to }) => ({ from, relation, to }),
  keyOf: edgeKey,
  write: ({ relation }, exists) =>
    exists ? UPDATE_RELATIONSHIP : createRelationship(relationshipType(relation)),
  retire: () => RETIRE_RELATIONSHIP,
};

/** Compares each element as it arrives, so that only those that differ are kept. */
async function compared<Address extends object, Element extends Address & (GraphNode | GraphEdge)>(
  { session }: Connection,
  repository: string,
  shape: Shape<Element, Address>,
  elements: Element[],
): Promise<{ writes: Change[]; retirements: Change[]; tally: Tally }> {
  const wanted = new Map(elements.map((element) => [shape.keyOf(element), element]));
  const missing = new Set(elements);
  const [writes, retirements]: [Change[], Change[]] = [[], []];
  // A query is built for each element, and only one copy of each is worth keeping.
  const queries = new Map<string, string>();
  const change = (query: string, row: () => object): Change => {
    if (!queries.has(query)) queries.set(query, query);
    return { query: queries.get(query) as string, row };
  };
  const write = (element: Element, formerKeys?: string): Change =>
    change(shape.write(element, formerKeys !== undefined), () => ({
      ...shape.addressOf(element),
      set: assignment(ownProperties(element), formerKeys),
    }));
  for await (const record of session.run(shape.read, scopeOf(repository))) {
    const held = record.toObject() as Held & Address;
    const element = wanted.get(shape.keyOf(held));
    if (element) {
      missing.delete(element);
      if (!holds(held, ownProperties(element))) writes.push(write(element, held.keys));
    } else if (held.bare || !holds(held, RETIRED)) {
      const row = { ...shape.addressOf(held), set: assignment(RETIRED, held.keys) };
      retirements.push(change(shape.retire(held), () => row));
    }
  }
  const tally = { created: missing.size, updated: writes.length, removed: retirements.length };
  for (const element of missing) writes.push(write(element));
  return { writes, retirements, tally };
}

/** All that must be written for this repository's mirror to hold the graph. It writes nothing. */
export async function findChanges(
  connection: Connection,
  repository: string,
  graph: ExportedGraph,
): Promise<Changes> {
  const nodes = await compared(connection, repository, NODES, graph.nodes);
  const edges = await compared(connection, repository, RELATIONSHIPS, graph.edges);
  return {
    changes: nodes.writes.concat(edges.writes, edges.retirements, nodes.retirements),
    nodes: nodes.tally,
    relationships: edges.tally,
  };
}
