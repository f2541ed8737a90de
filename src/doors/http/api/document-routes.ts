import { z } from "@hono/zod-openapi";
import { operations } from "../../../operations/table.js";
import { NOTHING, PAGE, route, total } from "./route.js";
import { Ingested, warnings } from "./schemas.js";

const StoredDocument = z
  .object({
    id: z.string(),
    ref: z.string(),
    at: z.string().optional(),
    items: z.array(z.string()).describe("The ids of the shown items that it states"),
  })
  .openapi("StoredDocument");

export const DOCUMENT_ROUTES = [
  route({
    method: "get",
    path: "/kb/stored",
    summary: "The documents that were uploaded, pasted or ingested from outside, the newest first",
    input: z.object(PAGE),
    output: z.object({ documents: z.array(StoredDocument), total }),
    run: (ws, page) => operations.storedDocuments(ws, page),
  }),
  route({
    method: "post",
    path: "/kb/stored/{id}/remove",
    summary: "Remove a stored document, with its passages and items",
    input: NOTHING,
    output: z.object({
      ...StoredDocument.shape,
      kept: z.array(z.string()).describe("Those that a person or another source stands behind"),
      warnings,
    }),
    warns: true,
    run: (ws, _, id) => operations.removeDocument(ws, id),
  }),
  route({
    method: "post",
    path: "/kb/stored/{id}/restore",
    summary: "Bring back a document that this clone removed or replaced",
    input: NOTHING,
    output: Ingested,
    warns: true,
    run: (ws, _, id) => operations.restoreDocument(ws, id),
  }),
];
