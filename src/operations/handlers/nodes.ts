import { nodesOf, readNetwork } from "../../engine/explore/network.js";
import { rankedIds } from "../../engine/read/query.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { type GraphEdge, type GraphNode, NODE_KINDS } from "../../graph/network.js";
import { type Page, pageOf } from "./page.js";

/** How many of a search's results are ranked by relevance. The rest only contain its text. */
const RANKED = 100;

export interface Nodes {
  nodes: GraphNode[];
  total: number;
}

export interface Edges {
  edges: GraphEdge[];
  total: number;
}

/** `type` is a kind of node, a category or an entity's type. */
export async function nodes(
  ws: Workspace,
  { type = "", ...page }: Partial<Page> & { type?: string },
): Promise<Nodes> {
  const kinds = NODE_KINDS.filter((kind) => kind === type.toLowerCase());
  return (await readNetwork(ws)).network.nodes({ ...(kinds.length ? { kinds } : { type }), ...page });
}

/** `type` is a relation. */
export async function edges(ws: Workspace, { type, ...page }: Page & { type?: string }): Promise<Edges> {
  return (await readNetwork(ws)).network.edges({ relations: type ? [type.toLowerCase()] : [], ...page });
}

/** A page of nodes, with the edges that start at them. */
export async function graphPage(ws: Workspace, page: Page): Promise<Nodes & Edges> {
  const { network } = await readNetwork(ws);
  const { nodes, total } = await network.nodes(page);
  const ids = new Set(nodes.map(({ id }) => id));
  return { nodes, edges: (await network.edges()).edges.filter(({ from }) => ids.has(from)), total };
}

/** The nodes that answer a question, then those whose label contains it. */
export async function searchNodes(ws: Workspace, text: string, page: Page): Promise<Nodes> {
  const ranked = await rankedIds(ws, text, RANKED);
  const reader = await ws.reader();
  const containing = (await reader.network.nodes({ search: text })).nodes.map(({ id }) => id);
  const found = [...new Set([...ranked, ...containing])];
  return { nodes: await nodesOf(reader, pageOf(found, page)), total: found.length };
}
