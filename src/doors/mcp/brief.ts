/** Results are read by a model, which pays for every key. These keep what it can act on. */
import type { Precedent } from "../../engine/explore/precedents.js";
import { shortRef } from "../../graph/citation.js";
import type { Entity, GraphEdge, GraphNode } from "../../graph/network.js";
import { type Citation, changeOf, type Item } from "../../graph/standing.js";

const MOST_SOURCES = 3;
const MOST_PATHS = 5;
const MOST_IN_FULL = 10;

export function briefSource(source: Citation): string {
  const { kind, where, at, url, repository } = source;
  return [repository, kind, shortRef(source), where, at?.slice(0, 10), url].filter(Boolean).join(" ");
}

export function briefItem(item: Item): object {
  const { id, text, category, status, confidence, supersededBy } = item;
  return {
    id,
    text,
    category,
    paths: item.paths.slice(0, MOST_PATHS),
    globs: item.globs?.slice(0, MOST_PATHS),
    status,
    changed: item.broken && changeOf(item),
    supersededBy,
    confidence,
    sources: item.sources.slice(0, MOST_SOURCES).map(briefSource),
  };
}

export function briefEntity({ id, name, type, aliases, observations }: Entity): object {
  return { id, name, type, aliases: aliases.length ? aliases : undefined, observations };
}

export function briefNode(node: GraphNode): object {
  if (node.kind === "file") return { kind: node.kind, id: node.id, path: node.path };
  return { kind: node.kind, ...(node.kind === "item" ? briefItem(node) : briefEntity(node)) };
}

/** For the one node that was asked about. */
export function fullNode(node: GraphNode): object {
  if (node.kind === "file") return briefNode(node);
  const { observations, confidence, sources } = node;
  const more = node.kind === "item" && {
    paths: node.paths,
    pinned: node.pinned,
    since: node.since,
    until: node.until,
  };
  return { ...briefNode(node), ...more, observations, confidence, sources: sources.slice(0, MOST_IN_FULL) };
}

export function briefEdge({ from, relation, to }: GraphEdge): object {
  return { from, relation, to };
}

export function briefPrecedents({ precedents }: { precedents: Precedent[] }): object {
  return {
    precedents: precedents.map(({ item, successors, ...rest }) => ({
      item: briefItem(item),
      ...rest,
      successors: successors.map(briefItem),
    })),
  };
}
