import { NotFoundError, UserError } from "../../errors.js";
import { fileId, type GraphEdge, type GraphNode, otherEnd, pathOfId } from "../../graph/network.js";
import type { ReplicaReader } from "../../replica/reader.js";
import { indexDocuments } from "../ingest/documents/indexing.js";
import { indexHistory } from "../ingest/history.js";
import { readReplica } from "../read/inspect.js";
import { projectPath } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";

const MAX_NAME = 1000;
/** Fewer hex digits than this are more likely a word than the start of an id. */
const ID_START = /^[\da-f]{4,16}$/i;

/** Reads the graph together with the history and documents that links between files come from. */
export async function readNetwork(ws: Workspace): Promise<ReplicaReader> {
  await readReplica(ws);
  await ws.checked("links", async () => {
    if (!ws.store.isPrepared()) return;
    await indexHistory(ws);
    await indexDocuments(ws);
  });
  return ws.reader();
}

export async function nodesOf({ network }: ReplicaReader, ids: Iterable<string>): Promise<GraphNode[]> {
  const nodes = await Promise.all([...ids].map((id) => network.node(id)));
  return nodes.filter((node) => node !== undefined);
}

function listed(nodes: readonly GraphNode[]): string {
  return nodes.map(({ id, label }) => `${label.slice(0, 50)} (${id.slice(0, 10)})`).join(", ");
}

function typedPath(ws: Workspace, typed: string): string | undefined {
  try {
    return projectPath(ws, typed);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The node that someone means by an entity's name or alias, a path, or an id or its start; in that order. */
export async function findNode(ws: Workspace, reader: ReplicaReader, given: string): Promise<GraphNode> {
  const { graph, network } = reader;
  const typed = given.trim();
  if (!typed || typed.length > MAX_NAME) {
    throw new UserError(
      typed ? `A name has at most ${MAX_NAME} characters.` : "The name is empty.",
      "Give an entity's name, a path or an id.",
    );
  }
  const startingSo = async (kind: string): Promise<string[]> => graph.ids(kind, typed.toLowerCase(), 5);
  const readings = [
    async () => (await network.named(typed)).map(({ id }) => id),
    async () => [pathOfId(typed) === undefined ? fileId(typedPath(ws, typed) ?? "") : typed],
    async () =>
      ID_START.test(typed) ? [...(await startingSo("item")), ...(await startingSo("entity"))] : [],
  ];
  for (const reading of readings) {
    const nodes = [
      ...new Map((await nodesOf(reader, await reading())).map((node) => [node.id, node])).values(),
    ];
    if (nodes.length > 1)
      throw new UserError(`"${typed}" could be ${listed(nodes)}.`, "Give one of those ids.");
    if (nodes[0]) return nodes[0];
  }
  const { nodes } = await network.nodes({ kinds: ["entity", "file"], search: typed, limit: 5 });
  throw new NotFoundError(
    `The graph has no entity, file or item "${typed}".`,
    nodes.length
      ? `Did you mean ${nodes.map(({ label }) => label).join(", ")}?`
      : "`context-graph entities` lists the names, and `context-graph list` the items.",
  );
}

/** A whole number that an operation was given, or its default. */
export function checkCount(name: string, value: number | undefined, usual: number, most: number): number {
  if (value === undefined) return usual;
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new UserError(`The ${name} cannot be ${value}.`, `Give a whole number from 0 to ${most}.`);
}

/** The one of `choices` that was given, in any letter case and with hyphens or spaces for underscores. */
export function checkChoice<T extends string>(name: string, given: string, choices: readonly T[]): T {
  const plain = given.trim().toLowerCase().replace(/[- ]/g, "_");
  const choice = choices.find((each) => each.toLowerCase() === plain);
  if (choice) return choice;
  throw new UserError(`There is no ${name} "${given}".`, `Use one of ${choices.join(", ")}.`);
}

export interface NodeDetail {
  node: GraphNode;
  /** The first `limit` of its edges: the stored ones, the most observed first, and then derived links. */
  edges: GraphEdge[];
  /** The nodes at their other ends. */
  neighbours: GraphNode[];
  /** How many edges it has. */
  total: number;
}

/** One node with its edges and neighbours. */
export async function nodeDetail(
  ws: Workspace,
  name: string,
  options: { limit?: number; all?: boolean } = {},
): Promise<NodeDetail> {
  const limit = checkCount("limit", options.limit, 200, 1e9);
  const reader = await readNetwork(ws);
  const node = await findNode(ws, reader, name);
  const every = await reader.network.neighbours(node.id, { all: options.all || isHistory(node) });
  const edges = every.slice(0, limit);
  const neighbours = await nodesOf(reader, new Set(edges.map((edge) => otherEnd(edge, node.id))));
  return { node, edges, neighbours, total: every.length };
}

/** A superseded item has links only among history, so naming one asks for history. */
export function isHistory(node: GraphNode): boolean {
  return node.kind === "item" && node.status === "superseded";
}
