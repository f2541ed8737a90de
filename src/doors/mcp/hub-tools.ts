import { z } from "zod";
import type { HubSession } from "../../engine/workspace/hub-session.js";
import { hubOperations } from "../../operations/hub-table.js";
import { briefEntity, briefPrecedents } from "./brief.js";
import { BUNDLE_RESULT } from "./read-tools.js";
import { tool } from "./tool.js";

const DEFAULT_LIMIT = 15;
const MOST_LISTED = 100;

const repositories = z.array(z.string()).optional().describe("Only these, such as acme/shop or acme/*");

/** Their names differ from a repository's tools, so that an agent can have both. */
export const HUB_TOOLS = [
  tool({
    name: "hub_read",
    description:
      "Search the decisions, commits and documents of all the organisation's repositories. Gives cited context.",
    input: { query: z.string(), repositories, budget: z.number().optional().describe("Most tokens") },
    readOnly: true,
    run: (hub: HubSession, { query, ...options }) => hubOperations.query(hub, query, options),
    ...BUNDLE_RESULT,
  }),
  tool({
    name: "hub_precedents",
    description: "Whether any team has tried what you describe, and what became of it.",
    input: { text: z.string(), repositories, limit: z.number().optional() },
    readOnly: true,
    run: (hub: HubSession, { text, ...options }) => hubOperations.precedents(hub, text, options),
    structured: briefPrecedents,
  }),
  tool({
    name: "hub_entities",
    description: "List services, libraries and people, with the repositories that name each.",
    input: {
      search: z.string().optional(),
      type: z.string().optional(),
      repositories,
      limit: z.number().default(DEFAULT_LIMIT),
    },
    readOnly: true,
    run: (hub: HubSession, options) => hubOperations.entities(hub, options),
    structured: ({ entities, total }) => ({
      entities: entities.map((each) => ({ ...briefEntity(each), repositories: each.repositories })),
      total,
    }),
  }),
  tool({
    name: "hub_repositories",
    description: "List the hub's repositories, and how fresh each is.",
    input: { repositories },
    readOnly: true,
    run: (hub: HubSession, options) => hubOperations.list(hub, options),
    structured: ({ repositories: all }) => ({
      repositories: all.slice(0, MOST_LISTED).map(({ name, forge, items, committedAt, syncedAt }) => ({
        name,
        forge,
        items,
        committedAt,
        syncedAt,
      })),
      total: all.length,
    }),
  }),
];
