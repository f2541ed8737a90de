import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { WebSocket } from "ws";
import { ROUTES } from "../../src/doors/http/api/api.js";
import { startServer } from "../../src/doors/http/server.js";
import { sync } from "../../src/engine/sync/sync.js";
import { whenDone } from "./lifetime.js";
import { Repo } from "./repo.js";

export const PATIENCE = { timeout: 120_000 };
export const EXPIRY = "Sessions expire after 15 minutes because the auditors require it.";
export const STORAGE = "Sessions live in PostgreSQL, since Redis loses them on failover.";
export const MARKUP =
  'Templates keep </script><!-- <b id="bold">tags</b> &amp; <img src="x.png"> as they are.';
export const LIMITS = "api/store/limits.ts";

/** Notes about api/orders that are no twins of each other. */
export function manyFacts(count) {
  return Array.from({ length: count }, (_, at) => ({
    text: `Queue ${at} drains at night.`,
    paths: ["api/orders"],
  }));
}

/** A repository with one note, whose constant a commit has changed. `rest` is what else its file holds. */
export async function staleRepo(rest = "", text = "The store refuses more than 64 parts.") {
  const repo = await Repo.adopted();
  repo.commit("Add a limit", { [LIMITS]: `export const MAX_PARTS = 64;\n${rest}` });
  const id = await repo.contribute(text, `${LIMITS}:1`);
  const sha = repo.commit("Raise it", { [LIMITS]: `export const MAX_PARTS = 128;\n${rest}` });
  await repo.run(sync);
  return { repo, id, sha };
}

/** The real server on a free port of 127.0.0.1, for the length of one test. */
export async function serve(repo, options = {}) {
  const server = await startServer({
    cwd: repo.root,
    host: "127.0.0.1",
    port: 0,
    oneProcess: true,
    ...options,
  });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= server.close());
  whenDone(close);
  const bearer = server.token ? { authorization: `Bearer ${server.token}` } : {};

  /** Every answer of the API is checked against the schema that the OpenAPI document gives for it. */
  const api = async (path, body?, method = body ? "POST" : "GET") => {
    const sent = body instanceof FormData || typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(`${server.url}/api/context/${path}`, {
      method,
      body: sent,
      headers: bearer,
    });
    const answer = await response.json();
    const template = `/${path.split("?")[0]}`.replace(/(?<=^\/graph\/nodes\/)[^/]+/, "{id}");
    const route = ROUTES.find((each) => each.path === template && each.method === method.toLowerCase());
    if (response.ok && route) route.output.parse(answer);
    return response.ok ? answer : { status: response.status, ...answer.error };
  };

  /** Unlike `fetch`, it sends exactly these headers. */
  const raw = async (path, headers = {}, method = "GET") => {
    const [response] = await once(request(server.url + path, { method, headers }).end(), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };

  /** Connects to the WebSocket and gathers its events. */
  const follow = async (headers = bearer) => {
    const socket = new WebSocket(`${server.url.replace("http", "ws")}/ws/graph`, { headers });
    const events = [];
    socket.on("message", (data) => events.push(JSON.parse(data)));
    await once(socket, "message");
    const saw = (type, payload = {}) =>
      expect
        .poll(() => events, PATIENCE)
        .toContainEqual({ type, payload: expect.objectContaining(payload), timestamp: expect.any(String) });
    return { events, saw };
  };
  return { ...server, close, api, raw, follow };
}
