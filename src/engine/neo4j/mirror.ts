import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { UserError } from "../../errors.js";
import { UNIQUE_IDS } from "../../exports/cypher.js";
import { originOf } from "../../forge/remote.js";
import { contentHash } from "../../graph/ids.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Connection, rows } from "./connection.js";

const NAME_KEY = "context-graph.mirror";
const UNIQUE_MIRRORS =
  "CREATE CONSTRAINT context_graph_mirror IF NOT EXISTS FOR (m:ContextGraphMirror) REQUIRE m.repository IS UNIQUE";
const MIRROR = "(m:ContextGraphMirror {repository: $repository})";

/** The node that stands for one repository's mirror. All state is here, so any clone can carry on. */
export interface Mirror {
  repository: string;
  /** Tells it from the same repository's mirror in another database. */
  id: string;
  /** How many batches have been written. */
  turn: number;
  /** Of all that it holds. Absent until a push has finished. */
  digest?: string;
  /** The commit of the default branch that it was pushed from, and its time in seconds. */
  commit?: string;
  committed?: number;
}

/** Someone else wrote to the mirror since it was read. */
export class Overtaken extends UserError {
  constructor() {
    super("Another push to this mirror is under way.", "Run this again when it has finished.");
  }
}

/** What every clone calls this repository. Its files have no say, or one repository could pose as another. */
export async function repositoryName(ws: Workspace): Promise<string> {
  const { git } = ws;
  if (!git || ws.external) return `folder/${contentHash(`${hostname()} ${ws.place.base}`)}`;
  const chosen = await git.ask(["config", "--local", "--get", NAME_KEY]);
  if (chosen) return chosen;
  const origin = await originOf(git);
  if (origin) return `${origin.host}/${origin.path}`.toLowerCase();
  const tip = (await ws.branches())?.tip;
  const whole = tip && (await git.ask(["rev-parse", "--is-shallow-repository"])) === "false";
  const first = whole && (await git.ask(["rev-list", "--first-parent", "--max-parents=0", tip]));
  if (first) return `commit/${first.slice(0, 12)}`;
  throw new UserError(
    "This clone has neither an origin on a server nor its first commit, so its mirror in Neo4j has no name.",
    `Give it one: git config ${NAME_KEY} NAME`,
  );
}

/** What a query needs to find this repository's nodes. Ids begin with its name, since any two may have a README.md. */
export function scopeOf(repository: string): { repository: string; prefix: string } {
  return { repository, prefix: `${repository}#` };
}

export async function findMirror(connection: Connection, repository: string): Promise<Mirror | undefined> {
  const query = `MATCH ${MIRROR} RETURN m {.repository, .id, .turn, .digest, .commit, .committed} AS mirror`;
  const mirror = (await rows<{ mirror: Mirror }>(connection, query, { repository }))[0]?.mirror;
  // A pull commits the id, so it must be one that we made.
  if (!mirror || (/^[0-9a-f]{8}$/.test(mirror.id) && Number.isInteger(mirror.turn))) return mirror;
  throw new UserError(
    `The ContextGraphMirror node of ${repository} in Neo4j has been changed by hand.`,
    "Give it back its `id` of eight hex digits, and a whole number as its `turn`.",
  );
}

export async function createMirror(connection: Connection, repository: string): Promise<Mirror> {
  for (const constraint of [UNIQUE_IDS, UNIQUE_MIRRORS]) await rows(connection, constraint);
  const id = randomBytes(4).toString("hex");
  await rows(connection, `MERGE ${MIRROR} ON CREATE SET m.id = $id, m.turn = 0`, { repository, id });
  return (await findMirror(connection, repository)) as Mirror;
}

/**
 * Writes one batch, unless anyone else has since `mirror` was read. Counting the turn locks the mirror's node until
 * the transaction ends, so two pushes never mix, and one that is killed leaves no lock behind.
 */
export async function takeTurn(
  { session }: Connection,
  mirror: Mirror,
  state: Pick<Mirror, "digest" | "commit" | "committed">,
  batch?: { query: string; rows: object[] },
): Promise<void> {
  const scope = scopeOf(mirror.repository);
  const { digest = null, commit = null, committed = null } = state;
  const transaction = await session.beginTransaction();
  try {
    const { records } = await transaction.run(
      `MATCH ${MIRROR} SET m.turn = m.turn + 1, m += $state RETURN m.turn AS turn`,
      { ...scope, state: { digest, commit, committed } },
    );
    if (records[0]?.get("turn") !== mirror.turn + 1) throw new Overtaken();
    if (batch) await transaction.run(`UNWIND $rows AS row ${batch.query}`, { ...scope, rows: batch.rows });
    await transaction.commit();
    mirror.turn++;
  } finally {
    await transaction.close();
  }
}
