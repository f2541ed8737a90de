import { choice, flag, number, text } from "./setting.js";

export const CORE_SETTINGS = {
  /** The default branch, whose history is mined and on which `sync` publishes. */
  branch: text(undefined),
  /** With `ci`, only `sync --commit` and `push` publish. */
  publish: choice(["local", "ci"], "local"),
  /** Whether folders get a KNOWLEDGE.md; if not, the topic tree holds everything. */
  folderFiles: flag(true),
  /** Whether views and hooks leave out mined and agents' items until a person accepts them. */
  requireReview: flag(false),
  /** A commit yields items only if it is among this many of the best in the whole history. */
  historyLimit: number(800, 0, 100_000),
  /** How many of the latest pull requests are read from the forge. With 0, it is never called. */
  requestLimit: number(2000, 0, 100_000, { env: "CONTEXT_GRAPH_REQUEST_LIMIT" }),
  /** Whether `sync` and servers use the Neo4j that the environment names. A no holds wherever it is set. */
  neo4j: flag(true, { env: "CONTEXT_GRAPH_NEO4J", pick: (values) => values.every(Boolean) }),
  /** The PostgreSQL database that holds the hub. */
  hubUrl: text(undefined, { env: "CONTEXT_GRAPH_HUB_URL", userOnly: true, secret: true }),
};
