import type { Hosting } from "./forge-links.js";
import type { GraphEdge, GraphNode } from "./network.js";

export type PageItem = Extract<GraphNode, { kind: "item" }> & {
  /** Its category, then the titles down to its leaf of the topic tree. */
  topic?: string[];
};
export type PageNode = PageItem | Extract<GraphNode, { kind: "entity" }>;
export type PageEdge = Pick<GraphEdge, "id" | "from" | "relation" | "to">;

export interface Project extends Hosting {
  name: string;
}

/** The filter of an export. */
export interface Selection {
  path?: string;
  category?: string;
  around?: string;
  depth?: number;
  /** How many items the whole graph shows. */
  outOf: number;
}

/** What a page holds beside the graph, and what it lacks. */
export interface Scope {
  /** How many nodes there was no room for. */
  omitted: number;
  selection?: Selection;
  /** In an export, the passages that are cited, by `citationKey`. */
  excerpts?: Record<string, string>;
}

/** What the web page and the offline export hold: items and entities, without the nodes for files. */
export interface PageGraph extends Scope {
  project: Project;
  nodes: PageNode[];
  edges: PageEdge[];
  /** Superseded items. */
  history: PageItem[];
}

/** A page holds no more superseded items than this, and no more sources of one entity. */
export const MOST_HISTORY = 2000;
export const MOST_ENTITY_SOURCES = 20;
