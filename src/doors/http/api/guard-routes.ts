import { z } from "@hono/zod-openapi";
import { WARNING_KINDS } from "../../../guard/finding.js";
import { operations } from "../../../operations/table.js";
import { route } from "./route.js";

const Warning = z.object({
  id: z.string(),
  kind: z.enum(WARNING_KINDS),
  path: z.string(),
  line: z.int(),
  message: z.string(),
  sources: z.array(z.object({ kind: z.string(), ref: z.string() })),
});

export const GUARD_ROUTES = [
  route({
    method: "post",
    path: "/guard",
    summary: "The lessons that a change goes against, the best first, as `context-graph guard` gives",
    input: z.strictObject({
      patch: z.string().optional().describe("A unified diff. Without one, the server's work tree is checked"),
      base: z.string().optional(),
      staged: z.boolean().optional(),
    }),
    output: z.object({
      warnings: z.array(Warning),
      history: z.object({
        commits: z.int(),
        missing: z.int(),
        shallow: z.boolean(),
        unfinished: z.boolean(),
      }),
    }),
    slow: true,
    run: (ws, request) => operations.guard(ws, request),
  }),
];
