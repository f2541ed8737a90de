import { z } from "@hono/zod-openapi";
import type { Workspace } from "../../../engine/workspace/workspace.js";
import { MOST_PER_PAGE } from "../protocol.js";

export interface Route<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  On = Workspace,
> {
  method: "get" | "post" | "patch";
  /** Below the API's root. `{id}` stands for a node's id. */
  path: string;
  summary: string;
  /** The query string of a GET, or else the body. */
  input: Input;
  /** The body is a form with files, not JSON. */
  form?: true;
  output: Output;
  /** It writes or calls a model, and what the engine says of that comes back as `warnings`. */
  warns?: true;
  /** It can take seconds, so it runs where it holds up no other read or write. */
  slow?: true;
  run(on: On, input: z.infer<Input>, id: string): Promise<z.infer<Output>>;
}

/** Checks an operation's result against the schema that the OpenAPI document gives for it. */
export function route<Input extends z.ZodObject, Output extends z.ZodType, On = Workspace>(
  definition: Route<Input, Output, On>,
): Route<z.ZodObject, z.ZodType, On> {
  return definition;
}

export const NOTHING = z.object({});

export const PAGE = {
  limit: z.coerce.number().int().min(1).max(MOST_PER_PAGE).default(100),
  offset: z.coerce.number().int().min(0).max(1e8).default(0),
};

export const total = z.int().describe("How many there are on all pages");
