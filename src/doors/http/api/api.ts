import { OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { Context, HonoRequest } from "hono";
import manifest from "../../../../package.json" with { type: "json" };
import { Workspace } from "../../../engine/workspace/workspace.js";
import { errorMessage, UserError } from "../../../errors.js";
import { API_ROOT } from "../protocol.js";
import { CODE_ROUTES } from "./code-routes.js";
import { DOCUMENT_ROUTES } from "./document-routes.js";
import { GRAPH_ROUTES } from "./graph-routes.js";
import { GUARD_ROUTES } from "./guard-routes.js";
import { METRIC_ROUTES } from "./metric-routes.js";
import { QUEUE_ROUTES } from "./queue-routes.js";
import { REVIEW_ROUTES } from "./review-routes.js";
import type { Route } from "./route.js";
import { Failure } from "./schemas.js";
import { SEARCH_ROUTES } from "./search-routes.js";
import { WRITE_ROUTES } from "./write-routes.js";

export const ROUTES = [
  ...GRAPH_ROUTES,
  ...SEARCH_ROUTES,
  ...CODE_ROUTES,
  ...GUARD_ROUTES,
  ...WRITE_ROUTES,
  ...DOCUMENT_ROUTES,
  ...QUEUE_ROUTES,
  ...REVIEW_ROUTES,
  ...METRIC_ROUTES,
];

type Described = Omit<Route, "run">;

const SEE_DOCUMENT = `${API_ROOT}/openapi.json describes what each route takes.`;
const MOST_ISSUES = 5;

function fieldsOf(form: FormData): object {
  return { files: form.getAll("files"), sameName: form.get("sameName") || undefined };
}

/** A body is read as JSON whatever its Content-Type says, which `curl -d` gets wrong. A null counts as left out. */
async function given(request: HonoRequest, { method, form }: Described): Promise<unknown> {
  // `?type=` is how a form says that nothing was chosen.
  if (method === "get")
    return Object.fromEntries(Object.entries(request.query()).filter(([, value]) => value));
  try {
    return form
      ? fieldsOf(await request.formData())
      : JSON.parse((await request.text()) || "{}", (_, value) => value ?? undefined);
  } catch (error) {
    throw new UserError(
      `The body is not ${form ? "a multipart form" : "JSON"}: ${errorMessage(error)}`,
      SEE_DOCUMENT,
    );
  }
}

async function inputOf(request: HonoRequest, route: Described): Promise<Record<string, unknown>> {
  const { data, error } = route.input.safeParse(await given(request, route));
  if (data) return data;
  const issues = error.issues
    .slice(0, MOST_ISSUES)
    .map(({ path, message }) => `${path.join(".") || "body"}: ${message}.`);
  throw new UserError(issues.join(" "), SEE_DOCUMENT);
}

/** Runs an operation in a workspace of its own, so that what it reports goes to the request that caused it. */
async function withWarnings(
  shared: Workspace,
  operation: (ws: Workspace) => Promise<unknown>,
): Promise<object> {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const ws = new Workspace({ ...shared.options, report: { ...shared.report, warn, fail: warn } });
  try {
    return { ...((await ws.run(operation)) as object), ...(warnings.length > 0 && { warnings }) };
  } finally {
    ws.close();
  }
}

function json(description: string, schema: z.ZodType): RouteConfig["responses"][string] {
  return { description, content: { "application/json": { schema } } };
}

function described({ method, path, summary, input, form, output }: Described): RouteConfig {
  const content = { [form ? "multipart/form-data" : "application/json"]: { schema: input } };
  const takes = method === "get" ? { query: input } : { body: { content, required: true } };
  return {
    method,
    path,
    summary,
    operationId: method + path.replace(/\W+(\w?)/g, (_, first) => first.toUpperCase()),
    request: {
      ...(path.includes("{id}") && { params: z.object({ id: z.string() }) }),
      ...(Object.keys(input.shape).length > 0 && takes),
    },
    responses: { 200: json("Done", output), default: json("What went wrong, and the next step", Failure) },
  };
}

export function createApi(shared: Workspace): OpenAPIHono {
  return apiOf(ROUTES, ({ warns }, operation) =>
    warns ? withWarnings(shared, operation) : shared.run(operation),
  );
}

/**
 * The routes below `/api/context`, and the OpenAPI document that is made from them.
 * @param run Gives a request's operation what it works on.
 */
export function apiOf<On>(
  routes: readonly Route<z.ZodObject, z.ZodType, On>[],
  run: (route: Described, operation: (on: On) => Promise<unknown>, context: Context) => Promise<unknown>,
): OpenAPIHono {
  const api = new OpenAPIHono();
  for (const route of routes) {
    api.openAPIRegistry.registerPath(described(route));
    api.on(route.method, route.path.replace("{id}", ":id"), async (context) => {
      const input = await inputOf(context.req, route);
      const result = await run(route, (on) => route.run(on, input, context.req.param("id") ?? ""), context);
      return context.json(result as object, 200, { "Cache-Control": "no-store" });
    });
  }
  const health = json("It is", z.object({ status: z.literal("ok"), version: z.string() }));
  api.openAPIRegistry.registerPath({
    method: "get",
    path: "/health",
    summary: "Whether the server is up",
    operationId: "getHealth",
    security: [],
    responses: { 200: health },
  });
  api.get("/health", (context) => context.json({ status: "ok", version: manifest.version }));
  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  return api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "context-graph", version: manifest.version },
    servers: [{ url: API_ROOT }],
    security: [{ token: [] }, {}],
  });
}
