import { z } from "@hono/zod-openapi";
import { CATEGORIES } from "../../../graph/records.js";
import { onlyContribution, unlessAllFailed } from "../../../operations/results.js";
import { operations } from "../../../operations/table.js";
import { NOTHING, route } from "./route.js";
import { Curated, differences, file, Ingested, seen, warnings } from "./schemas.js";

const MOST_PATHS = 200;
const MOST_FILES = 500;

const paths = z
  .array(z.string())
  .max(MOST_PATHS)
  .optional()
  .describe("Files or folders, from the repository's root. A file may end in :LINE, :A-B or #symbol");
const category = z.enum(CATEGORIES).optional();
const sameName = z
  .enum(["auto", "replace", "keep"])
  .optional()
  .describe("What becomes of a stored document of that name. auto, the default, replaces it with a revision");
const upload = z.instanceof(File, { error: "Expected a file" }).openapi({ type: "string", format: "binary" });

export const WRITE_ROUTES = [
  route({
    method: "post",
    path: "/contribute",
    summary: "Store one fact, or reinforce its twin",
    input: z.strictObject({
      learning: z.string(),
      agentId: z.string().optional(),
      paths,
      category,
      supersedes: z.string().optional().describe("The id of the item that it replaces"),
      distinct: z.boolean().optional().describe("Store it even if it reads as a paraphrase"),
      strict: z.boolean().optional().describe("Refuse a path that does not exist, in place of a warning"),
      seen,
    }),
    output: z.object({
      id: z.string(),
      outcome: z.enum(["added", "reinforced", "forgotten", "superseded", "corrected", "purged"]),
      correction: z.string().optional().describe("What a corrected item says now"),
      spelling: z.string().optional().describe("The twin's text, if only its letter case differs"),
      wording: z.string().optional().describe("The twin's text, if it was reworded or merged"),
      paraphrases: z.string().optional().describe("The text of the twin that was counted instead"),
      conflicts: z.array(z.object({ id: z.string(), text: z.string(), differences })).optional(),
      file,
      warnings,
    }),
    warns: true,
    async run(ws, { learning, agentId, ...note }) {
      return onlyContribution(await operations.contribute(ws, [{ ...note, text: learning }], agentId));
    },
  }),
  route({
    method: "post",
    path: "/ingest",
    summary: "Store a Markdown or plain text, and mine it",
    input: z.strictObject({ title: z.string().max(1000).optional(), content: z.string(), sameName }),
    output: Ingested,
    warns: true,
    run: async (ws, { content, ...options }) =>
      unlessAllFailed(await operations.ingestText(ws, content, options)),
  }),
  route({
    method: "post",
    path: "/upload",
    summary: "Store Markdown, text or PDF files, and mine them. A bad one is listed in `failed`",
    input: z.strictObject({ files: z.array(upload).min(1).max(MOST_FILES), sameName }),
    form: true,
    output: Ingested,
    warns: true,
    async run(ws, { files, sameName }) {
      const read = files.map(async (each) => ({
        name: each.name,
        bytes: new Uint8Array(await each.arrayBuffer()),
      }));
      return operations.ingestUploads(ws, await Promise.all(read), { sameName });
    },
  }),
  route({
    method: "patch",
    path: "/graph/nodes/{id}",
    summary: "Edit an item",
    input: z.strictObject({
      text: z.string().optional(),
      category,
      paths,
      pinned: z.boolean().optional(),
      seen,
    }),
    output: Curated,
    warns: true,
    run: (ws, changes, id) => operations.edit(ws, id, changes),
  }),
  route({
    method: "post",
    path: "/graph/nodes/{id}/forget",
    summary: "Hide an item until it is restored",
    input: z.object({ seen }),
    output: Curated,
    warns: true,
    run: (ws, restsOn, id) => operations.forget(ws, id, restsOn),
  }),
  route({
    method: "post",
    path: "/graph/nodes/{id}/restore",
    summary: "Show an item again",
    input: NOTHING,
    output: Curated,
    warns: true,
    run: (ws, _, id) => operations.restore(ws, id),
  }),
  route({
    method: "post",
    path: "/graph/nodes/{id}/confirm",
    summary: "Say that an item holds for the code as it is now",
    input: z.strictObject({
      paths,
      strict: z
        .boolean()
        .optional()
        .describe("Refuse if its text states a value that the code no longer has"),
      seen,
    }),
    output: Curated,
    warns: true,
    run: (ws, options, id) => operations.confirm(ws, id, options),
  }),
];
