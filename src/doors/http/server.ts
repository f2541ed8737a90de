import { createMcpHandler } from "@modelcontextprotocol/server";
import { WebSocketServer } from "ws";
import { findPlace } from "../../engine/workspace/place.js";
import type { WorkspaceOptions } from "../../engine/workspace/workspace.js";
import { operations } from "../../operations/table.js";
import { createMcpServer } from "../mcp/server.js";
import { createApp } from "./app.js";
import { type Listening, listen, placeOf, type WebServer } from "./listen.js";
import { LiveFeed } from "./live.js";
import { SOCKET_PROTOCOL } from "./protocol.js";
import { SharedWorkspace } from "./shared-workspace.js";
import { inThisProcess, type Side, SideProcess } from "./side/side.js";
import { tokenFor } from "./token.js";

export interface WebOptions extends WorkspaceOptions, Listening {
  /** Starts no side processes, which cannot be given `plugins` or `now`. */
  oneProcess?: boolean;
}

/** Serves the page, the API, the WebSocket and MCP until it is closed. */
export async function startServer({ oneProcess, ...given }: WebOptions): Promise<WebServer> {
  const { shared, ...place } = placeOf(given);
  // Paths in requests are relative to the project's root, wherever the server was started.
  const { root, base, replicaName, home } = findPlace(given.cwd ?? process.cwd(), given.dbPath);
  const options = { ...given, cwd: root, dbPath: home ? undefined : `${base}/${replicaName}` };
  // A question on the server's terminal would leave the request that caused it waiting.
  const ws = new SharedWorkspace({
    ...options,
    report: given.report && { ...given.report, confirm: undefined },
  });
  const token = await tokenFor(ws, shared);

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
  const { fetch } = createApp({ ws, ready, live, sides, mcp, ...place, token });
  const server = await listen({ fetch, websocket: { server: sockets } }, place, token);
  return {
    ...server,
    async close() {
      await Promise.all([server.close(), live.close(), mcp.close(), ready]);
      await Promise.all([sides.writes.close(), sides.searches.close()]);
      ws.close();
    },
  };
}
