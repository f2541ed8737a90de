import { z } from "@hono/zod-openapi";
import { MOST_PASSAGES } from "../../../operations/limits.js";
import { operations } from "../../../operations/table.js";
import { STRATEGIES } from "../../../retrieve/bundle.js";
import { MAX_BUDGET } from "../../../settings/retrieval.js";
import { NOTHING, PAGE, route, total } from "./route.js";
import { Bundle, Chunk, Citation, Failure, Passage, warnings } from "./schemas.js";

const kind = z
  .string()
  .min(1)
  .default("document")
  .describe("document, commit, or the kind that an adapter gives");

export const SEARCH_ROUTES = [
  route({
    method: "post",
    path: "/assemble",
    summary: "A context bundle for a question, as `context-graph query` gives",
    input: z.strictObject({
      query: z.string(),
      agentRole: z
        .string()
        .optional()
        .describe("Takes the budget from the `roles` setting, if that has the role"),
      maxTokens: z.int().min(1).max(MAX_BUDGET).optional(),
      repeat: z.boolean().optional().describe("It renews an answer, and the metrics do not count it"),
    }),
    output: Bundle,
    run(ws, { query: question, agentRole = "", maxTokens, repeat }) {
      const role = Object.hasOwn(ws.settings.roles, agentRole.toLowerCase()) ? agentRole : undefined;
      return operations.query(ws, question, { role, budget: maxTokens }, repeat ? "repeat" : undefined);
    },
  }),
  route({
    method: "post",
    path: "/ask",
    summary: "A model's answer with numbered citations or, without a model, the best facts",
    input: z.strictObject({ question: z.string() }),
    output: z.object({
      question: z.string(),
      answer: z.string().optional(),
      citations: z.array(
        z.object({
          number: z.int(),
          text: z.string(),
          id: z.string().optional(),
          sources: z.array(Citation),
        }),
      ),
      model: z.string().optional(),
      failure: Failure.shape.error.optional().describe("Why the model that is set up gave no answer"),
      warnings,
    }),
    warns: true,
    run: (ws, { question }) => operations.ask(ws, question),
  }),
  route({
    method: "get",
    path: "/kb/search",
    summary: `The best ${MOST_PASSAGES} passages of documents and commit messages`,
    input: z.object({ q: z.string().trim().min(1), strategy: z.enum(STRATEGIES).optional(), ...PAGE }),
    output: z.object({ chunks: z.array(Chunk), strategy: z.enum(STRATEGIES), total }),
    run: (ws, { q, ...options }) => operations.searchPassages(ws, q, options),
  }),
  route({
    method: "get",
    path: "/kb/documents",
    summary: "The documents, or the commits, whose text can be searched",
    input: z.object({ kind, ...PAGE }),
    output: z.object({
      documents: z.array(
        z.object({ kind: z.string(), ref: z.string(), title: z.string(), passages: z.int() }),
      ),
      total,
    }),
    run: operations.documents,
  }),
  route({
    method: "get",
    path: "/kb/passages",
    summary: "The text of one source, with a mark for each statement that the team has retired",
    input: z.object({ kind, ref: z.string(), copy: Citation.shape.copy, ...PAGE }),
    output: z.object({ passages: z.array(Passage), total }),
    run: operations.passages,
  }),
  route({
    method: "get",
    path: "/kb/stats",
    summary: "How much text can be searched",
    input: NOTHING,
    output: z.object({ documents: z.int(), commits: z.int(), passages: z.int() }),
    run: operations.passageCounts,
  }),
];
