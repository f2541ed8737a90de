import { Hono } from "hono";
import type { Workspace } from "../../../engine/workspace/workspace.js";
import type { PageGraph } from "../../../graph/page-graph.js";
import { operations } from "../../../operations/table.js";
import { createApi } from "../api/api.js";
import { eventsBetween, messageOf } from "../events.js";
import { API_ROOT } from "../protocol.js";
import { answerError } from "../refusal.js";

/** Only the server asks for this, never a client. */
export const NEWS_PATH = "/news";

/** What has happened since the last time of asking, as messages for the WebSocket. */
export interface News {
  /** Absent the first time, when there is nothing to compare with. */
  events?: string[];
  snapshot?: string;
}

function newsReader(): (ws: Workspace, withSnapshot: boolean) => Promise<News> {
  let last: { version: string; graph: PageGraph } | undefined;
  return async (ws, withSnapshot) => {
    const before = last;
    const version = await ws.refreshed().graph.version();
    if (last?.version !== version) {
      const project = before?.graph.project ?? (await operations.project(ws));
      last = { version, graph: await operations.pageGraph(ws, project) };
    }
    const { graph } = last;
    return {
      events: before && (before === last ? [] : eventsBetween(before.graph, graph).map(messageOf)),
      snapshot: withSnapshot || !before ? messageOf({ type: "graph:snapshot", payload: graph }) : undefined,
    };
  };
}

/** What a side process answers. Its requests have passed the server's guards. */
export function createSideApp(ws: Workspace): Hono {
  const app = new Hono();
  const news = newsReader();
  app.route(API_ROOT, createApi(ws));
  app.get(NEWS_PATH, async ({ req, json }) => json(await ws.run(() => news(ws, "snapshot" in req.query()))));
  app.onError(answerError(ws.report));
  return app;
}
