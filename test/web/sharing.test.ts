import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { isLoopback } from "../../src/doors/http/hosts.js";
import { needsPosix } from "../support/platform.js";
import { Repo } from "../support/repo.js";
import { EXPIRY, serve } from "../support/web.js";

const STATS = "/api/context/graph/stats";
/** A proxy's name makes the server a shared one, although it listens on loopback. */
const SHARED = { allowHosts: ["graph.test"] };

test("only loopback addresses count as local", () => {
  const names = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    "0.0.0.0",
    "::",
    "192.0.2.1",
    "localhost.test",
    "127.test",
  ];
  expect(names.filter(isLoopback)).toEqual(["localhost", "127.0.0.1", "[::1]"]);
});

test("a local server needs no token, and refuses other names and other sites", async () => {
  const { url, token, raw, follow } = await serve(await Repo.adopted(EXPIRY));
  const status = async (headers, path = STATS, method = "GET") => (await raw(path, headers, method)).status;
  expect(token).toBeUndefined();
  expect(await status({ origin: url })).toBe(200);
  expect(await status({ host: `localhost:${new URL(url).port}` })).toBe(200);
  expect(await status({ "sec-fetch-site": "cross-site" }, "/")).toBe(200);
  for (const headers of [{ host: "other.test" }, { origin: "http://other.test" }, { origin: "null" }]) {
    expect(await status(headers)).toBe(403);
    expect(await status(headers, "/mcp", "POST")).toBe(403);
    await expect(follow(headers)).rejects.toThrow("403");
  }
  expect(await status({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await status({ "sec-fetch-site": "cross-site" })).toBe(403);
});

test("a shared server asks for its token on the API, the WebSocket and MCP", async () => {
  const { token, links, raw, follow } = await serve(await Repo.adopted(EXPIRY), SHARED);
  expect(links).toContain(`https://graph.test/#token=${token}`);
  for (const headers of [{}, { authorization: "Bearer mistyped" }]) {
    expect((await raw(STATS, headers)).status).toBe(401);
    expect((await raw("/mcp", headers, "POST")).status).toBe(401);
    await expect(follow(headers)).rejects.toThrow("401");
  }
  const proxied = { host: "graph.test", origin: "https://graph.test", authorization: `Bearer ${token}` };
  expect((await raw(STATS, proxied)).status).toBe(200);
  expect((await follow(proxied)).events[0].type).toBe("graph:snapshot");
  expect((await raw("/api/context/health")).status).toBe(200);
  expect((await raw("/")).body).not.toContain("origin");
});

test("the token is made once, in a private file that git ignores", async () => {
  const repo = await Repo.adopted();
  const [first, second] = [await serve(repo, SHARED), await serve(repo, SHARED)];
  expect(second.token).toBe(first.token);
  needsPosix("file modes");
  expect(statSync(join(repo.root, ".context-graph/web-token")).mode & 0o777).toBe(0o600);
  expect(repo.dirty()).toBe("");
  repo.git("add", "-f", ".context-graph/web-token");
  await expect(serve(repo, SHARED)).rejects.toThrow("is tracked by git");
});

test("the environment's token is required even on loopback", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("CONTEXT_GRAPH_WEB_TOKEN", "a-token-of-our-own-choice\n");
  const { token, raw, api } = await serve(await Repo.adopted(EXPIRY));
  expect(token).toBe("a-token-of-our-own-choice");
  expect((await raw(STATS)).status).toBe(401);
  expect((await api("graph/stats")).items).toBe(1);
});
