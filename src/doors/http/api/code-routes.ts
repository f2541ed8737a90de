import { z } from "@hono/zod-openapi";
import { operations } from "../../../operations/table.js";
import { NOTHING, route } from "./route.js";
import { Item } from "./schemas.js";

const text = z.string();
const path = text.max(4096).describe("From the repository's root, exactly as git lists it");
const lines = z.array(z.int()).describe("Line numbers, from 1");
const commit = { sha: text, at: text, by: text, subject: text };

const Excerpt = z
  .object({
    path: text,
    lines: z.array(
      z.object({
        number: z.int(),
        text,
        marked: z.boolean().describe("Evidence stands on it"),
        change: z.enum(["added", "removed"]).optional(),
      }),
    ),
    more: z.int().describe("How many marked lines there was no room for"),
  })
  .openapi("Excerpt");

export const CODE_ROUTES = [
  route({
    method: "get",
    path: "/code",
    summary: "A tracked file without its secrets, and the lines that items rest on; or what a folder holds",
    input: z.object({ path: path.optional() }),
    output: z.discriminatedUnion("kind", [
      z.object({
        kind: z.literal("file"),
        path: text,
        lines: z.array(text),
        withheld: text.optional().describe("Why its text is not given"),
        redacted: z.int(),
        items: z.array(z.object({ ...Item.shape, lines })),
      }),
      z.object({ kind: z.literal("folder"), path: text, folders: z.array(text), files: z.array(text) }),
    ]),
    run: (ws, { path }) => operations.code(ws, path),
  }),
  route({
    method: "get",
    path: "/code/lessons",
    summary: "The commits that put a file's lines there on purpose, or took out what was tried there",
    input: z.object({ path }),
    output: z.object({
      lessons: z.array(
        z.object({
          kind: z.enum(["purpose", "tried"]),
          ...commit,
          reason: text.optional(),
          dismissed: text.optional().describe("Why it no longer applies"),
          lines,
        }),
      ),
      tracedTo: z.int().optional().describe("The last line that there was time for, if that was not the end"),
    }),
    slow: true,
    run: (ws, { path }) => operations.codeLessons(ws, path),
  }),
  route({
    method: "get",
    path: "/graph/nodes/{id}/evidence",
    summary: "An item's evidence in today's code, its verdict, and the commit that broke it",
    input: NOTHING,
    output: z.object({
      verdict: z.enum(["holds", "broken", "unchecked"]).describe("As of the last sync"),
      restsOn: z.array(text),
      change: text.optional().describe("What changed. With `holds`, it changed since the last sync"),
      commit: z.object({ ...commit, diff: Excerpt.optional() }).optional(),
      excerpts: z.array(Excerpt),
      elsewhere: z.array(text).describe("The other files that have some of it"),
    }),
    run: (ws, _, id) => operations.evidence(ws, id),
  }),
];
