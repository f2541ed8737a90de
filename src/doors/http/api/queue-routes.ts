import { randomUUID } from "node:crypto";
import { z } from "@hono/zod-openapi";
import type { Reversal } from "../../../engine/curate/review-answers.js";
import { NotFoundError } from "../../../errors.js";
import { operations } from "../../../operations/table.js";
import { PAGE, route, total } from "./route.js";
import { Curated, Item, seen, warnings } from "./schemas.js";

const MOST_REVERSALS = 1000;

/** They stay here, so that no client can hand in evidence of its own making as an undo. */
const reversals = new Map<string, Reversal>();

function tokenFor(reversal: Reversal): string {
  const token = randomUUID();
  reversals.set(token, reversal);
  if (reversals.size > MOST_REVERSALS) reversals.delete(reversals.keys().next().value as string);
  return token;
}

/** The `review` command. */
export const QUEUE_ROUTES = [
  route({
    method: "get",
    path: "/review/queue",
    summary: "What `context-graph review` asks about: stale items, then those that no person has accepted",
    input: z.object({
      path: z.string().optional().describe("Only items about this file or folder"),
      ...PAGE,
    }),
    output: z.object({
      items: z.array(Item),
      total,
      heldBack: z.boolean().describe("Whether views and hooks leave out what is not accepted"),
    }),
    run: operations.reviewPage,
  }),
  route({
    method: "post",
    path: "/graph/nodes/{id}/review",
    summary: "Give a person's answer to an item of the queue. All but `drop` accept it",
    input: z.strictObject({
      answer: z.enum(["accept", "confirm", "edit", "drop"]),
      ...Item.pick({ text: true, category: true, paths: true }).partial().shape,
      strict: z
        .boolean()
        .optional()
        .describe("Refuse to confirm a text that gives a value which the code has lost"),
      seen,
    }),
    output: z.object({ id: z.string(), item: Item, undo: z.string().describe("For review/undo"), warnings }),
    warns: true,
    async run(ws, answer, id) {
      const { reversal, ...answered } = await operations.answerReview(ws, id, answer);
      return { ...answered, undo: tokenFor(reversal) };
    },
  }),
  route({
    method: "post",
    path: "/review/undo",
    summary: `Take back one of this server's last ${MOST_REVERSALS} answers`,
    input: z.strictObject({ undo: z.string() }),
    output: Curated,
    warns: true,
    async run(ws, { undo }) {
      const reversal = reversals.get(undo);
      if (!reversal)
        throw new NotFoundError(
          "The server no longer knows that answer.",
          "Edit or restore the item instead.",
        );
      const undone = await operations.undoReview(ws, reversal);
      reversals.delete(undo);
      return undone;
    },
  }),
];
