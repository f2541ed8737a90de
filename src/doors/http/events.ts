import type { PageEdge, PageGraph, PageItem, PageNode } from "../../graph/page-graph.js";

/** Past this, as after a checkout, a new snapshot is less work for everyone. */
const MOST_EVENTS = 1000;

export type LiveEvent =
  | { type: "graph:snapshot"; payload: PageGraph }
  | { type: "node:added" | "node:updated"; payload: PageNode }
  /** `superseded` is the item as it is now, if it stays as history. */
  | { type: "node:removed"; payload: { id: string; superseded?: PageItem } }
  | { type: "edge:added"; payload: PageEdge }
  | { type: "edge:removed"; payload: { id: string } }
  /** Ends every batch, and comes alone when no node or edge shows the change, as after publishing. */
  | { type: "graph:changed"; payload: Record<string, never> }
  | { type: "graph:error"; payload: { message: string; hint?: string } };

export function messageOf(event: LiveEvent): string {
  return JSON.stringify({ ...event, timestamp: new Date().toISOString() });
}

function compared<T extends { id: string }>(
  before: T[],
  after: T[],
): { added: T[]; updated: T[]; gone: string[] } {
  const left = new Map(before.map((each) => [each.id, each]));
  const [added, updated]: [T[], T[]] = [[], []];
  for (const each of after) {
    const old = left.get(each.id);
    if (!old) added.push(each);
    else if (JSON.stringify(old) !== JSON.stringify(each)) updated.push(each);
    left.delete(each.id);
  }
  return { added, updated, gone: [...left.keys()] };
}

/** What turns one graph into the other, in an order that never leaves an edge without its ends. */
export function eventsBetween(before: PageGraph, after: PageGraph): LiveEvent[] {
  const nodes = compared(before.nodes, after.nodes);
  const edges = compared(before.edges, after.edges);
  const history = compared(before.history, after.history);
  const retired = new Map([...history.added, ...history.updated].map((item) => [item.id, item]));
  const removed = new Set([...nodes.gone, ...history.gone, ...retired.keys()]);
  for (const { id } of nodes.added) removed.delete(id);
  const events: LiveEvent[] = [
    ...edges.gone.map((id) => ({ type: "edge:removed" as const, payload: { id } })),
    ...[...removed].map((id) => ({
      type: "node:removed" as const,
      payload: { id, superseded: retired.get(id) },
    })),
    ...nodes.added.map((payload) => ({ type: "node:added" as const, payload })),
    ...nodes.updated.map((payload) => ({ type: "node:updated" as const, payload })),
    ...[...edges.added, ...edges.updated].map((payload) => ({ type: "edge:added" as const, payload })),
    { type: "graph:changed", payload: {} },
  ];
  return events.length > MOST_EVENTS ? [{ type: "graph:snapshot", payload: after }] : events;
}
