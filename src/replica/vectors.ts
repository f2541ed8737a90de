import type { NodeKind } from "./nodes.js";
import type { Admits } from "./search.js";

/** The vectors that one model has made so far, by text. */
export interface KnownVectors {
  /** Its name, which is the same on every machine. */
  readonly model: string;
  /** Changes whenever the vectors that it gave may be gone, or be of another model. */
  identity(): string;
  /** The unit vector of `text`, if it has been embedded. */
  cached(text: string): Float32Array | undefined;
}

/** Vectors cost minutes to make, so they outlive a rebuild of the replica, a change of branch and a change of model. */
export interface VectorCache extends KnownVectors {
  /** The unit vectors of `texts`. Those not cached are embedded and stored. */
  vectors(texts: string[]): Promise<Float32Array[]>;
  /** The unit vector of a text that is not worth keeping, or not ours to keep, such as a question. */
  embed(text: string): Promise<Float32Array>;
  /** Closes and deletes a damaged cache. */
  discard(): void;
  close(): void;
}

export interface NearQuery {
  /** A unit vector. */
  vector: Float32Array;
  kinds: readonly NodeKind[];
  limit: number;
  admits?: Admits;
}

/** Finds nodes by meaning. It runs no model: it says which texts lack a vector, and takes theirs from `known`. */
export interface VectorIndex {
  /** How many nodes there are, embedded or not. */
  size(): Promise<number>;
  /** Gives every node the vector that is known for its text, and queues the rest. Call it before the others. */
  track(known: KnownVectors): Promise<void>;
  /** The next nodes of a kind to embed, the newest first. One that is gone has no text. */
  waiting(kind: NodeKind, limit: number): Promise<{ node: number; text?: string }[]>;
  countWaiting(kinds: readonly NodeKind[]): Promise<number>;
  /** Takes off the queue those of these nodes that are gone, or whose text as it is now has a vector. */
  settle(nodes: readonly number[], known: KnownVectors): Promise<void>;
  /** Nodes with their cosines, the nearest first. It may miss a few. */
  nearest(query: NearQuery, known: KnownVectors): Promise<[node: number, cosine: number][]>;
  /** The cosine of `vector` with each of these nodes that has one. */
  cosines(vector: Float32Array, nodes: readonly number[], known: KnownVectors): Promise<Map<number, number>>;
}
