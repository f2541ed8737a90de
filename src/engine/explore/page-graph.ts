import { basename } from "node:path";
import { hostingAt } from "../../forge/hosting.js";
import { itemNode } from "../../graph/network.js";
import {
  MOST_ENTITY_SOURCES,
  MOST_HISTORY,
  type PageGraph,
  type PageItem,
  type PageNode,
  type Project,
} from "../../graph/page-graph.js";
import { readGraph } from "../read/inspect.js";
import type { Workspace } from "../workspace/workspace.js";

const MOST_NODES = 20_000;
const MOST_ENTITIES = 5000;

export async function projectOf(ws: Workspace): Promise<Project> {
  const address = await ws.git?.ask(["remote", "get-url", "origin"]);
  return { name: basename(ws.place.root), ...hostingAt(address ?? "") };
}

/** The history that leads to these items. */
function leadingTo(items: ReadonlySet<string>, history: PageItem[]): PageItem[] {
  const reached = new Set(items);
  for (let before = 0; before < reached.size; ) {
    before = reached.size;
    for (const { id, supersededBy = "" } of history) if (reached.has(supersededBy)) reached.add(id);
  }
  return history.filter(({ id }) => reached.has(id));
}

/**
 * The graph as a page holds it. Past 20,000 nodes it keeps the best.
 * @param only The ids of the nodes to keep, if not all.
 */
export async function pageGraph(
  ws: Workspace,
  project: Project,
  only?: ReadonlySet<string>,
): Promise<PageGraph> {
  const { graph, network } = await readGraph(ws);
  const trails = await graph.topicTrails();
  const best = async (
    kind: "item" | "entity",
    most: number,
  ): Promise<{ nodes: PageNode[]; total: number }> => {
    const found = await network.nodes({ kinds: [kind], limit: only ? undefined : most });
    const kept = (found.nodes as PageNode[]).filter(({ id }) => only?.has(id) ?? true);
    return { nodes: kept.slice(0, most), total: only ? kept.length : found.total };
  };
  const entities = await best("entity", MOST_ENTITIES);
  const items = await best("item", MOST_NODES - entities.nodes.length);
  const nodes = [
    ...items.nodes.map((item) => ({ ...item, topic: trails.get(item.id) })),
    ...entities.nodes.map((entity) => ({ ...entity, sources: entity.sources.slice(0, MOST_ENTITY_SOURCES) })),
  ];
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = (await network.edges()).edges
    .filter(({ from, to }) => ids.has(from) && ids.has(to))
    .map(({ id, from, relation, to }) => ({ id, from, relation, to }));
  const history = (await graph.itemsIn("superseded", { limit: MOST_HISTORY })).items.map(itemNode);
  const omitted = entities.total + items.total - nodes.length;
  return { project, nodes, edges, history: only ? leadingTo(ids, history) : history, omitted };
}
