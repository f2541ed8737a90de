import { NotFoundError } from "../../errors.js";
import type { Extraction } from "../../extract/extraction.js";
import { adapterSourceId, edgeId, entityId } from "../../graph/ids.js";
import type { SourceRecord } from "../../graph/records.js";
import { type Additions, type End, MOST, readAdditions } from "../../sources/neo4j/additions.js";
import { NEO4J } from "../../sources/neo4j/kind.js";
import { type Draft, hasRead } from "../draft/draft.js";
import { takeBack } from "../ingest/documents/upkeep.js";
import { runDry } from "../workspace/dry-run.js";
import { redacted } from "../workspace/redaction.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { rows, withNeo4j } from "./connection.js";
import { findMirror, repositoryName, scopeOf } from "./mirror.js";

const NOTHING: Extraction = { items: [], entities: [], edges: [] };

export interface Neo4jPulled {
  repository: string;
  /** How many are new or changed. */
  entities: number;
  edges: number;
  /** How many that an earlier pull took are no longer there. */
  withdrawn: number;
}

type Counts = Omit<Neo4jPulled, "repository">;

/** Each entity and edge is a source of its own, so that a pull writes only what changed, and two pulls join. */
async function draftAdditions(draft: Draft, ref: string, { entities, edges }: Additions): Promise<Counts> {
  const counts = { entities: 0, edges: 0, withdrawn: 0 };
  const present = new Set<string>();
  const isPurged = async (kind: string, id: string): Promise<boolean> =>
    Boolean((await draft.current(kind, id))?.purged);
  const unread = async (key: string, content: string): Promise<SourceRecord | undefined> => {
    const id = adapterSourceId(NEO4J.name, `${ref} ${key}`);
    present.add(id);
    const read = hasRead(await draft.current<SourceRecord>("source", id), content);
    return read ? undefined : { kind: "source", id, type: NEO4J.name, ref };
  };
  for (const entity of entities) {
    const content = JSON.stringify(entity);
    const source = await unread(entityId(entity.name), content);
    if (!source || (await isPurged("entity", await draft.entityId(entity.name)))) continue;
    await draft.observe(source, { content }, { ...NOTHING, entities: [entity] });
    counts.entities++;
  }
  // An edge does not observe its ends, or the mirror would keep alive the entities that it was given.
  const idOf = async (end: End): Promise<string> => ("id" in end ? end.id : draft.entityId(end.name));
  for (const edge of edges) {
    const [from, to] = [await idOf(edge.from), await idOf(edge.to)];
    const id = edgeId(from, edge.relation, to);
    const source = from !== to && (await unread(id, id));
    if (!source || (await isPurged("edge", id))) continue;
    if ((await isPurged("entity", from)) || (await isPurged("entity", to))) continue;
    await draft.observe(source, { content: id }, NOTHING, [draft.edge(from, edge.relation, to)]);
    counts.edges++;
  }
  // What came from another database is not this one's to take back.
  for (const source of await draft.graph.sources(NEO4J.name)) {
    if (source.ref !== ref || present.has(source.id)) continue;
    if (!Object.keys((await draft.current<SourceRecord>("source", source.id))?.saw ?? {}).length) continue;
    await takeBack(draft, source.id);
    counts.withdrawn++;
  }
  return counts;
}

/** Takes into the inbox what people added to this repository's mirror, and withdraws what they have deleted. */
export async function pullFromNeo4j(ws: Workspace, { dryRun = false } = {}): Promise<Neo4jPulled> {
  const repository = await repositoryName(ws);
  const { mirror, additions } = await withNeo4j(ws, async (connection) => {
    const mirror = await findMirror(connection, repository);
    if (!mirror) {
      throw new NotFoundError(
        `Neo4j at ${connection.server} has no mirror of ${repository}.`,
        "`context-graph neo4j push` starts one.",
      );
    }
    const additions = await readAdditions({
      rows: (query) => rows(connection, query, scopeOf(repository)),
      redact: (texts) => redacted(ws, texts, () => "a name from Neo4j"),
    });
    return { mirror, additions };
  });
  if (additions.unusable) {
    ws.warnOnce(
      `Passed over ${counted(additions.unusable, "addition")} in Neo4j. A node needs a \`name\`, and names and types have at most ${MOST.characters} characters.`,
    );
  }
  const write = async (into: Workspace): Promise<Counts> =>
    (await into.write((draft) => draftAdditions(draft, mirror.id, additions))).result;
  return { repository, ...(dryRun ? (await runDry(ws, write)).result : await write(ws)) };
}
