import type { Entity } from "../graph/network.js";
import type { Category } from "../graph/records.js";
import type { Citation, Item, Status } from "../graph/standing.js";
import type { NodeKind } from "./nodes.js";

/** A date here is the start of an ISO 8601 time, such as `2024-03`, and covers every time that starts so. */
export interface SearchFilter {
  path?: string;
  category?: Category;
  /** A kind of source, the start of a commit's sha, a document or folder of them, or a note's author or agent. */
  source?: string;
  since?: string;
  until?: string;
  asOf?: string;
  /** Only items that a person has accepted or written, and nothing else. */
  accepted?: true;
}

export type Admits = (node: number) => boolean;

export interface FoundPassage {
  text: string;
  title: string;
  heading?: string;
  where?: string;
  source: Pick<Citation, "kind" | "ref" | "at" | "repository">;
  sourceId: string;
}

/** What a node stands for. */
export type Found =
  | { kind: "item"; item: Item }
  | { kind: "entity"; entity: Entity }
  | { kind: "passage"; passage: FoundPassage };

/** An item that was drawn from a source. One that was purged has no node or text. One that was merged
 * has its twin's node, status and end. */
export interface Drawn {
  /** Without its repository: it is the hash of the item's first text. */
  id: string;
  text?: string;
  /** Someone has changed its text. */
  edited?: true;
  /** The source's words that a model grounded it on. Absent unless it was edited or is hidden. */
  quote?: string;
  node?: number;
  status: Status;
  until?: string;
  where?: string;
}

export interface Changes {
  count: number;
  folder: boolean;
}

/** A name that a text holds, with all that is called so. */
export interface Mention {
  /** As the text spells it, without punctuation. */
  name: string;
  /** Whether it starts with a capital that no sentence's start explains, or is plainly an identifier. */
  proper: boolean;
  /** Entities, and the first passages of documents. */
  nodes: number[];
}

export interface FoundEdge {
  id: string;
  from: string;
  relation: string;
  to: string;
  confidence: number;
  sources: Citation[];
}

export interface EdgeQuery {
  /** The end at which the given node stands; either, if absent. */
  end?: "from" | "to";
  relation?: string;
  limit: number;
}

export interface Wording {
  /** Its node. */
  n: number;
  id: string;
  text: string;
}

/**
 * Finds nodes by their words, names and links. A term is as `queryTerms` and `phraseOf` make it: in double quotes, a
 * word or several that must stand together, and then `*` if it is only the start of a word.
 */
export interface SearchReader {
  admission(filter: SearchFilter): Promise<Admits>;
  /** The nodes of a kind that hold any of the terms, with their BM25, the best first. */
  ranked(
    terms: readonly string[],
    kind: NodeKind,
    limit: number,
    admits: Admits,
  ): Promise<[number, number][]>;
  /** How many texts hold a term, and which of `among` do. */
  holders(term: string, among?: readonly number[]): Promise<{ count: number; nodes: number[] }>;
  /** About how many rows of each kind there are: deleted ones may count. */
  sizes(): Promise<Record<NodeKind, number>>;
  load(node: number): Promise<Found | undefined>;
  nodeWithId(id: string): Promise<number | undefined>;
  pinned(): Promise<number[]>;
  mentions(text: string): Promise<Mention[]>;
  edges(id: string, query: EdgeQuery, filter: SearchFilter): Promise<FoundEdge[]>;
  /** The passages of the commits that a text names by sha. */
  commitsNamed(text: string): Promise<number[]>;
  /** The best items about each path that a text names. */
  itemsAnchored(text: string, limit: number): Promise<number[]>;
  /** The first passages of the documents that a document links to. */
  documentsLinked(sourceId: string): Promise<number[]>;
  drawnFrom(sourceId: string): Promise<Drawn[]>;
  /** A decision record's status; empty for any other source. */
  standingOf(sourceId: string): Promise<string>;
  changesSince(path: string, at: string, limit: number): Promise<Changes>;
  /** Shown items that have all but a few of these words. */
  itemsWithMostOf(words: string): Promise<Wording[]>;
  /** Nothing for a node that is not a shown item. */
  wording(node: number): Promise<Wording | undefined>;
  /** Every shown item, the oldest first. */
  wordings(): Promise<Wording[]>;
}
