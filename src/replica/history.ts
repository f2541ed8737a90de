import type { Commit } from "../git/commit.js";

/** A commit as the replica keeps it, with its message redacted. */
export interface IndexedCommit extends Commit {
  /** The branch that it was read from, if the default branch does not have it. */
  side?: string;
  /** In an answer from a hub, the repository that has it. */
  repository?: string;
}

export interface HistoryReader {
  /** The commit whose sha starts with `prefix`. */
  commit(prefix: string): Promise<IndexedCommit | undefined>;
  /** The sha that the commit with this source id has on the default branch. */
  shaOf(id: string): Promise<string | undefined>;
  /** The commits that are not noise, oldest first, a batch at a time. */
  commits(): AsyncIterable<IndexedCommit[]>;
  /** How many commits `commits` would give. */
  count(): Promise<number>;
  /** The newest commit on the default branch that added (`A`) or deleted (`D`) this file, or a file in this folder. */
  last(status: "A" | "D", path: string): Promise<IndexedCommit | undefined>;
}
