import { z } from "@hono/zod-openapi";
import type { HubSession } from "../../../engine/workspace/hub-session.js";
import { hubOperations } from "../../../operations/hub-table.js";
import { STRATEGIES } from "../../../retrieve/bundle.js";
import { MAX_BUDGET } from "../../../settings/retrieval.js";
import { NOTHING, PAGE, route, total } from "../api/route.js";
import { Bundle, Citation, Item, warnings } from "../api/schemas.js";

const text = z.string();
const optional = text.optional();
const repositories = z.array(text).max(1000).optional().describe("Only these, such as acme/shop or acme/*");

const Repository = z
  .object({
    name: text,
    origin: optional,
    forge: optional,
    branch: optional,
    commit: optional,
    committedAt: optional,
    syncedAt: optional,
    graph: z.enum(["committed", "mined"]).optional(),
    items: z.int(),
    entities: z.int(),
    passages: z.int(),
  })
  .openapi("Repository");

export const HUB_ROUTES = [
  route({
    method: "get",
    path: "/repositories",
    summary: "The repositories that the caller may see, and how fresh each is",
    input: NOTHING,
    output: z.object({ repositories: z.array(Repository) }),
    run: (hub: HubSession) => hubOperations.list(hub),
  }),
  route({
    method: "post",
    path: "/assemble",
    summary: "A context bundle for a question, as `context-graph query --hub` gives",
    input: z.strictObject({
      query: text,
      repositories,
      maxTokens: z.int().min(1).max(MAX_BUDGET).optional(),
      strategy: z.enum(STRATEGIES).optional(),
    }),
    output: Bundle.extend({ warnings }),
    run: (hub: HubSession, { query, maxTokens, ...options }) =>
      hubOperations.query(hub, query, { ...options, budget: maxTokens }),
  }),
  route({
    method: "post",
    path: "/precedents",
    summary: "Past decisions like the one described, and what became of each",
    input: z.strictObject({ text, repositories, limit: z.int().optional() }),
    output: z.object({
      precedents: z.array(
        z.object({
          item: Item,
          outcome: z.enum(["holds", "superseded", "removed"]),
          successors: z.array(Item),
          warning: optional,
          overruledBy: Citation.optional(),
        }),
      ),
      warnings,
    }),
    run: (hub: HubSession, { text: described, ...options }) =>
      hubOperations.precedents(hub, described, options),
  }),
  route({
    method: "get",
    path: "/entities",
    summary: "Named things, joined across repositories, the most observed first",
    input: z.object({
      search: optional,
      type: optional,
      repositories: optional.describe("With commas between them"),
      ...PAGE,
    }),
    output: z.object({
      entities: z.array(
        z.object({
          id: text,
          name: text,
          type: text,
          aliases: z.array(text),
          repositories: z.array(text),
          sources: z.array(Citation),
        }),
      ),
      total,
    }),
    run: (hub: HubSession, options) =>
      hubOperations.entities(hub, { ...options, repositories: options.repositories?.split(",") }),
  }),
  route({
    method: "get",
    path: "/item",
    summary: "One item with its sources",
    input: z.object({ id: text.describe("Such as acme/shop:3f9a1c") }),
    output: Item,
    run: (hub: HubSession, { id }) => hubOperations.show(hub, id),
  }),
];
