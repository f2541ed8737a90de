import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { mcpClient } from "../support/mcp.js";
import { POSTGRES, scratchDatabase, sql } from "../support/postgres.js";
import { freePort } from "../support/postgres-server.js";
import { CLI, Repo, scratch } from "../support/repo.js";
import { PATIENCE } from "../support/web.js";
import {
  CACHE,
  environment,
  HIDDEN,
  LEDGER,
  LOCKS,
  organisation,
  SECRET,
  SHOP,
  serveHub,
  wordEmbedder,
} from "./organisation.js";

const [TEAM, BOSS] = ["team-0123456789abcdef", "boss-0123456789abcdef"];
const NOW = () => Date.parse("2030-01-01");

/** Every answer that a server gives about Redis. */
function answers({ api }, token?) {
  return Promise.all([
    api("assemble", { query: "who keeps what in Redis or PostgreSQL?" }, token),
    api("assemble", { query: "Zanzibar bid" }, token),
    api("assemble", { query: "Redis", repositories: ["labs/takeover"] }, token),
    api("assemble", { query: "Redis", repositories: ["takeover"] }, token),
    api("precedents", { text: "keep things in Redis" }, token),
    api("entities", undefined, token),
    api("entities?repositories=labs/*", undefined, token),
    api("repositories", undefined, token),
  ]);
}

async function overHttp(server, token) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit }),
    PATIENCE,
  );
  onTestFinished(() => client.close());
  return client;
}

function cli(args, cwd = scratch()) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: "utf8" });
}

test("with no hub set up, the hub's commands say how to get one", () => {
  const repo = Repo.create({ ".context-graph/config.yaml": "hubUrl: postgres://127.0.0.1:1/planted\n" });
  expect(repo.cli(["query", "locks", "--hub"]).stderr).toMatch(
    /^Error: No hub is set up.\nRun `context-graph hub start`, or set CONTEXT_GRAPH_HUB_URL/,
  );
});

test("a hub that is down is named without its password, by a command and by doctor", async () => {
  const env = { CONTEXT_GRAPH_HUB_URL: `postgres://ada:s3cr3t@127.0.0.1:${await freePort()}/hub` };
  const repo = Repo.create();
  for (const args of [["hub", "add"], ["doctor"]]) {
    const { status, stdout, stderr } = repo.cli(args, { env });
    expect([status, stdout + stderr]).toEqual([
      1,
      expect.stringMatching(/database at 127.0.0.1:\d+\/hub cannot be reached/),
    ]);
    expect(stdout + stderr).not.toContain("s3cr3t");
  }
});

