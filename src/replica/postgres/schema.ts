import { contentHash } from "../../graph/ids.js";
import type { HubRepository } from "../hub.js";
import { NODE_KINDS, type NodeKind } from "../nodes.js";
import type { Found } from "../search.js";

export const NAMESPACE = "context_graph";
/** Raise it whenever a table changes, or what a column means, or how a text is split into tokens. */
export const VERSION = 1;

export const SIGN_BITS = 512;
/** Reading a row costs far more than comparing a sign, so a row holds many. */
export const SIGN_COLUMNS = Array.from({ length: 32 }, (_, at) => `b${at}`);

const TEXT = 'text COLLATE "C"';
/** A digest is a hash of all that the row says, by which an update tells what the hub has already. */
const ROW = "repo bigint NOT NULL, digest bigint NOT NULL";

/** No row belongs to two repositories, so their updates never wait for each other. No number is a serial. */
export const SCHEMA = `
CREATE TABLE repository (id bigint PRIMARY KEY, body text NOT NULL);

-- Items, entities and passages. A passage has its source's ref as id, that source's id as label, and its position as rank.
CREATE TABLE node (
  ${ROW}, key integer, state integer NOT NULL, rank integer NOT NULL, id ${TEXT} NOT NULL, type ${TEXT} NOT NULL,
  at ${TEXT}, label ${TEXT}, facets ${TEXT} NOT NULL, body text NOT NULL, PRIMARY KEY (repo, key)
);
CREATE INDEX ON node (id, repo);
CREATE INDEX ON node (repo, digest);

CREATE TABLE edge (
  ${ROW}, observations integer NOT NULL, confidence integer NOT NULL, derived boolean NOT NULL,
  current boolean NOT NULL, historic boolean NOT NULL, id ${TEXT} NOT NULL, head ${TEXT} NOT NULL,
  relation ${TEXT} NOT NULL, tail ${TEXT} NOT NULL, at ${TEXT}, until ${TEXT}, facets ${TEXT} NOT NULL, body text NOT NULL
);
CREATE INDEX ON edge (head, derived, repo);
CREATE INDEX ON edge (tail, derived, repo);
CREATE INDEX ON edge (repo, digest);

-- All else that is looked up by a key: see Entries.
CREATE TABLE entry (${ROW}, list ${TEXT} NOT NULL, key ${TEXT} NOT NULL, place ${TEXT} NOT NULL, body ${TEXT} NOT NULL);
CREATE INDEX ON entry (list, key, repo, place);
CREATE INDEX ON entry (repo, digest);

CREATE TABLE posting (
  repo bigint, holders integer NOT NULL, token ${TEXT}, occurrences bytea NOT NULL, PRIMARY KEY (token, repo)
) WITH (toast_tuple_target = 8160);
ALTER TABLE posting ALTER occurrences SET STORAGE EXTERNAL;
CREATE INDEX ON posting (repo);

CREATE TABLE embedding (${ROW}, key integer, signs bytea NOT NULL, vector halfvec NOT NULL, PRIMARY KEY (repo, key));
CREATE INDEX ON embedding (repo, digest);

-- Plain storage spares a copy of each value that is compared.
CREATE TABLE signs (
  ${ROW}, kind integer NOT NULL, keys integer[] NOT NULL, ${SIGN_COLUMNS.map((name) => `${name} bit(${SIGN_BITS})`)}
) WITH (toast_tuple_target = 8160);
ALTER TABLE signs ${SIGN_COLUMNS.map((name) => `ALTER ${name} SET STORAGE PLAIN`)};
CREATE INDEX ON signs (kind, repo);
CREATE INDEX ON signs (repo, digest);
`;

export const DIGESTED = ["node", "edge", "entry", "embedding", "signs"] as const;
export type Table = (typeof DIGESTED)[number] | "posting";

/** 52 bits, which a number holds exactly. */
export function digestOf(text: string): number {
  return Number.parseInt(contentHash(text).slice(0, 13), 16);
}

/** The body of a `repository` row, whose id is the digest of its name. */
export interface Part {
  repository: HubRepository;
  /** How many nodes of each kind it has, shown or not, and how many of those have a vector. */
  sizes: Record<NodeKind, number>;
  embedded: Record<NodeKind, number>;
  /** The length of its items and passages together. */
  tokens: number;
  dimensions?: number;
}

/** A node's key is its kind and then a hash of its id. It is unique within its repository. */
export const KEYS_OF_A_KIND = 1 << 29;

export function firstKey(kind: NodeKind): number {
  return NODE_KINDS.indexOf(kind) * KEYS_OF_A_KIND;
}

export function kindOfKey(key: number): NodeKind {
  return NODE_KINDS[Math.floor(key / KEYS_OF_A_KIND)] as NodeKind;
}

/** What is forgotten or merged is buried, and so is an entity that is not live. */
export const STATE = { shown: 0, superseded: 1, withdrawn: 2, buried: 3 } as const;

/** The body of a `node` row. `linked` is set on an item that has a stated edge. */
export type NodeBody = Found & { linked?: true };
