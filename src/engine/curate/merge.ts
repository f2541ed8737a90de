import { NotFoundError, UserError } from "../../errors.js";
import { stampOf } from "../../graph/join.js";
import type { GraphNode } from "../../graph/network.js";
import type { EntityRecord, ItemRecord } from "../../graph/records.js";
import { isShown } from "../../graph/standing.js";
import type { Draft } from "../draft/draft.js";
import { findId } from "../draft/lookup.js";
import { type RestsOn, refuseChanged } from "../draft/seen.js";
import { findNode } from "../explore/network.js";
import type { Workspace } from "../workspace/workspace.js";

type Mergeable = ItemRecord | EntityRecord;

export interface Merged {
  /** The id of the item or entity that is shown. */
  id: string;
  /** As it is now. */
  node: GraphNode;
  /** The inbox file to commit; absent if nothing changed. */
  file?: string;
}

async function mergeable(ws: Workspace, name: string): Promise<GraphNode> {
  const node = await findNode(ws, ws.replica, name);
  if (node.kind === "file")
    throw new UserError(`${node.path} is a file.`, "Give two items' ids, or two entities' names.");
  return node;
}

async function mergeItems(draft: Draft, kept: ItemRecord, other: ItemRecord, time: number): Promise<void> {
  const { id } = kept;
  if (other.paths?.length)
    draft.add({ kind: "item", id, paths: other.paths, v: { paths: stampOf(kept, "paths") } });
  if (other.globs?.length)
    draft.add({ kind: "item", id, globs: other.globs, v: { globs: stampOf(kept, "globs") } });
  if (other.pinned) await draft.edit<ItemRecord>("item", id, { pinned: true }, time);
}

async function outcome(
  ws: Workspace,
  { result: id, file }: { result: string; file?: string },
): Promise<Merged> {
  const node = await (await ws.read()).network.node(id);
  if (!node)
    throw new NotFoundError(
      `No source mentions ${id} any more.`,
      "`context-graph entities` lists those that are.",
    );
  return { id, node, file };
}

/** Makes two items, or two entities, one. The first keeps its id and wording, and gains the second's sources. */
export async function merge(
  ws: Workspace,
  keep: string,
  drop: string,
  { seen }: RestsOn = {},
): Promise<Merged> {
  const written = await ws.write(async (draft) => {
    await refuseChanged(draft.graph, seen);
    const [a, b] = [await mergeable(ws, keep), await mergeable(ws, drop)];
    if (a.kind !== b.kind)
      throw new UserError(
        `"${keep}" is an ${a.kind} and "${drop}" an ${b.kind}.`,
        "Give two items, or two entities.",
      );
    if (a.id === b.id) return a.id;
    if (a.kind === "item" && !isShown(a.status)) {
      throw new UserError(
        `Item ${a.id} is ${a.status}, so merging into it would hide both.`,
        `Name the other one first, or run \`context-graph restore ${a.id}\`.`,
      );
    }
    const kind = a.kind as Mergeable["kind"];
    const [kept, other] = [
      await draft.current<Mergeable>(kind, a.id),
      await draft.current<Mergeable>(kind, b.id),
    ] as [Mergeable, Mergeable];
    const time = ws.now();
    // Written whole, so that this write stands if the one that made it is reverted.
    draft.add(kept);
    // It may hold a claim that a cycle of concurrent merges set aside.
    await draft.edit<Mergeable>(kind, a.id, { merged: false }, time);
    await draft.edit<Mergeable>(kind, b.id, { merged: a.id }, time);
    if (kept.kind === "item" && other.kind === "item") await mergeItems(draft, kept, other, time);
    return a.id;
  });
  return outcome(ws, written);
}

/** Shows an item or entity that was merged into another on its own again. */
export async function unmerge(ws: Workspace, name: string): Promise<Merged> {
  const written = await ws.write(async (draft) => {
    const { graph } = draft;
    const byId = (await graph.ids("entity", name.trim().toLowerCase(), 1)).length ? "entity" : "item";
    const named = await graph.record("entity", await draft.entityId(name));
    const [kind, id] = named
      ? (["entity", named.id] as const)
      : ([byId, await findId(graph, byId, name)] as const);
    await draft.edit<Mergeable>(kind, id, { merged: false }, ws.now());
    return id;
  });
  return outcome(ws, written);
}
