import type { ErrorHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Reporter } from "../../engine/workspace/reporter.js";
import { ChangedError, errorMessage, NotFoundError, UserError } from "../../errors.js";
import { HubUnavailable } from "../../replica/hub.js";

/** A request that is turned away before it reaches the engine. */
export class Refusal extends UserError {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    hint: string,
  ) {
    super(message, hint);
  }
}

export function statusOf(error: UserError): ContentfulStatusCode {
  if (error instanceof Refusal) return error.status;
  if (error instanceof ChangedError) return 409;
  if (error instanceof HubUnavailable) return 503;
  return error instanceof NotFoundError ? 404 : 400;
}

export function answerError(report: Reporter): ErrorHandler {
  return (error, context) => {
    if (error instanceof UserError) {
      const current = error instanceof ChangedError ? error.current : undefined;
      return context.json({ error: { message: error.message, hint: error.hint, current } }, statusOf(error));
    }
    report.warn(`${context.req.method} ${context.req.path} failed: ${error.stack}`);
    const hint = "This is a bug in context-graph. Please report it, with what the server printed.";
    return context.json({ error: { message: errorMessage(error), hint } }, 500);
  };
}