describe.skipIf(!POSTGRES)("asking the hub", () => {
  test("answers span repositories, and each citation names its own and leads to its forge", async () => {
    const { hub, project } = await organisation();
    const [shop, ledger] = [project(SHOP, LOCKS), project(LEDGER, CACHE)];
    const tried = ledger.commit("Shard the invoices table", { "src/shards.ts": "shard();\n" });
    ledger.git("revert", "--no-edit", tried);
    ledger.git("push", "-q");
    await hub.add([SHOP, LEDGER]);

    const { sources, nodes } = await hub.query("what is kept in Redis?");
    expect(sources.map(({ repository, url }) => `${repository} ${url}`).sort()).toEqual([
      `acme/money/ledger https://gitlab.com/acme/money/ledger/-/commit/${ledger.git("rev-parse", `${tried}~`)}`,
      `acme/shop https://github.com/Acme/Shop/commit/${shop.git("rev-parse", "HEAD")}`,
    ]);
    const item = nodes.find(({ repository }) => repository === "acme/shop");
    expect(await hub.show(item.id.slice(0, 16))).toMatchObject({ id: item.id, paths: ["src/part0.ts"] });
    expect((await hub.entities({ search: "redis" })).entities).toMatchObject([
      { name: "Redis", repositories: ["acme/money/ledger", "acme/shop"] },
    ]);

    // These run outside any repository.
    const one = cli(["query", "what is kept in Redis?", "--repo", "shop"]).stdout;
    expect([one.includes("[1] acme/shop commit"), one.includes("ledger")]).toEqual([true, false]);
    expect(cli(["precedents", "shard the invoices", "--hub"]).stdout).toMatch(
      /^acme\/money\/ledger:\w{10} {2}Shard the invoices table.*Superseded on .* Revert .*gitlab\.com/s,
    );
    expect(cli(["hub", "list"]).stdout).toMatch(/^acme\/shop +main +\w{7} .* mined +1 /m);
  });

  test("an agent has the hub's tools beside its repository's, or alone", async () => {
    const { hub, project } = await organisation();
    project(LEDGER, CACHE);
    await hub.add([LEDGER]);
    const beside = await mcpClient((await Repo.adopted("Sessions expire, since auditors say so.")).root);
    expect((await beside.call("context_read", { query: "sessions" })).prompt).toContain("auditors");
    expect((await beside.call("hub_precedents", { text: "cache rates in Redis" })).precedents).toMatchObject([
      { item: { sources: [expect.stringMatching(/^acme\/money\/ledger commit .* https:/)] } },
    ]);
    const { tools } = await (await mcpClient(scratch(), "--hub")).client.listTools();
    expect(tools.map(({ name, annotations }) => `${name} ${annotations.readOnlyHint}`)).toEqual(
      ["read", "precedents", "entities", "repositories"].map((name) => `hub_${name} true`),
    );
  });

  test("two servers agree, and agree again after the hub is dropped and rebuilt in another order", async () => {
    const { runner, project, url, otherMachine } = await organisation();
    const options = { now: NOW, plugins: wordEmbedder().plugins };
    const hub = runner(options);
    project(SHOP, LOCKS);
    project(LEDGER, CACHE, LOCKS);
    await hub.add([SHOP, LEDGER]);
    const [first, second] = [await serveHub(options), await serveHub(options)];
    const before = await answers(first);
    expect(before[0]).toMatchObject({ strategy: "hybrid", prompt: expect.stringContaining("failover") });
    expect(await answers(second)).toEqual(before);

    await sql(url, "DROP SCHEMA context_graph CASCADE");
    expect(await first.api("repositories")).toEqual({ repositories: [] });
    otherMachine();
    await hub.add([LEDGER, SHOP]);
    expect([await answers(first), await answers(second)]).toEqual([before, before]);
  });

  test("a token gets exactly what it would from a hub that held its repositories alone", async () => {
    const { runner, project } = await organisation();
    const options = { now: NOW, plugins: wordEmbedder().plugins };
    project(SHOP, LOCKS);
    project(LEDGER, CACHE);
    project(SECRET, HIDDEN, LOCKS);
    await runner(options).add([SHOP, SECRET, LEDGER]);
    const small = { ...options, settings: { hubUrl: await scratchDatabase() } };
    await runner(small).add([SHOP, LEDGER]);
    const tokens = join(scratch(), "tokens");
    writeFileSync(tokens, `${TEAM} acme/*\n`);
    environment({ CONTEXT_GRAPH_HUB_TOKENS: `${BOSS} *` });
    const [whole, alone] = [await serveHub({ ...options, tokens }), await serveHub(small)];

    const [, { nodes }] = await answers(whole, BOSS);
    const { id } = nodes.find(({ repository }) => repository === "labs/takeover");
    expect(await answers(whole, TEAM)).toEqual(await answers(alone, BOSS));
    for (const path of [`item?id=${id}`, `item?id=${id.split(":")[1]}`]) {
      expect(await whole.api(path, undefined, BOSS)).toMatchObject({ id });
      expect(await whole.api(path, undefined, TEAM)).toEqual(await alone.api(path, undefined, BOSS));
    }
    const [limited, plain] = [await overHttp(whole, TEAM), await overHttp(alone, BOSS)];
    for (const [name, input] of [
      ["hub_read", { query: "Zanzibar bid in Redis" }],
      ["hub_read", { query: "Redis", repositories: ["labs/takeover"] }],
      ["hub_precedents", { text: "keep things in Redis" }],
      ["hub_entities", {}],
      ["hub_repositories", {}],
    ]) {
      const call = (client) => client.callTool({ name, arguments: input }, PATIENCE);
      expect(await call(limited)).toEqual(await call(plain));
    }

    expect(await whole.api("repositories")).toMatchObject({ status: 401 });
    expect((await fetch(`${whole.url}/mcp`, { method: "POST" })).status).toBe(401);
    writeFileSync(tokens, `${TEAM} nothing/yet\n`);
    expect(await whole.api("assemble", { query: "Redis" }, TEAM)).toMatchObject({ prompt: "" });
    writeFileSync(tokens, `${TEAM}\n`);
    expect(await whole.api("repositories", undefined, TEAM)).toMatchObject({ status: 503 });
    writeFileSync(tokens, "");
    expect(await whole.api("repositories", undefined, TEAM)).toMatchObject({ status: 401 });
  });

  test("a server refuses writes, and to be shared with no tokens, and recovers when its database is back", async () => {
    const { url } = await organisation();
    await expect(serveHub({ allowHosts: ["hub.example.com"] })).rejects.toThrow("it has no tokens");
    const { api } = await serveHub();
    expect(await api("contribute", { text: "A fact." })).toMatchObject({
      status: 405,
      message: expect.stringContaining("the hub takes no writes"),
    });
    const [name, admin] = [new URL(url).pathname.slice(1), new URL("/postgres", url).href];
    await api("repositories");
    await sql(admin, `DROP DATABASE ${name} WITH (FORCE)`);
    expect(await api("repositories")).toMatchObject({
      status: 503,
      message: expect.stringContaining("The hub's database"),
    });
    await sql(admin, `CREATE DATABASE ${name}`);
    expect(await api("repositories")).toEqual({ repositories: [] });
  });
});
