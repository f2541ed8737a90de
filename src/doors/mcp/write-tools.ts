import { z } from "zod";
import type { Ingested } from "../../engine/ingest/ingest-documents.js";
import { CATEGORIES } from "../../graph/records.js";
import { onlyContribution, unlessAllFailed } from "../../operations/results.js";
import { operations } from "../../operations/table.js";
import { tool } from "./tool.js";

/** Lists in a result are cut to this, since a first sync can touch thousands of files. */
const MOST_LISTED = 30;

const paths = z.array(z.string());
const category = z.enum(CATEGORIES).optional();

function summary(ingested: Ingested): object {
  const { documents, items, sources, failed, namesakes } = unlessAllFailed(ingested);
  return { documents, newItems: items.length, sources: sources.slice(0, MOST_LISTED), failed, namesakes };
}

export const WRITE_TOOLS = [
  tool({
    name: "context_contribute",
    description:
      "Record one lasting fact, with its reason, that the code does not show. Commit the file that it names.",
    input: {
      learning: z.string(),
      agentId: z.string().optional(),
      paths: paths.optional().describe("Files, folders, FILE:LINE or FILE#symbol it is about"),
      category,
      supersedes: z.string().optional().describe("Id of the item it replaces"),
      distinct: z.boolean().optional().describe("Keep it apart from an item it seems to paraphrase"),
    },
    async run(ws, { learning, agentId, ...note }, { client }) {
      return onlyContribution(
        await operations.contribute(ws, [{ ...note, text: learning }], agentId ?? client),
      );
    },
  }),
  tool({
    name: "context_correct",
    description:
      "Edit, forget or restore an item, or confirm a stale one. If it was once right, supersede it instead.",
    input: {
      id: z.string(),
      action: z.enum(["edit", "forget", "restore", "confirm"]).default("edit"),
      text: z.string().optional(),
      paths: paths.optional(),
      category,
      seen: z.string().optional().describe("Its text as you read it; refused if changed"),
    },
    destructive: true,
    run(ws, { id, action, seen: text, ...changes }, { client }) {
      const seen = text ? [{ id, text }] : undefined;
      if (action === "confirm")
        return operations.confirm(ws, id, { paths: changes.paths, agent: client, seen });
      if (action === "edit") return operations.edit(ws, id, { ...changes, seen }, client ?? "agent");
      return action === "forget" ? operations.forget(ws, id, { seen }) : operations.restore(ws, id);
    },
  }),
  tool({
    name: "context_ingest",
    description:
      "Store a longer text, such as meeting notes, and mine it. A revision replaces the text of its title.",
    input: { text: z.string(), title: z.string().optional() },
    run: async (ws, { text, title }) => summary(await operations.ingestText(ws, text, { title })),
  }),
  tool({
    name: "context_ingest_file",
    description: "Mine Markdown, text or PDF files.",
    input: { paths: paths.min(1) },
    run: async (ws, args, { confine }) => summary(await operations.ingestFiles(ws, args.paths.map(confine))),
  }),
  tool({
    name: "context_ingest_dir",
    description: "Mine the documents in a folder.",
    input: { dir: z.string() },
    run: async (ws, { dir }, { confine }) => summary(await operations.ingestDir(ws, confine(dir))),
  }),
  tool({
    name: "context_distill",
    description:
      "With no answers, get unread commits or documents and instructions. Send answers to store what you found.",
    input: {
      answers: z.array(z.looseObject({ unit: z.string() })).optional(),
      limit: z.number().optional(),
      agentId: z.string().optional(),
    },
    run: (ws, { answers, limit, agentId }, { client }): Promise<object> =>
      answers?.length
        ? operations.distillSubmit(ws, answers, agentId ?? client)
        : operations.distillNext(ws, { limit }),
  }),
  tool({
    name: "context_export",
    description: "Write the graph to a file: .html, .json, .mmd, .graphml or .cypher.",
    input: { path: z.string() },
    run: (ws, { path }, { confine }) => operations.exportFile(ws, confine(path)),
  }),
  tool({
    name: "context_sync",
    description: "Take in edits, mine new commits and publish the Markdown views. Makes no commit.",
    input: {},
    async run(ws) {
      const { initialized, heldBack, mined, absorbed, lost, writes, files } = await operations.sync(ws);
      return {
        initialized,
        heldBack,
        absorbed,
        lost,
        writes,
        mined: mined && { commits: mined.commits, documents: mined.documents, newItems: mined.items.length },
        changedFiles: files.length,
        files: files.slice(0, MOST_LISTED),
      };
    },
  }),
];
