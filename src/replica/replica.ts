import type { Contents } from "./contents.js";
import type { CommentIndex } from "./local/comment-index.js";
import type { DocumentIndex } from "./local/document-index.js";
import type { HistoryIndex } from "./local/history-index.js";
import type { MiningIndex } from "./local/mining-index.js";
import type { SightingIndex } from "./local/sighting-index.js";
import type { ViewIndex } from "./local/view-index.js";
import type { ReplicaReader } from "./reader.js";

/** Small values that are remembered between runs. */
export interface Memos {
  get(name: string): string | undefined;
  set(name: string, value: string): void;
}

/**
 * This clone's replica: derived from the files, checked against them on every request, never written back.
 * What it adds to a reader is this clone's own bookkeeping, which no server holds, and so is synchronous.
 */
export interface Replica extends ReplicaReader {
  readonly memos: Memos;
  readonly commentIndex: CommentIndex;
  readonly documentIndex: DocumentIndex;
  readonly historyIndex: HistoryIndex;
  readonly miningIndex: MiningIndex;
  readonly sightingIndex: SightingIndex;
  readonly viewIndex: ViewIndex;

  /** Grows whenever a refresh changes what the graph means. */
  readonly generation: number;
  /** Differs after any change to it, by any process. */
  state(): string;
  /** Those of these items' nodes whose rows still are as they were at that generation. */
  itemsUnchanged(nodes: readonly number[], generation: number): number[];
  /** A hash of the content of `graph.jsonl` as of the last refresh. */
  readonly publishedHash: string;
  /** The graph's files that have changed since the last refresh. */
  changedFiles(): string[];
  /** How many records the files had at the last refresh. */
  lineCount(): number;
  refresh(): void;
  /** Lends `read` all that a hub takes from it. */
  contents<T>(read: (contents: Contents) => T): T;

  /** The packed vocabulary that counts tokens, if one was kept. */
  vocabulary(): Uint8Array | undefined;
  keepVocabulary(bytes: Uint8Array): void;

  /** Keeps all that `work` changes in the replica, or none of it. */
  atomically<T>(work: () => T): T;
  /** Takes back all that `work` changes in the replica. */
  tentatively<T>(work: () => Promise<T>): Promise<T>;
  copyTo(file: string): Promise<void>;
  /** Whether it is the one at `file`, which may have been deleted or replaced since it was opened. */
  isAt(file: string): boolean;
  /** Leaves no trace of deleted rows in the file. */
  scrub(): void;
  /** Closes and deletes a damaged replica. */
  discard(): void;
  close(): void;
}
