import type { z } from "zod";
import type { Workspace } from "../../engine/workspace/workspace.js";

/** What a tool knows of the connection that called it. */
export interface Door {
  /** The name that the client gave itself. */
  client?: string;
  /** The real path for one that the client sent. It refuses any outside the project and the allowed folders. */
  confine(typed: string): string;
}

export interface Tool<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Result extends object = object,
  On = Workspace,
> {
  name: string;
  /** Every conversation pays for it, so keep it short. */
  description: string;
  input: Shape;
  readOnly?: boolean;
  /** It can hide or replace what was there. */
  destructive?: boolean;
  /** Its text fills a budget of tokens, so an agent gets that alone. Other programs get the structured result too. */
  budgeted?: boolean;
  run(on: On, args: z.infer<z.ZodObject<Shape>>, door: Door): Promise<Result>;
  /** The result for a model to read; its JSON if absent. */
  text?(result: Result): string;
  /** The structured result, if not all of it. Some clients show a model this in place of the text. */
  structured?(result: Result): object;
}

/** Infers a tool's argument and result types. */
export function tool<Shape extends z.ZodRawShape, Result extends object, On = Workspace>(
  definition: Tool<Shape, Result, On>,
): Tool<z.ZodRawShape, object, On> {
  return definition;
}
