import type { GraphRecord } from "../../graph/records.js";
import type { Damage } from "../../store/graph-file.js";
import type { Counts } from "../graph.js";
import type { IndexedCommit } from "../history.js";
import type { TimelineEvent } from "../network.js";
import type { SearchableSource } from "../passages.js";
import type { Drawn } from "../search.js";

/** Where a node's row is. An entity has one in each repository that knows it, so its id stands for them all. */
export type Address = RowAddress | string;

export interface RowAddress {
  repo: number;
  key: number;
  /** Shown, if absent. */
  state?: number;
}

export interface SourceLinks {
  drawn: (Omit<Drawn, "node"> & { address?: RowAddress })[];
  standing: string;
  /** The first passages of the documents that it links to. */
  linked: RowAddress[];
}

export interface Summary {
  counts: Counts;
  documents: number;
  commits: number;
  /** How many commits are not noise. */
  told: number;
  incomplete: number;
  damage: Damage[];
}

/** The lists in the table `entry`, each with the type of its bodies. A key is bare, and is empty unless named here. */
export interface Entries {
  /** By `KIND ID`. */
  record: GraphRecord;
  unpublished: GraphRecord;
  /** By a merged id, the one that stands for it; and the reverse. */
  survivor: string;
  twin: string;
  /** By the id of a text, the item that was edited to it. */
  edited: string;
  /** By the id of a record, a source that observes it. */
  observer: string;
  /** By kind. */
  source: { id: string; ref: string; gone: boolean };
  document: { id: string; ref: string };
  proposal: string[];
  trail: [id: string, titles: string[]];
  /** By path, the key of an item. */
  anchor: number;
  globs: string[];
  pinned: RowAddress;
  /** By the opening of a name. */
  name: [name: string, address: Address];
  /** By the id of a source. */
  links: SourceLinks;
  /** By kind. */
  text: SearchableSource;
  /** By sha. */
  commit: IndexedCommit;
  /** By the id of a commit. */
  sha: string;
  /** By time, sha and repository, the sha of a commit that is not noise. */
  told: string;
  /** By qualified path, with `TIME SHA` as its place: its status, and then `-` if the commit is noise. */
  touch: string;
  /** By qualified path, with the state of the best node that links to it as its place. */
  file: string;
  /** By time. Its place is 0 if it is `stated` or else 1, an id, the number of a citation, and a category. */
  event: Pick<TimelineEvent, "at" | "event" | "source"> & { address?: RowAddress };
  note: unknown;
  summary: Summary;
}
