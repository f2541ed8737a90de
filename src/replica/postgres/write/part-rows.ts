import { qualified } from "../../../graph/qualified.js";
import type { Contents } from "../../contents.js";
import type { NodeKind } from "../../nodes.js";
import type { Entries, RowAddress } from "../entries.js";
import { facetsOf } from "../facets.js";
import { meaningOf } from "../occurrences.js";
import { digestOf, firstKey, KEYS_OF_A_KIND, type NodeBody } from "../schema.js";
import { indexed } from "../sql.js";
import type { ChangedNode } from "./postings.js";
import { Qualifier } from "./qualify.js";
import type { TableChange } from "./table-change.js";

export interface NodeRow {
  /** What tells it from the repository's other nodes of its kind, if `id` does not. */
  identity?: string;
  id: string;
  state: number;
  rank: number;
  type: string;
  at?: string;
  label?: string;
  facets: string[];
  body: NodeBody;
}

/** One repository's rows, while they are gathered from its replica. */
export class PartRows {
  readonly qualify: Qualifier;
  readonly repo: number;
  readonly sizes: Record<NodeKind, number> = { item: 0, entity: 0, passage: 0 };
  /** What each node's vector is made from, by its key. */
  readonly meanings = new Map<number, string>();
  /** The nodes whose rows the hub lacks. */
  readonly fresh: ChangedNode[] = [];
  /** By id. */
  readonly items = new Map<string, RowAddress>();
  private readonly files = new Map<string, number>();

  constructor(
    name: string,
    readonly contents: Contents,
    readonly tables: Record<"node" | "edge" | "entry", TableChange>,
  ) {
    this.repo = digestOf(name);
    this.qualify = new Qualifier(name, new Set(contents.entities.map(({ entity }) => entity.id)));
  }

  /** Nodes must come in an order that depends on the graph alone, since the first of two that clash keeps the key. */
  node({ id, identity = id, state, rank, type, at, label, facets, body }: NodeRow): RowAddress {
    let hash = digestOf(qualified(this.qualify.repository, identity));
    while (this.meanings.has(firstKey(body.kind) + (hash % KEYS_OF_A_KIND))) hash++;
    const key = firstKey(body.kind) + (hash % KEYS_OF_A_KIND);
    this.meanings.set(key, meaningOf(body));
    this.sizes[body.kind]++;
    const row = [key, state, rank, indexed(id), type, at, label, facetsOf(facets), JSON.stringify(body)];
    if (this.tables.node.put(row)) this.fresh.push({ key, state, body });
    return { repo: this.repo, key, state };
  }

  entry<List extends keyof Entries>(list: List, key: string, body: Entries[List], place = ""): void {
    this.tables.entry.put([list, indexed(key), indexed(place), JSON.stringify(body)]);
  }

  /** Notes that a node of this state links to a file. */
  file(path: string, state: number): void {
    this.files.set(path, Math.min(state, this.files.get(path) ?? state));
  }

  finish(): void {
    for (const [bare, state] of this.files) {
      const path = this.qualify.path(bare);
      this.entry("file", path, path, String(state));
    }
  }
}
