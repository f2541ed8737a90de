import type { LiveEvent } from "../doors/http/events.js";
import { groupBy } from "../graph/group-by.js";
import type { PageEdge, PageGraph, PageItem, PageNode, Project, Scope } from "../graph/page-graph.js";

/** One end of a relation, seen from the other. */
export interface Neighbor {
  node: PageNode;
  relation: string;
  outgoing: boolean;
}

/** The graph as the page holds it. It never changes, so screens can keep what they derive from it. */
export class Graph {
  readonly items: PageItem[];
  private adjacent?: Map<string, Neighbor[]>;
  private replacements?: Map<string | undefined, PageItem[]>;

  private constructor(
    readonly project: Project,
    readonly nodes: ReadonlyMap<string, PageNode>,
    readonly edges: ReadonlyMap<string, PageEdge>,
    /** Superseded items. */
    readonly history: ReadonlyMap<string, PageItem>,
    readonly scope: Scope,
  ) {
    this.items = [...nodes.values()].filter((node) => node.kind === "item");
  }

  static of({ project, nodes, edges, history, ...scope }: PageGraph): Graph {
    const byId = <T extends { id: string }>(all: T[]): Map<string, T> =>
      new Map(all.map((each) => [each.id, each]));
    return new Graph(project, byId(nodes), byId(edges), byId(history), scope);
  }

  after(events: readonly LiveEvent[]): Graph {
    const [nodes, edges, history] = [new Map(this.nodes), new Map(this.edges), new Map(this.history)];
    for (const { type, payload } of events) {
      if (type === "node:added" || type === "node:updated") {
        nodes.set(payload.id, payload);
        history.delete(payload.id);
      } else if (type === "node:removed") {
        nodes.delete(payload.id);
        if (payload.superseded) history.set(payload.id, payload.superseded);
        else history.delete(payload.id);
      } else if (type === "edge:added") edges.set(payload.id, payload);
      else if (type === "edge:removed") edges.delete(payload.id);
    }
    return new Graph(this.project, nodes, edges, history, this.scope);
  }

  neighbors(id: string): Neighbor[] {
    this.adjacent ??= this.index();
    return this.adjacent.get(id) ?? [];
  }

  /** The items that this one superseded. */
  replacedBy(id: string): PageItem[] {
    this.replacements ??= groupBy([...this.history.values()], ({ supersededBy }) => supersededBy);
    return this.replacements.get(id) ?? [];
  }

  private index(): Map<string, Neighbor[]> {
    const adjacent = new Map([...this.nodes.keys()].map((id): [string, Neighbor[]] => [id, []]));
    for (const { relation, ...ends } of this.edges.values()) {
      const [from, to] = [this.nodes.get(ends.from), this.nodes.get(ends.to)];
      if (!from || !to) continue;
      adjacent.get(from.id)?.push({ node: to, relation, outgoing: true });
      adjacent.get(to.id)?.push({ node: from, relation, outgoing: false });
    }
    return adjacent;
  }
}
