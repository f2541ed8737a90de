import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { ROUTES } from "../../src/doors/http/api/api.js";
import { needsPosix } from "../support/platform.js";
import { CLI, Repo } from "../support/repo.js";
import { EXPIRY, STORAGE, serve } from "../support/web.js";

const NOTES =
  "# Planning call\n\nWe decided to use Kafka instead of RabbitMQ because replays must be possible.\n";

test("the pages of the graph add up to all of its nodes and edges", async () => {
  const { api } = await serve(await Repo.adopted(EXPIRY, STORAGE));
  const whole = await api("graph");
  const pages = await Promise.all(whole.nodes.map((_, at) => api(`graph?limit=1&offset=${at}`)));
  expect(whole.total).toBe(whole.nodes.length);
  expect(pages.flatMap(({ nodes }) => nodes)).toEqual(whole.nodes);
  const ids = (edges) => edges.map(({ id }) => id).sort();
  expect(ids(pages.flatMap(({ edges }) => edges))).toEqual(ids((await api("graph/edges")).edges));
});

test("nodes and edges can be filtered, searched and looked up", async () => {
  const { api } = await serve(await Repo.adopted(EXPIRY, STORAGE));
  const labels = async (path) => (await api(path)).nodes.map(({ label }) => label);
  expect((await labels("graph/nodes?type=item")).sort()).toEqual([EXPIRY, STORAGE]);
  expect((await labels("graph/nodes?type=artifact")).sort()).toEqual(["PostgreSQL", "Redis"]);
  expect((await labels("graph/search?q=what+do+auditors+require"))[0]).toBe(EXPIRY);
  expect(await labels("graph/search?q=tgreS")).toContain("PostgreSQL");
  expect((await api("graph/edges?type=located_at")).total).toBe(2);
  const redis = await api("graph/nodes/Redis");
  expect(redis.neighbours.map(({ label }) => label)).toContain(STORAGE);
  expect((await api(`graph/nodes/${encodeURIComponent("file:api/login")}`)).total).toBe(2);
  expect(await api("graph/stats")).toMatchObject({ items: 2, entities: 2 });
  expect(await api("graph/nodes/nothing")).toMatchObject({ status: 404, hint: expect.any(String) });
});

test("a contribution can be assembled, edited, forgotten, restored and superseded", async () => {
  const repo = await Repo.adopted();
  const { api } = await serve(repo);
  const { id, file } = await api("contribute", { learning: EXPIRY, agentId: "bot", paths: ["api/login"] });
  expect(repo.dirty()).toBe(`?? ${file}`);
  const bundle = await api("assemble", {
    query: "why do sessions expire?",
    agentRole: "any",
    maxTokens: 300,
  });
  expect(bundle).toMatchObject({ budget: 300, nodes: [{ id, sources: [{ agent: "bot" }] }] });
  expect((await api("ask", { question: "auditors" })).citations).toMatchObject([{ number: 1, id }]);
  expect((await api(`graph/nodes/${id}`, { pinned: true }, "PATCH")).item.pinned).toBe(true);
  expect((await api(`graph/nodes/${id}/forget`, "", "POST")).item.status).toBe("forgotten");
  expect((await api("review/unpublished")).items).toMatchObject([{ id, status: "forgotten" }]);
  expect((await api(`graph/nodes/${id}/restore`, {})).item.status).toBe("active");
  await api("contribute", { learning: STORAGE, supersedes: id });
  expect((await repo.items()).map(({ text }) => text)).toEqual([STORAGE]);
  await repo.publish();
  expect((await api("review/unpublished")).total).toBe(0);
});

test("a conflict is listed until it is merged or both are said to hold", async () => {
  const { api } = await serve(await Repo.adopted(EXPIRY));
  const rival = (minutes) => api("contribute", { learning: EXPIRY.replace("15", minutes) });
  const { id, conflicts } = await rival("30");
  const first = conflicts[0].id;
  expect((await api("review/conflicts")).conflicts).toMatchObject([{ differences: ["number"] }]);
  expect(await api("review/conflicts?offset=1")).toEqual({ conflicts: [], total: 1 });
  await api(`graph/nodes/${id}/distinct`, { other: first });
  expect((await api("review/conflicts")).total).toBe(0);
  const merged = await api(`graph/nodes/${first}/merge`, { other: (await rival("45")).id });
  expect(merged.node).toMatchObject({ text: EXPIRY, observations: 2 });
  expect((await api("review/conflicts")).total).toBe(0);
});

test("a role in the config sets the budget", async () => {
  const repo = await Repo.adopted(EXPIRY);
  repo.change(".context-graph/config.yaml", (text) => `${text}roles: {reviewer: 555}\n`);
  const { api } = await serve(repo);
  expect((await api("assemble", { query: "sessions", agentRole: "Reviewer", maxTokens: null })).budget).toBe(
    555,
  );
});

test("each writer gets its own warnings", async () => {
  const { api } = await serve(await Repo.adopted());
  const notes = ["gone", "api", "gone"].map((path, at) => ({ learning: `Fact ${at} holds.`, paths: [path] }));
  const answers = await Promise.all(notes.map((note) => api("contribute", note)));
  expect(answers.map(({ warnings }) => warnings?.length)).toEqual([1, undefined, 1]);
});

