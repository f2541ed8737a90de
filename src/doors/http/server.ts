import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { createAdaptorServer } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { WebSocketServer } from "ws";
import { findPlace } from "../../engine/workspace/place.js";
import type { WorkspaceOptions } from "../../engine/workspace/workspace.js";
import { errorCode, errorMessage, UserError } from "../../errors.js";
import { operations } from "../../operations/table.js";
import { createMcpServer } from "../mcp/server.js";
import { createApp } from "./app.js";
import { allowedName, bare, isLoopback } from "./hosts.js";
import { LiveFeed } from "./live.js";
import { SOCKET_PROTOCOL } from "./protocol.js";
import { SharedWorkspace } from "./shared-workspace.js";
import { inThisProcess, type Side, SideProcess } from "./side/side.js";
import { tokenFor } from "./token.js";

const MAX_CONNECTIONS = 1024;
const CLOSING_GRACE_MS = 2000;

export interface WebOptions extends WorkspaceOptions {
  host: string;
  /** 0 takes any free one. */
  port: number;
  /** The names under which a reverse proxy offers the server. */
  allowHosts?: readonly string[];
  /** Starts no side processes, which cannot be given `plugins` or `now`. */
  oneProcess?: boolean;
}

export interface WebServer {
  /** The address on this machine. */
  url: string;
  token?: string;
  /** Addresses to open or hand out, each with the token in its fragment, which browsers never send. */
  links: string[];
  close(): Promise<void>;
}

function cannotListen(error: unknown, host: string, port: number): UserError {
  if (errorCode(error) === "EADDRINUSE")
    return new UserError(`Port ${port} is in use.`, "Choose another with --port; --port 0 takes a free one.");
  return new UserError(
    `Cannot listen on ${host}, port ${port}: ${errorMessage(error)}`,
    "Give --host an address of this machine, and --port a number above 1023.",
  );
}

function addresses(host: string, port: number, proxies: readonly string[]): string[] {
  const everywhere = host === "0.0.0.0" || host === "::";
  const names = everywhere ? ["localhost", hostname()] : [isIPv6(host) ? `[${host}]` : host];
  return [
    ...names.map((name) => `http://${name}:${port}`),
    ...proxies.filter((name) => !isLoopback(name)).map((name) => `https://${name}`),
  ];
}

/** Serves the page, the API, the WebSocket and MCP until it is closed. */
export async function startServer({
  port,
  allowHosts: typed = [],
  oneProcess,
  ...given
}: WebOptions): Promise<WebServer> {
  const host = bare(given.host.trim());
  // Node takes an empty host to mean every address.
  if (!host) throw new UserError("The host is empty.", "Give an address, such as 127.0.0.1 or 0.0.0.0.");
  const allowHosts = typed.map(allowedName);
  // Paths in requests are relative to the project's root, wherever the server was started.
  const { root, base, replicaName, home } = findPlace(given.cwd ?? process.cwd(), given.dbPath);
  const options = { ...given, cwd: root, dbPath: home ? undefined : `${base}/${replicaName}` };
  // A question on the server's terminal would leave the request that caused it waiting.
  const ws = new SharedWorkspace({
    ...options,
    report: given.report && { ...given.report, confirm: undefined },
  });
  const token = await tokenFor(ws, !isLoopback(host) || allowHosts.length > 0);

  // One catching-up serves all of the first requests. If it fails, each of them fails by itself, and says why.
  const ready = ws.run(operations.catchUp).catch(() => undefined);
  const side = (yields: boolean): Side =>
    oneProcess ? inThisProcess(ws.options) : new SideProcess(ws.options, yields);
  const sides = { writes: side(false), searches: side(true) };
  const live = new LiveFeed(ws, sides.writes);
  const mcp = createMcpHandler(() => createMcpServer(options));
  const sockets = new WebSocketServer({
    noServer: true,
    // Clients have nothing to say.
    maxPayload: 1024,
    handleProtocols: (offered) => offered.has(SOCKET_PROTOCOL) && SOCKET_PROTOCOL,
  });
  const { fetch } = createApp({ ws, ready, live, sides, mcp, host, allowHosts, token });
  const server = createAdaptorServer({
    fetch,
    websocket: { server: sockets },
    overrideGlobalObjects: false,
  }) as Server;
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, host), "listening").catch((error) => {
    throw cannotListen(error, host, port);
  });

  const urls = addresses(host, (server.address() as AddressInfo).port, allowHosts);
  return {
    url: urls[0] as string,
    token,
    links: urls.map((url) => (token ? `${url}/#token=${encodeURIComponent(token)}` : url)),
    async close() {
      const closed = once(server.close(), "close");
      const impatient = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await Promise.all([live.close(), mcp.close(), closed, ready]);
      clearTimeout(impatient);
      await Promise.all([sides.writes.close(), sides.searches.close()]);
      ws.close();
    },
  };
}
