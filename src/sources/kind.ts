import type { Git } from "../git/git.js";
import type { Tree } from "../git/tree.js";
import type { SourceKind } from "../graph/records.js";
import type { Settings } from "../settings/settings.js";
import type { SourceAdapter } from "./adapter.js";

/** What a kind may know of the project that it reads for. */
export interface Project {
  root: string;
  git?: Git;
  /** The newest commit of the default branch. */
  tip?: string;
  tree: Tree;
  settings: Settings;
  /** Tells the user what is being missed. One run says the same thing once. */
  warn(message: string): void;
  progress(task: string, done: number, total: number): void;
  /** @param nameOf Says where the text at an index came from, should it hold a secret. */
  redact(texts: readonly string[], nameOf: (index: number) => string): Promise<string[]>;
  /** The path for a database of this clone's own, which git ignores. */
  localDatabase(name: string): string;
  /** The user asked for this kind alone, and so will wait for all of it. */
  alone: boolean;
  /** A dry run, which calls no server. */
  dry: boolean;
}

/** A kind of source. Reads load these declarations, so each imports its adapter only inside `open`. */
export interface Kind {
  /** What its sources are cited as. */
  name: SourceKind;
  /** What `ingest --source` calls it. A kind that is only ever written has no such name. */
  adapter?: string;
  /**
   * Gives its adapter, or nothing where it has nothing to read. Commits, documents, notes and Neo4j lack it: they
   * follow rebases, renames, edits and deletions, for which the engine has a reader each.
   */
  open?(project: Project): Promise<SourceAdapter | undefined>;
}
