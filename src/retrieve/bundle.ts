import type { SourceKind } from "../graph/records.js";
import type { Item } from "../graph/standing.js";
import type { Ranked } from "./allocate.js";

export const STRATEGIES = ["hybrid", "keyword", "semantic", "graph"] as const;
export type Strategy = (typeof STRATEGIES)[number];

interface Cited {
  /** Positions in the bundle's `sources`, from 1: the numbers in the prompt. */
  citations: number[];
}

export interface ItemNode extends Item, Ranked, Cited {
  kind: "item";
  /** Why it may no longer hold. */
  warning?: string;
}

export interface EntityNode extends Ranked {
  kind: "entity";
  id: string;
  name: string;
  type: string;
  aliases: string[];
}

export interface BundleEdge extends Ranked, Cited {
  id: string;
  from: string;
  relation: string;
  to: string;
}

export interface BundleSource {
  kind: SourceKind;
  ref: string;
  at?: string;
  /** The id of a document that was uploaded or pasted, which tells it from others of its name. */
  copy?: string;
  /** In an answer from a hub: the repository that has it, and its page on that one's forge. */
  repository?: string;
  url?: string;
}

/** A passage, or the part of it that best answers the question. */
export interface Chunk extends Ranked, Cited {
  text: string;
  source: BundleSource;
  title: string;
  heading?: string;
  where?: string;
  /** What it says has since been superseded. */
  history?: boolean;
}

/** A turn of the caller's conversation, or a tool's result. */
export interface Turn {
  /** Such as `user`, `assistant` or `tool`. */
  role: string;
  text: string;
}

/** Something from the user's private store. */
export interface PrivateEntry {
  id: string;
  text: string;
  /** Shown before it, such as `preference`. */
  label?: string;
  /** From 0 to 1, where the team's best match has about 1. If absent, it is scored by the question's words. */
  score?: number;
}

/** The answer to a question. Every list is in order of relevance, except `conversation`. */
export interface Bundle {
  query: string;
  nodes: (ItemNode | EntityNode)[];
  edges: BundleEdge[];
  chunks: Chunk[];
  /** Superseded items that match. They are never among `nodes`. */
  history: ItemNode[];
  /** The caller's turns that won a place, in their own order. */
  conversation: Turn[];
  /** The private entries that won a place. The prompt marks them as not to be shared. */
  private: PrivateEntry[];
  sources: BundleSource[];
  /** All of the above as text for a model. Empty if nothing is known about the question. */
  prompt: string;
  /** An upper estimate of the prompt's size, never above `budget`. */
  tokens: number;
  budget: number;
  /** How many matches were left out for lack of room. */
  omitted: number;
  /** The strategy that was used: `keyword` stands in for `semantic` and `hybrid` when there is no model. */
  strategy: Strategy;
  /** How many of the searchable texts have a vector. Absent when vectors were not used. */
  coverage?: { embedded: number; total: number };
}

/** Something that competes for a place in the bundle. */
export type Entry = Ranked & { sources: BundleSource[] } & (
    | { kind: "item"; item: Item; history: boolean; warning?: string }
    | { kind: "entity"; entity: Pick<EntityNode, "id" | "name" | "type" | "aliases"> }
    | {
        kind: "edge";
        edge: Pick<BundleEdge, "id" | "from" | "relation" | "to">;
        text: string;
        asked: boolean;
      }
    | {
        kind: "passage";
        passage: Omit<Chunk, keyof Ranked | keyof Cited> /** The item that says most of it. */;
        digest?: string;
      }
    | { kind: "turn"; turn: Turn; position: number }
    | { kind: "private"; entry: PrivateEntry }
  );
