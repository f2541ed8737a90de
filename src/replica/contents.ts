import type { Entity, GraphEdge } from "../graph/network.js";
import type { GraphRecord } from "../graph/records.js";
import type { Item } from "../graph/standing.js";
import type { Damage } from "../store/graph-file.js";
import type { Counts } from "./graph.js";
import type { IndexedCommit } from "./history.js";
import type { Drawn, FoundPassage } from "./search.js";

export interface HeldItem {
  item: Item;
  rank: number;
  accepted: boolean;
  /** Its code is marked as gone. */
  orphaned: boolean;
  /** The id of the text that it was edited to. */
  edited?: string;
}

export interface HeldPassage {
  passage: FoundPassage;
  /** Its place in its source, from 0. */
  position: number;
  /** What it answers to, as `nameWords` spells it. */
  names: string[];
}

export interface HeldEdge {
  edge: GraphEdge;
  /** Whether the network has it as it is now, and with its history. */
  current: boolean;
  historic: boolean;
}

/** All that a replica can share with a hub, in one state. It has nothing of other branches. */
export interface Contents {
  /** Joined. */
  records: Iterable<GraphRecord>;
  unpublished: GraphRecord[];
  items: Iterable<HeldItem>;
  entities: { entity: Entity; live: boolean }[];
  passages: Iterable<HeldPassage>;
  edges: Iterable<HeldEdge>;
  commits: Iterable<{ commit: IndexedCommit; noise: boolean; touches: [path: string, status: string][] }>;
  documents: { id: string; kind: string; ref: string; standing: string; links: string[] }[];
  /** The items that were drawn from a source, each with the id of its node in place of that. */
  drawnFrom(sourceId: string): (Omit<Drawn, "node"> & { item?: string })[];
  /** For each merged item or entity, the one that stands for it after every merge. */
  survivors: Map<string, string>;
  /** For each item that has a topic: its category, then the titles down to that topic. */
  trails: Map<string, string[]>;
  counts: Omit<Counts, "passages">;
  incomplete: number;
  damage: Damage[];
}