test("ingested and uploaded text is listed, searched and read back", async () => {
  const { api } = await serve(await Repo.adopted());
  expect((await api("ingest", { title: "Call", content: NOTES })).items).toHaveLength(1);
  const form = new FormData();
  form.append("files", new File(["\ufeffInvoices are rounded half up.\r\n"], "rounding.txt"));
  form.append("files", new File(["not a PDF"], "broken.pdf"));
  expect(await api("upload", form)).toMatchObject({
    sources: [{ ref: "rounding.txt" }],
    failed: [{ name: "broken.pdf" }],
  });
  expect((await api("kb/documents")).documents.map(({ ref }) => ref)).toEqual([
    "Call",
    "README.md",
    "rounding.txt",
  ]);
  expect((await api("kb/search?q=replays&strategy=keyword")).chunks).toMatchObject([
    { source: { ref: "Call" } },
  ]);
  expect((await api("kb/passages?ref=rounding.txt")).passages).toMatchObject([
    { text: "Invoices are rounded half up." },
  ]);
  expect((await api("kb/stats")).documents).toBe(3);
  expect((await api("metrics/timeseries?metric=ingestedItems")).points).toContainEqual({
    at: expect.any(String),
    value: 1,
  });
});

test("a time series keeps to its window", async () => {
  let time = Date.now();
  const { api } = await serve(await Repo.adopted(EXPIRY), { now: () => time });
  for (const query of ["sessions", "auditors", "minutes"]) await api("assemble", { query });
  const points = async (window) =>
    (await api(`metrics/timeseries?metric=tokensServed&window=${window}`)).points.length;
  expect((await api("metrics")).queries.count).toBe(3);
  expect([await points("2"), await points("1h")]).toEqual([2, 3]);
  time += 2 * 3_600_000;
  expect([await points("1h"), await points("1d")]).toEqual([0, 3]);
});

test("bad input is refused with its cause and a next step, and writes nothing", async () => {
  const repo = await Repo.adopted(EXPIRY);
  const { api } = await serve(repo);
  for (const [path, body, status, cause] of [
    ["graph/nodes?limit=0", undefined, 400, "limit"],
    ["graph/edges?offset=many", undefined, 400, "offset"],
    ["graph/search", undefined, 400, "q"],
    ["kb/search?q=a&strategy=magic", undefined, 400, "hybrid"],
    ["metrics/timeseries?window=soon", undefined, 400, "24h"],
    ["contribute", "{learning", 400, "not JSON"],
    ["contribute", "[]", 400, "body"],
    ["contribute", { learning: " " }, 400, "empty"],
    ["contribute", { learning: "A.", path: "api" }, 400, '"path"'],
    ["contribute", { learning: "A.", paths: ["../sibling"] }, 400, "outside"],
    ["contribute", { learning: "a".repeat(2 ** 20) }, 413, "1 MB"],
    ["ingest", { title: "T" }, 400, "content"],
    ["upload", { files: [] }, 400, "multipart"],
    ["assemble", { query: "a", maxTokens: -1 }, 400, "maxTokens"],
    ["graph/nodes/ffffffff/forget", {}, 404, "ffffffff"],
    ["nowhere", undefined, 404, "GET /api/context/nowhere"],
  ]) {
    expect(await api(path, body), path).toEqual({
      status,
      message: expect.stringContaining(cause),
      hint: expect.any(String),
    });
  }
  expect(repo.dirty()).toBe("");
});

test("the OpenAPI document describes every route", async () => {
  const { api } = await serve(Repo.create());
  const { paths, components } = await api("openapi.json");
  for (const { path, method } of ROUTES) expect(paths[path][method].responses[200], path).toBeDefined();
  expect(paths["/graph/nodes"].get.parameters.map(({ name }) => name)).toEqual(["type", "limit", "offset"]);
  expect(components.schemas.Item.required).toContain("confidence");
});

test("a repository with no graph is served, and stays untouched by reads", async () => {
  const repo = Repo.create();
  const { api, follow } = await serve(repo);
  for (const { path } of ROUTES.filter(({ method, path }) => method === "get" && !path.includes("{")))
    expect((await api(`${path.slice(1)}?q=a&ref=a&path=README.md`)).status, path).toBeUndefined();
  expect((await follow()).events[0].payload.nodes).toEqual([]);
  expect(repo.has(".context-graph")).toBe(false);
});

test("MCP over HTTP reads and writes the graph, and offers no private tool", async () => {
  const repo = await Repo.adopted();
  const { url } = await serve(repo);
  const client = new Client({ name: "remote", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`)));
  onTestFinished(() => client.close());
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => !name.startsWith("context_"))).toEqual([]);
  await client.callTool({ name: "context_contribute", arguments: { learning: EXPIRY } });
  const read = await client.callTool({ name: "context_read", arguments: { query: "auditors" } });
  expect(read.content[0].text).toContain(EXPIRY);
});

test("the command says where it listens, names a port in use, and stops on a signal", async () => {
  const repo = Repo.create();
  const child = spawn(process.execPath, [CLI.replace("run.js", "web.js"), "--port", "0", "--json"], {
    cwd: repo.root,
  });
  onTestFinished(() => void child.kill());
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  expect(await (await fetch(`${url}/api/context/health`)).json()).toMatchObject({ status: "ok" });
  expect(repo.cli(["web", "--port", new URL(url).port]).stderr).toContain("is in use");
  needsPosix("signals");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a body of unknown length is read", async () => {
  const { url } = await serve(await Repo.adopted(EXPIRY));
  const body = new Blob(['{"query": "auditors"}']).stream();
  const response = await fetch(`${url}/api/context/assemble`, { method: "POST", body, duplex: "half" });
  expect((await response.json()).prompt).toContain(EXPIRY);
});
