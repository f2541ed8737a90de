import { derivedEdge, fileId, type GraphEdge, pathOfId } from "../../../graph/network.js";
import { qualified } from "../../../graph/qualified.js";
import type { Item } from "../../../graph/standing.js";

/** Writes one repository's ids, paths and citations as a reader of the hub is given them. */
export class Qualifier {
  constructor(
    readonly repository: string,
    private readonly entities: ReadonlySet<string>,
  ) {}

  path(path: string): string {
    return qualified(this.repository, path);
  }

  id(id: string): string {
    const path = pathOfId(id);
    if (path !== undefined) return fileId(this.path(path));
    return this.entities.has(id) ? id : qualified(this.repository, id);
  }

  cited<T extends object>(source: T): T & { repository: string } {
    return { ...source, repository: this.repository };
  }

  item(item: Item): Item {
    return {
      ...this.cited(item),
      id: this.id(item.id),
      paths: item.paths.map((path) => this.path(path)),
      globs: item.globs?.map((glob) => this.path(glob)),
      sources: item.sources.map((source) => this.cited(source)),
      supersededBy: item.supersededBy && this.id(item.supersededBy),
    };
  }

  edge(edge: GraphEdge): GraphEdge {
    const [from, to] = [this.id(edge.from), this.id(edge.to)];
    if (edge.derived) return derivedEdge(from, edge.relation, to, edge.confidence);
    const id = from === edge.from && to === edge.to ? edge.id : this.id(edge.id);
    return { ...edge, id, from, to, sources: edge.sources.map((source) => this.cited(source)) };
  }
}
