import type { GraphEdge, GraphNode } from "../graph/network.js";
import { changeOf } from "../graph/standing.js";

/** Part or all of the graph. Both ends of every edge are among the nodes. */
export interface ExportedGraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** Stands near the top of every export, so that the next one knows that it may replace the file. */
export const EXPORT_MARK = "context-graph export";

export type Property = string | number | boolean | string[];

/** The fields that graph tools can hold, which take no nested values. */
export function propertiesOf(element: GraphNode | GraphEdge): Record<string, Property> {
  const { id, ...fields }: Record<string, unknown> = { ...element };
  if ("sources" in element) fields.sources = element.sources.map(({ kind, ref }) => `${kind}:${ref}`);
  if ("broken" in element && element.broken) fields.broken = changeOf(element);
  // These repeat the label, the type and the edge's ends.
  for (const name of ["text", "name", "path", "category", "from", "to"]) delete fields[name];
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Record<
    string,
    Property
  >;
}

/** One node or edge a line, so that a large export can be searched and compared. */
export function toJson({ nodes, edges }: ExportedGraph): string {
  const list = (elements: object[]): string =>
    `[${elements.map((each) => `\n${JSON.stringify(each)}`).join()}\n]`;
  return `{"generator":"${EXPORT_MARK}",\n"nodes":${list(nodes)},\n"edges":${list(edges)}}\n`;
}
