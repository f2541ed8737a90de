// The shapes of results, for the OpenAPI document. Keys may be added to any of them.
import { z } from "@hono/zod-openapi";
import { CATEGORIES } from "../../../graph/records.js";
import { STRATEGIES } from "../../../retrieve/bundle.js";

const text = z.string();
const optional = text.optional();
const ids = z.array(text);

export const Citation = z
  .object({
    kind: text.describe("commit, document, note, or the kind that an adapter gives"),
    ref: text.describe("A commit's sha, a document's path or title, or a note's author"),
    at: optional,
    by: optional,
    agent: optional,
    where: optional.describe("L12 for a line, p3 for a page"),
    url: optional.describe("Where a source from outside the repository can be read"),
    copy: optional.describe(
      "The id of an uploaded or pasted document, which tells it from others of its name",
    ),
    landed: optional.describe("The sha of the commit with which a pull request landed"),
    repository: optional.describe("In an answer from a hub, the repository that has it"),
  })
  .openapi("Citation");

const receipt = { observations: z.int(), confidence: z.number(), sources: z.array(Citation) };

export const Item = z
  .object({
    id: text,
    text,
    category: z.enum(CATEGORIES),
    paths: ids,
    globs: ids.optional(),
    status: z.enum(["active", "stale", "withdrawn", "superseded", "forgotten"]),
    ...receipt,
    pinned: z.boolean(),
    since: optional,
    until: optional,
    supersededBy: optional,
    repository: optional.describe("In an answer from a hub, the repository that has it"),
    broken: z
      .object({ change: text, commit: optional })
      .optional()
      .describe("What changed in the code that it rests on"),
  })
  .openapi("Item");

const named = { id: text, label: text, type: text.describe("An item's category, an entity's type, or file") };

export const Node = z
  .discriminatedUnion("kind", [
    z.object({ kind: z.literal("item"), ...named, ...Item.shape }),
    z.object({ kind: z.literal("entity"), ...named, name: text, aliases: ids, ...receipt }),
    z.object({ kind: z.literal("file"), ...named, path: text }),
  ])
  .openapi("Node");

const triple = { id: text, from: text, relation: text, to: text };

export const Edge = z
  .object({ ...triple, derived: z.boolean().describe("Worked out on reading, and not stored"), ...receipt })
  .openapi("Edge");

export const Passage = z.object({ text, heading: optional, where: optional }).openapi("Passage");
const citations = z.array(z.int()).describe("Positions in the bundle's sources, from 1");
export const Chunk = z
  .object({
    ...Passage.shape,
    title: text,
    source: Citation,
    score: z.number(),
    history: z.boolean().optional().describe("What it says is superseded"),
  })
  .openapi("Chunk");
const RankedItem = z.object({ kind: z.literal("item"), ...Item.shape, score: z.number(), citations });

export const Bundle = z
  .object({
    query: text,
    nodes: z.array(
      z.discriminatedUnion("kind", [
        RankedItem,
        z.object({ kind: z.literal("entity"), id: text, name: text, type: text, score: z.number() }),
      ]),
    ),
    edges: z.array(z.object({ ...triple, citations })),
    chunks: z.array(Chunk),
    history: z.array(RankedItem).describe("Superseded items that match"),
    sources: z.array(Citation),
    prompt: text.describe("All of it as text for a model"),
    tokens: z.int(),
    budget: z.int(),
    strategy: z.enum(STRATEGIES),
  })
  .openapi("Bundle");

export const differences = ids.describe("Any of number, negation, identifier, direction and wording");
export const warnings = ids.optional();
export const file = optional.describe("The inbox file to commit");

export const seen = z
  .array(
    Item.pick({ id: true, text: true, category: true, paths: true, status: true })
      .partial()
      .required({ id: true }),
  )
  .max(1000)
  .optional()
  .describe("Items as they were shown. If a field that is given has changed since, the answer is 409");

export const Curated = z.object({ id: text, item: Item, file, warnings }).openapi("Curated");

export const Ingested = z
  .object({
    documents: z.int().describe("How many were new or changed"),
    items: ids.describe("The ids of the new items"),
    sources: z.array(z.object({ id: text, ref: text })),
    failed: z.array(z.object({ name: text, message: text, hint: optional })),
    namesakes: z
      .array(z.object({ id: text, ref: text, at: optional, replaced: z.boolean() }))
      .optional()
      .describe("Stored documents that have the name of a new one"),
    warnings,
  })
  .openapi("Ingested");

export const Failure = z
  .object({
    error: z.object({
      message: text,
      hint: optional,
      current: Item.optional().describe("With 409, the item as it is now"),
    }),
  })
  .openapi("Error");
