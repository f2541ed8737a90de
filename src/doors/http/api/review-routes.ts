import { z } from "@hono/zod-openapi";
import type { Workspace } from "../../../engine/workspace/workspace.js";
import { operations } from "../../../operations/table.js";
import { PAGE, route, total } from "./route.js";
import { differences, file, Item, Node, seen, warnings } from "./schemas.js";

const kept = new WeakMap<
  Workspace,
  { key: string; found: Awaited<ReturnType<typeof operations.conflicts>> }
>();

/** The search takes seconds on a large graph, so its result stands until the graph changes. */
async function firstConflicts(ws: Workspace, limit: number): ReturnType<typeof operations.conflicts> {
  const key = `${limit} ${await ws.refreshed().graph.version()}`;
  const last = kept.get(ws);
  const found = last?.key === key ? last.found : await operations.conflicts(ws, { limit });
  kept.set(ws, { key, found });
  return found;
}

export const REVIEW_ROUTES = [
  ...(["stale", "unpublished"] as const).map((set) =>
    route({
      method: "get",
      path: `/review/${set}`,
      summary:
        set === "stale"
          ? "Items whose code has changed or is gone"
          : "Items of any status with a change in the inbox",
      input: z.object(PAGE),
      output: z.object({ items: z.array(Item), total }),
      run: (ws, page) => operations.itemsToReview(ws, set, page),
    }),
  ),
  ...(["forgotten", "withdrawn"] as const).map((status) =>
    route({
      method: "get",
      path: `/review/${status}`,
      summary: `The ${status} items, which \`restore\` shows again`,
      input: z.object({
        q: z.string().optional().describe("Words that their text or paths all have"),
        ...PAGE,
      }),
      output: z.object({ items: z.array(Item), total }),
      slow: true,
      run: (ws, page) => operations.hiddenItems(ws, status, page),
    }),
  ),
  route({
    method: "get",
    path: "/review/conflicts",
    summary: "Pairs of items that are much alike, the older of each first",
    input: z.object(PAGE),
    output: z.object({
      conflicts: z.array(z.object({ items: z.array(Item).length(2), differences })),
      total,
    }),
    slow: true,
    async run(ws, { limit, offset }) {
      const found = await firstConflicts(ws, offset + limit);
      return { ...found, conflicts: found.conflicts.slice(offset) };
    },
  }),
  route({
    method: "post",
    path: "/graph/nodes/{id}/distinct",
    summary: "Say that this item and another both hold, which settles their conflict",
    input: z.strictObject({ other: z.string(), seen }),
    output: z.object({ ids: z.array(z.string()), file, warnings }),
    warns: true,
    run: (ws, { other, seen }, id) => operations.dismissConflict(ws, id, other, { seen }),
  }),
  route({
    method: "post",
    path: "/graph/nodes/{id}/merge",
    summary: "Merge another item or entity into this one, which keeps its wording",
    input: z.strictObject({ other: z.string(), seen }),
    output: z.object({ id: z.string(), node: Node, file, warnings }),
    warns: true,
    run: (ws, { other, seen }, id) => operations.merge(ws, id, other, { seen }),
  }),
];
