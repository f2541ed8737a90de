import type { PageItem, PageNode } from "../../graph/page-graph.js";
import { isWithin } from "../../graph/paths.js";
import type { Graph } from "../graph.js";
import { type Branch, folderTrails, topicTrail, treeOf } from "../tree.js";

/** About as many labels as one screen can carry. */
const MOST_CLUSTERS = 30;
const MOST_LANDMARKS = 18;
/** In a graph of more nodes than this, a cluster has at least three. */
const SMALL_GRAPH = 30;
const MOST_SHARE = 0.7;

/** A folder, a topic or a type of entity, with the nodes that no narrower cluster took. */
export interface Cluster {
  key: string;
  name: string;
  kind: "root" | "folder" | "topic" | "type";
  parent?: Cluster;
  members: PageNode[];
  /** Its key in Browse. */
  at: string;
  /** How many nodes its folder or topic has in all, with those that are drawn in other clusters. */
  whole: number;
}

export interface Overview {
  clusters: Cluster[];
  /** The best connected entities, which stand on their own between the clusters. */
  landmarks: PageNode[];
}

/** The deepest folder that holds all of an item's paths; failing that, its first path. */
function homeOf(item: PageItem): string[] {
  const [first = [], ...others] = folderTrails(item);
  const end = first.findIndex((name, depth) => others.some((trail) => trail[depth] !== name));
  return end > 0 ? first.slice(0, end) : first;
}

function isUnder(item: PageItem, kind: Cluster["kind"], at: string): boolean {
  const trails = kind === "folder" ? item.paths : [topicTrail(item).join("/")];
  return trails.some((trail) => isWithin(trail, at));
}

/** A part that holds most of a folder, as `src` often does, stays in its cluster, which would else be all but empty. */
function partsOf<N>({ children }: Branch<N>, whole: number): Branch<N>[] {
  return children.flatMap((child) =>
    child.nodes.size < whole * MOST_SHARE ? [child] : partsOf(child, whole),
  );
}

/** Divides any number of nodes into a screenful of clusters, the fullest folders and topics first. */
export function overviewOf(graph: Graph, nodes: readonly PageNode[]): Overview {
  const degree = ({ id }: PageNode): number => graph.neighbors(id).length;
  const landmarks = nodes
    .filter((node) => node.kind === "entity" && degree(node) > 0)
    .sort((a, b) => degree(b) - degree(a))
    .slice(0, MOST_LANDMARKS);
  const items = nodes.filter((node) => node.kind === "item");
  const entities = nodes.filter((node) => node.kind === "entity" && !landmarks.includes(node));
  const [anchored, loose] = [
    items.filter(({ paths }) => paths.length),
    items.filter(({ paths }) => !paths.length),
  ];
  const root: Cluster = {
    key: "root",
    name: graph.project.name,
    kind: "root",
    members: [],
    at: "",
    whole: nodes.length,
  };
  const trees: [Cluster["kind"], Branch<PageNode>][] = [
    ["folder", treeOf(anchored, (item) => [homeOf(item)])],
    ["topic", treeOf(loose, (item) => [topicTrail(item)], " › ")],
    ["type", treeOf(entities, (entity) => [[entity.type]])],
  ];
  const waiting = trees.flatMap(([kind, { children }]) =>
    children.map((branch) => ({ kind, branch, parent: root })),
  );
  const homes = new Map(trees.flatMap(([, tree]) => [...tree.nodes].map((node) => [node, root] as const)));
  const clusters = [root];
  const fewest = nodes.length > SMALL_GRAPH ? 3 : 1;
  while (clusters.length < MOST_CLUSTERS) {
    const next = waiting.sort((a, b) => a.branch.nodes.size - b.branch.nodes.size).pop();
    if (!next || next.branch.nodes.size < fewest) break;
    const { kind, branch, parent } = next;
    const { key: at, name } = branch;
    const whole =
      kind === "type"
        ? nodes.filter(({ type }) => type === at).length
        : items.filter((item) => isUnder(item, kind, at)).length;
    const cluster: Cluster = { key: `${kind} ${at}`, name, kind, parent, members: [], at, whole };
    clusters.push(cluster);
    for (const node of branch.nodes) homes.set(node, cluster);
    const parts = kind === "folder" ? partsOf(branch, branch.nodes.size) : branch.children;
    for (const part of parts) waiting.push({ kind, branch: part, parent: cluster });
  }
  const namesakes = clusters.filter(
    ({ name, kind }) => kind === "folder" && clusters.filter((other) => other.name === name).length > 1,
  );
  for (const cluster of namesakes) cluster.name = cluster.key.replace("folder ", "");
  for (const [node, cluster] of homes) cluster.members.push(node);
  return { clusters, landmarks };
}
