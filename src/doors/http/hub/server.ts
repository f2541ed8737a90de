import { resolve } from "node:path";
import { createMcpHandler, type McpHttpHandler } from "@modelcontextprotocol/server";
import { type Context, Hono } from "hono";
import { type HubOptions, HubSession } from "../../../engine/workspace/hub-session.js";
import { errorMessage, UserError } from "../../../errors.js";
import { createHubMcpServer } from "../../mcp/hub-server.js";
import { apiOf } from "../api/api.js";
import { limitBody, PUBLIC, pageHeaders, servePage } from "../app.js";
import { checkHostAndOrigin } from "../hosts.js";
import { type Listening, listen, placeOf, type WebServer } from "../listen.js";
import { API_ROOT } from "../protocol.js";
import { answerError, Refusal } from "../refusal.js";
import { givenToken, refuseToken, tokenInEnvironment } from "../token.js";
import { HUB_ROUTES } from "./routes.js";
import { Tokens } from "./tokens.js";

export interface HubServerOptions extends Omit<HubOptions, "visible">, Listening {
  /** The file that says which repositories each token sees. */
  tokens?: string;
}

/** What a request's token sees. If it is absent, the server has no tokens. */
type Env = { Variables: { visible?: string[] } };

function visibleTo(context: Context, tokens: Tokens, { report }: HubSession): string[] {
  const given = givenToken(context);
  let visible: string[] | undefined;
  try {
    visible = tokens.visibleTo(given);
  } catch (error) {
    report.warn(errorMessage(error));
    throw new Refusal(
      503,
      "The server cannot read its tokens.",
      "Tell its operator, whose log has the cause.",
    );
  }
  if (visible) return visible;
  throw refuseToken(
    context,
    "Ask the hub's operator for one, and send the header `Authorization: Bearer TOKEN`.",
  );
}

function createHubApp(
  session: HubSession,
  tokens: Tokens,
  mcp: McpHttpHandler,
  { host, allowHosts }: Required<Listening>,
): Hono<Env> {
  const app = new Hono<Env>();
  app.use(pageHeaders, checkHostAndOrigin(host, allowHosts), (context, next) => {
    if (tokens.required && !PUBLIC.has(context.req.path))
      context.set("visible", visibleTo(context, tokens, session));
    return next();
  });
  app.post("*", limitBody);
  servePage(app, "Hub", '<meta name="context-graph" content="hub">');
  const api = apiOf(HUB_ROUTES, async (_, operation, context) => {
    const warnings: string[] = [];
    const report = { ...session.report, warn: (message: string) => void warnings.push(message) };
    const result = await operation(session.narrowed({ visible: context.get("visible"), report }));
    return { ...(result as object), ...(warnings.length > 0 && { warnings }) };
  });
  app.route(API_ROOT, api);
  app.all("/mcp", ({ req, get }) =>
    mcp.fetch(req.raw, { authInfo: { token: "", clientId: "", scopes: get("visible") ?? ["*"] } }),
  );
  app.notFound(({ req }) => {
    const hint = `${API_ROOT}/openapi.json lists the hub's routes.`;
    if (/^(GET|HEAD)$/.test(req.method))
      throw new Refusal(404, `There is no ${req.method} ${req.path}.`, hint);
    throw new Refusal(
      405,
      `There is no ${req.method} ${req.path}: the hub takes no writes.`,
      `Change a graph in its own repository. ${hint}`,
    );
  });
  app.onError(answerError(session.report));
  return app;
}

/** Serves the hub's page, API and MCP until it is closed. It keeps nothing between requests but its connections. */
export async function startHubServer({ tokens: file, ...options }: HubServerOptions): Promise<WebServer> {
  const { shared, ...place } = placeOf(options);
  const session = new HubSession(options);
  session.address();
  const token = tokenInEnvironment(session);
  const tokens = new Tokens(file === undefined ? undefined : resolve(options.cwd ?? ".", file), token);
  if (shared && !tokens.required) {
    throw new UserError(
      "Others could reach this server, and it has no tokens.",
      "Give --tokens FILE, or set CONTEXT_GRAPH_WEB_TOKEN to one token that sees every repository.",
    );
  }
  const mcp = createMcpHandler(({ authInfo }) =>
    createHubMcpServer(session.narrowed({ visible: authInfo?.scopes ?? [] })),
  );
  const server = await listen({ fetch: createHubApp(session, tokens, mcp, place).fetch }, place, token);
  // It may start before its database does.
  const first = session.repositories().catch((error) => session.report.warn(errorMessage(error)));
  return {
    ...server,
    async close() {
      await Promise.all([server.close(), mcp.close(), first]);
      await session.close();
    },
  };
}
