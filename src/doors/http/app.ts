import { basename } from "node:path";
import { upgradeWebSocket } from "@hono/node-server";
import type { McpHttpHandler } from "@modelcontextprotocol/server";
import { type Env, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import type { WebSocket } from "ws";
import { pageAssets } from "../../engine/workspace/page-assets.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { pageDocument } from "../../exports/page-document.js";
import { createApi, ROUTES } from "./api/api.js";
import { checkHostAndOrigin } from "./hosts.js";
import type { LiveFeed } from "./live.js";
import { API_ROOT, MAX_UPLOAD_BYTES, SOCKET_PATH } from "./protocol.js";
import { answerError, Refusal } from "./refusal.js";
import type { Side } from "./side/side.js";
import { requireToken } from "./token.js";

const MB = 1024 * 1024;
/** Above the engine's limit of 10 MB for one text, with room for JSON's escapes. */
const MAX_TEXT_BODY = 12 * MB;
const BODY_LIMITS: Record<string, number> = {
  [`${API_ROOT}/upload`]: MAX_UPLOAD_BYTES + MB,
  [`${API_ROOT}/ingest`]: MAX_TEXT_BODY,
  "/mcp": MAX_TEXT_BODY,
};
/** None of these tells anything about the repository. */
export const PUBLIC = new Set([
  "/",
  "/page.js",
  "/page.css",
  `${API_ROOT}/health`,
  `${API_ROOT}/openapi.json`,
]);

export interface AppParts {
  ws: Workspace;
  /** Settles once the replica has caught up with the files, the history and the documents. */
  ready: Promise<unknown>;
  live: LiveFeed;
  /** Where writes go, and where long searches do, so that neither waits for the other. */
  sides: { writes: Side; searches: Side };
  mcp: McpHttpHandler;
  host: string;
  allowHosts: readonly string[];
  token?: string;
}

export const limitBody: MiddlewareHandler = (context, next) => {
  const maxSize = BODY_LIMITS[context.req.path] ?? MB;
  const onError = (): never => {
    // The rest of the body is never read, so the connection cannot carry another request.
    context.header("Connection", "close");
    throw new Refusal(
      413,
      `The request is over the limit of ${maxSize / MB} MB.`,
      "Send it in smaller parts.",
    );
  };
  // To count a body of unknown length, bodyLimit copies the request, which only a native one allows.
  if (!context.req.header("content-length") && context.req.raw.body) {
    const { url, method, headers, body, signal } = context.req.raw;
    context.req.raw = new Request(url, { method, headers, body, signal, duplex: "half" });
  }
  return bodyLimit({ maxSize, onError })(context, next);
};

export const pageHeaders = secureHeaders({
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    fontSrc: ["data:"],
    imgSrc: ["data:"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

/** @param head Trusted markup. */
export function servePage<E extends Env>(app: Hono<E>, title: string, head = ""): void {
  // Addresses are relative, so that a proxy can put the page below a path.
  const { script, style } = pageAssets();
  const page = pageDocument(
    title,
    `${head}<link rel="stylesheet" href="page.css">`,
    '<script src="page.js"></script>',
  );
  const assets = [
    ["/", "text/html", page],
    ["/page.js", "text/javascript", script],
    ["/page.css", "text/css", style],
  ] as const;
  for (const [path, type, content] of assets) {
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-cache" };
    app.get(path, etag(), (context) => context.body(content, 200, headers));
  }
}

/** Every route, behind the guards. */
export function createApp({ ws, ready, live, sides, mcp, host, allowHosts, token }: AppParts): Hono {
  const app = new Hono();
  app.use(pageHeaders, checkHostAndOrigin(host, allowHosts));
  if (token) {
    const guard = requireToken(token);
    app.use((context, next) => (PUBLIC.has(context.req.path) ? next() : guard(context, next)));
  }
  app.on(["POST", "PATCH", "PUT", "DELETE"], "*", limitBody, async (_, next) => {
    await next();
    live.hurry();
  });

  servePage(app, token ? "Shared graph" : basename(ws.place.root));
  for (const { method, path, warns, slow } of ROUTES) {
    const side = slow ? sides.searches : warns && sides.writes;
    app.on(method, API_ROOT + path.replace("{id}", ":id"), async (context, next) => {
      await ready;
      return side ? side.fetch(context.req.raw) : next();
    });
  }
  app.route(API_ROOT, createApi(ws));
  app.all("/mcp", (context) => mcp.fetch(context.req.raw));
  app.get(
    SOCKET_PATH,
    upgradeWebSocket(() => ({ onOpen: (_, socket) => live.join(socket.raw as WebSocket) })),
    () => {
      throw new Refusal(426, `${SOCKET_PATH} is a WebSocket.`, "Connect to it with a WebSocket client.");
    },
  );

  app.notFound(({ req }) => {
    throw new Refusal(
      404,
      `There is no ${req.method} ${req.path}.`,
      `${API_ROOT}/openapi.json lists the routes.`,
    );
  });
  app.onError(answerError(ws.report));
  return app;
}
