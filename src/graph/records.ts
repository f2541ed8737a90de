export const FORMAT = 1;
export const HEADER = `{"format":${FORMAT}}`;

export const CATEGORIES = ["architecture", "convention", "decision", "pattern"] as const;
export type Category = (typeof CATEGORIES)[number];

export const ENTITY_TYPES = [
  "Person",
  "Place",
  "Organization",
  "Concept",
  "Artifact",
  "Event",
  "Time",
  "Idea",
  "Fact",
] as const;

export const RELATIONS = [
  "mentions",
  "located_at",
  "related_to",
  "caused",
  "preceded",
  "references",
  "owned_by",
  "part_of",
  "depends_on",
  "participated_in",
  "supersedes",
  "chose",
  "rejected",
] as const;

/** One of these three, or the kind that an adapter gives its sources. */
export type SourceKind = "commit" | "document" | "note" | (string & {});

/** A register's version, and the time of the write in milliseconds. Absent means `[0, 0]`. */
export type Stamp = readonly [version: number, time: number];

/** Any line of a graph file. Every field but `kind` and `id` may be absent, since a write can be partial. */
export interface GraphRecord {
  kind: string;
  id: string;
  v?: Record<string, Stamp>;
  /** Wins every join, and takes the record's other fields with it. */
  purged?: true;
  [field: string]: unknown;
}

/**
 * What an item rests on. It is one object, and not lists in the item, so that the join keeps one taking whole.
 * Prints are in hex, with spaces between them.
 */
export interface Evidence {
  /** Prints of the code that the item is about. */
  code?: string;
  /** Prints of the comments that came with that code. While they stand, it was only rewritten. */
  comments?: string;
  /** Prints of what was taken out on purpose. */
  absent?: string;
  /** Prints of the surroundings, which tell the same code in another file from code that only looks like it. */
  around?: string;
  /** Identifiers that the item names. */
  names?: string[];
  /** Constants, options and dependencies, each with its value or version. */
  values?: Record<string, string>;
  /** Other files that had the same code already, so that it cannot have moved there. */
  twins?: string[];
  /** The version of the item's text that this was taken for. Absent means 0. */
  wording?: number;
}

/** How an item's evidence fails. */
export interface Broken {
  /** What changed, in a few words. */
  change: string;
  /** The sha of the commit that changed it, where history tells. */
  commit?: string;
}

export interface ItemRecord extends GraphRecord {
  kind: "item";
  category?: string;
  text?: string;
  paths?: string[];
  /** Files that it is about, by pattern. Those of a rule file are on that source. */
  globs?: string[];
  /** The id of its leaf in the topic tree. */
  topic?: string;
  /** An extractor's estimate, from 0 to 1, of how glad a reader will be of it. */
  score?: number;
  pinned?: boolean;
  /** A person has reviewed it and wants it shared. */
  accepted?: boolean;
  /** When it began to hold, if that is not the time of its first source. */
  since?: string;
  /** When it stopped holding. */
  until?: string;
  /** The id of the item that replaced it, or `true` if it was retired with no known successor. */
  superseded?: string | boolean;
  /** The id of the twin that it was merged into. Where concurrent merges form a cycle, the lowest id stays. */
  merged?: string | false;
  /** The ids of similar items that someone judged to hold as well. */
  distinct?: string[];
  /** `false` if there was none to take. That loses to any evidence in the join, as `{}` would not. */
  evidence?: Evidence | false;
  /** Apart from `stale`, which releases that know no evidence clear as long as the item's files exist. */
  broken?: Broken | false;
  /** Its files are gone. */
  stale?: boolean;
  forgotten?: boolean;
}

export interface EntityRecord extends GraphRecord {
  kind: "entity";
  name?: string;
  type?: string;
  aliases?: string[];
  merged?: string | false;
  forgotten?: boolean;
}

export interface EdgeRecord extends GraphRecord {
  kind: "edge";
  from?: string;
  relation?: string;
  to?: string;
  since?: string;
  until?: string;
  forgotten?: boolean;
}

/** Which reading of a source its counters belong to: a count, and a hash of the content and extractor. */
export type Revision = readonly [n: number, hash: string];

export interface SourceRecord extends GraphRecord {
  kind: "source";
  type?: SourceKind;
  /** A commit's full sha, a document's path or file name, or the name of a note's author. */
  ref?: string;
  title?: string;
  /** A commit's author. */
  by?: string;
  /** The agent that wrote a note. */
  agent?: string;
  /** ISO 8601, in UTC. */
  at?: string;
  /** Set on a commit that was mined from another branch than the default one. */
  branch?: string;
  /** The files that a rule file governs. Every item that it observes is about them. */
  globs?: string[];
  /** The name of its text in `sources/`. */
  copy?: string;
  /** Where it can be read on the web. */
  url?: string;
  /** The sha of the commit with which a pull request landed. */
  landed?: string;
  /** How far it is believed as a witness, if its kind is an adapter's. */
  weight?: number;
  /** The model that made the current reading. Absent or empty when rules made it. */
  model?: string;
  /** Those of the ids in `saw` that the neural tier added to the rules' reading. */
  inferred?: string[];
  /** The edition of the rules that last read a commit. Absent means the first. */
  rules?: number;
  /** Where in a document each item stands: `L12` for a line, `p3` for a page. */
  where?: Record<string, string>;
  /** A commit that the default branch no longer reaches. Its observations do not count. */
  gone?: boolean;
  rev?: Revision;
  saw?: Record<string, number>;
}

/** A folder that was ingested, whose later documents `sync` reads too. */
export interface FolderRecord extends GraphRecord {
  kind: "folder";
  /** Its repository path; `.` for the root. */
  ref?: string;
}

/** A branch or leaf of the topic tree. */
export interface TopicRecord extends GraphRecord {
  kind: "topic";
  category?: string;
  /** The id of the topic above it. Absent directly under a category. */
  parent?: string;
  title?: string;
  summary?: string;
  keywords?: string[];
  /** The words or paths that file a new item here, in lower case and the singular. */
  terms?: string[];
  /** It was merged away, so no new item is filed under it. One that a concurrent write filed there still shows. */
  retired?: boolean;
}

/** Identifies a record across files. Sorting by it gives the order of `graph.jsonl`. */
export function keyOf(record: GraphRecord): string {
  return `${record.kind} ${record.id}`;
}

export function isCategory(value: unknown): value is Category {
  return CATEGORIES.includes(value as Category);
}

/** Whether it is a titled text of any length, as the source of every adapter is taken to be. */
export function readsAsDocument(kind: SourceKind): boolean {
  return kind !== "commit" && kind !== "note";
}
