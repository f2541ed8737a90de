import { createHash } from "node:crypto";
import { type ExportedGraph, propertiesOf } from "../../exports/graph.js";
import type { GraphEdge, GraphNode } from "../../graph/network.js";
import { NEO4J } from "../../sources/neo4j/kind.js";

/** The graph without what was only pulled from this mirror, whose database has the original. */
export function withoutPulled({ nodes, edges }: ExportedGraph, mirrorId?: string): ExportedGraph {
  const isPulled = (element: GraphNode | GraphEdge): boolean =>
    "sources" in element &&
    element.sources.length > 0 &&
    element.sources.every(({ kind, ref }) => kind === NEO4J.name && ref === mirrorId);
  const pulled = new Set(nodes.filter(isPulled).map(({ id }) => id));
  return {
    nodes: nodes.filter(({ id }) => !pulled.has(id)),
    edges: edges.filter((edge) => !isPulled(edge) && !pulled.has(edge.from) && !pulled.has(edge.to)),
  };
}

/** Names all that a push would write, whatever its order. */
export function digestOf({ nodes, edges }: ExportedGraph): string {
  let sum = 0n;
  const add = (key: string, element: GraphNode | GraphEdge): void => {
    const content = key + JSON.stringify(propertiesOf(element));
    sum ^= createHash("sha256").update(content).digest().readBigUInt64BE();
  };
  for (const node of nodes) add(node.id, node);
  for (const edge of edges) add(edgeKey(edge), edge);
  return sum.toString(16);
}

export function edgeKey({ from, relation, to }: Pick<GraphEdge, "from" | "relation" | "to">): string {
  return `${from}\0${relation}\0${to}`;
}
