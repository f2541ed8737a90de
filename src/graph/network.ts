import type { Citation, Item } from "./standing.js";

/** A named thing, with all that is derived from its records. */
export interface Entity {
  id: string;
  name: string;
  type: string;
  /** Its other names, with those of the entities that were merged into it. */
  aliases: string[];
  observations: number;
  confidence: number;
  /** The earliest first. */
  sources: Citation[];
}

export const NODE_KINDS = ["item", "entity", "file"] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

/** `label` is an item's text, an entity's name or a file's path. `type` is an item's category. */
export type GraphNode = { label: string; type: string } & (
  | ({ kind: "item" } & Item)
  | ({ kind: "entity" } & Entity)
  | { kind: "file"; id: string; path: string }
);

/** A stored edge, or a link that is worked out from texts, anchors, documents and history. */
export interface GraphEdge {
  id: string;
  from: string;
  relation: string;
  to: string;
  /** It has no record, and so no observations or sources of its own. */
  derived: boolean;
  observations: number;
  confidence: number;
  sources: Citation[];
  since?: string;
  until?: string;
}

/** Between two files that history shows to change together. It has no direction, and is never stored. */
export const CHANGES_WITH = "changes_with";

const FILE_PREFIX = "file:";

export function fileId(path: string): string {
  return FILE_PREFIX + path;
}

/** The path of a file's node; `undefined` for any other id. */
export function pathOfId(id: string): string | undefined {
  return id.startsWith(FILE_PREFIX) ? id.slice(FILE_PREFIX.length) : undefined;
}

export function derivedEdge(from: string, relation: string, to: string, confidence = 1): GraphEdge {
  const id = `${from} ${relation} ${to}`;
  return { id, from, relation, to, derived: true, observations: 0, confidence, sources: [] };
}

export function otherEnd(edge: Pick<GraphEdge, "from" | "to">, id: string): string {
  return edge.from === id ? edge.to : edge.from;
}

export function itemNode(item: Item): GraphNode & { kind: "item" } {
  return { kind: "item", label: item.text, type: item.category, ...item };
}
