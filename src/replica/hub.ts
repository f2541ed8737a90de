import { UserError } from "../errors.js";
import type { ReplicaReader } from "./reader.js";
import type { Replica } from "./replica.js";
import type { KnownVectors } from "./vectors.js";

/** The hub's database cannot be reached or used, whatever is asked of it. */
export class HubUnavailable extends UserError {
  override readonly name: string = "HubUnavailable";
}

/** Where a repository's part of the hub came from. It is shown to readers, so it must hold no password. */
export interface Origin {
  /** What to fetch it from. */
  url?: string;
  /** Its address on the forge, for links. */
  web?: string;
  /** The sha that was read. */
  commit?: string;
  /** A small JSON value that is the caller's own. */
  about?: unknown;
}

export interface HubRepository extends Origin {
  name: string;
  /** Active and stale items. */
  items: number;
  entities: number;
  passages: number;
  /** The model of its vectors, if it has any. */
  model?: string;
  /** How many of its `texts` have a vector. */
  embedded: number;
  texts: number;
  /** Changes whenever its part does, and survives a rebuild. */
  version: string;
}

export interface HubUpdate extends Origin {
  name: string;
  /**
   * Freshly checked against the files. All that it holds of the work tree and the default branch is shared.
   * If absent, only the origin is written.
   */
  replica?: Pick<Replica, "contents">;
  /** Asked only for the texts that have no vector of its model in the hub. The others keep theirs. */
  vectors?: KnownVectors;
  /** JSON values for `HubReader.notes`. They go with `replica`, and replace those before. */
  notes?: ReadonlyMap<string, unknown>;
  /** Asked while no other update of this name can run. If it says no, nothing changes. */
  accept?(previous: HubRepository | undefined): boolean;
}

export interface HubUpdated {
  repository: HubRepository;
  /** How many rows were added and deleted. Both are 0 if there was nothing to do. */
  added: number;
  deleted: number;
}

/**
 * Some repositories as one graph, in one state.
 *
 * What it gives is qualified, as `qualified` does it: the ids of items and sources, and paths, also inside a file's
 * id. That of an entity, or of an edge between two, is not, since one name is one entity.
 * Items, citations and commits have `repository`.
 * What it takes may be bare, and then means any of its repositories.
 *
 * Its nodes are numbered for this reader alone. It writes nothing: `vectors.track` only chooses the model, and
 * `vectors.settle` throws. A list of everything, such as `wordings`, is refused if it would be very long.
 */
export interface HubReader extends ReplicaReader {
  /** By name. */
  readonly repositories: readonly HubRepository[];
  /** The notes that updates left under these keys, each qualified by its repository. */
  notes(keys: readonly string[]): Promise<Map<string, unknown>>;
}

/** A replica of many repositories on a database server. Every fault of the database is a `UserError`. */
export interface Hub {
  /** By name. */
  repositories(): Promise<HubRepository[]>;
  /**
   * Adds a repository, or brings its part up to date. It is all or nothing, and waits for another of that name.
   * Gives nothing if it was not accepted.
   */
  update(update: HubUpdate): Promise<HubUpdated | undefined>;
  /** Gives whether it was there. */
  remove(name: string): Promise<boolean>;
  /**
   * The reader is good until `work` ends, and holds one connection until then.
   * @param names Every repository, if absent. A name that the hub lacks is passed over.
   */
  read<T>(names: readonly string[] | undefined, work: (reader: HubReader) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
