import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from "vitest";
import { forget, restore } from "../../src/engine/curate/curate.js";
import { purge } from "../../src/engine/curate/purge.js";
import { checkNeo4j } from "../../src/engine/doctor/neo4j.js";
import { exportGraph, exportText } from "../../src/engine/explore/export.js";
import { ingest } from "../../src/engine/ingest/ingest.js";
import { pullFromNeo4j } from "../../src/engine/neo4j/pull.js";
import { pushToNeo4j } from "../../src/engine/neo4j/push.js";
import { SILENT } from "../../src/engine/workspace/reporter.js";
import { entityId } from "../../src/graph/ids.js";
import { planSync, sync } from "../../src/operations/handlers/sync.js";
import { mcpClient } from "../support/mcp.js";
import { CLI, GRAPH, Repo } from "../support/repo.js";
import { ABSENT, startNeo4j } from "./server/start.js";

const BILLING = "`Billing` depends on `Ledger`, because every invoice is booked there.";
const EXPIRY = "Sessions expire after 15 minutes because the auditors require it.";
const CENTS = "Totals are in cents, since floats round.";
const SHOP = "example.com/acme/shop";
const NONE = { created: 0, updated: 0, removed: 0 };
const UNCHANGED = { nodes: NONE, relationships: NONE };
const PATIENCE = { timeout: 120_000, interval: 200 };

const push = (repo, options = {}) => repo.run((ws) => pushToNeo4j(ws, options));
const pull = (repo, options = {}) => repo.run((ws) => pullFromNeo4j(ws, options));
const idOf = async (repo, word) => (await repo.items(word, true))[0].id;
const forgetIn = async (repo, word) => repo.run(async (ws) => forget(ws, await idOf(repo, word)));
const setEnv = (env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
};

function named(repo, name = SHOP) {
  repo.git("config", "context-graph.mirror", name);
  return repo;
}

async function shop(...facts: string[]) {
  return named(await Repo.adopted(BILLING, ...facts));
}

/** The entities and stored edges that a repository shows, by name. */
async function network(repo) {
  const { nodes, edges } = await repo.run(exportGraph);
  const label = (id) => nodes.find((node) => node.id === id).label;
  return [
    ...nodes.filter(({ kind }) => kind === "entity").map(({ name }) => name),
    ...edges.filter(({ derived }) => !derived).map((e) => `${label(e.from)} ${e.relation} ${label(e.to)}`),
  ].sort();
}

/** A port of this machine that does with each connection what `handle` says. */
async function listener(handle) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => undefined));
    handle(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { uri: `bolt://127.0.0.1:${server.address().port}`, sockets };
}

afterEach(() => void vi.unstubAllEnvs());

describe("with no Neo4j to reach", () => {
  const LOGIN = { NEO4J_USERNAME: "neo4j", NEO4J_PASSWORD: "hunter2-secret" };

  test.each([
    ["hangs up", "bolt", (socket) => socket.destroy()],
    ["says nothing", "bolt", () => undefined],
    ["says nothing", "neo4j", () => undefined],
    ["speaks HTTP", "bolt", (socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n")],
  ])("sync asks a server that %s over %s once, warns once and publishes", async (_, scheme, handle) => {
    const repo = await shop();
    const { uri, sockets } = await listener(handle);
    setEnv({ ...LOGIN, NEO4J_URI: uri.replace("bolt", scheme) });
    await repo.contribute(EXPIRY);
    repo.said = [];
    await repo.run(sync);
    expect(repo.read(GRAPH)).toContain(EXPIRY);
    expect(repo.said).toEqual([expect.stringMatching(/does not answer.*CONTEXT_GRAPH_NEO4J=off/)]);
    expect(sockets).toHaveLength(1);
    expect(await repo.run(checkNeo4j)).toMatchObject({ status: "warn" });
  });

  test("nothing connects in a dry run, when switched off, or without all three variables", async () => {
    const repo = await shop();
    const { uri, sockets } = await listener((socket) => socket.destroy());
    setEnv({ ...LOGIN, NEO4J_URI: uri });
    await repo.run(planSync);
    setEnv({ CONTEXT_GRAPH_NEO4J: "off" });
    await repo.run(sync);
    setEnv({ CONTEXT_GRAPH_NEO4J: "", NEO4J_PASSWORD: "" });
    await repo.run(sync);
    await expect(push(repo)).rejects.toThrow("The environment lacks NEO4J_PASSWORD.");
    expect(sockets).toEqual([]);
  });

  test("an address that the driver refuses is a warning too", async () => {
    const repo = await shop();
    const { uri } = await listener((socket) => socket.destroy());
    setEnv({ ...LOGIN, NEO4J_URI: `${uri}?policy=eu` });
    await repo.run(sync);
    expect(repo.said.at(-1)).toContain("NEO4J_URI is not the address of a Bolt server.");
  });

  test("an address with a password in it is refused, and not repeated", async () => {
    const { uri } = await listener((socket) => socket.destroy());
    setEnv({ ...LOGIN, NEO4J_URI: uri.replace("//", "//neo4j:hunter2-secret@") });
    const { status, stderr } = (await shop()).cli(["neo4j", "push", "--verbose"]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("no user or password in it")]);
    expect(stderr).not.toContain("hunter2");
  });
});

if (ABSENT) console.warn(ABSENT);

describe.skipIf(ABSENT)("with a real Neo4j", () => {
  let server: Awaited<ReturnType<typeof startNeo4j>>;
  const cypher = (query, parameters) => server.cypher(query, parameters);
  const texts = async () => (await cypher("MATCH (n:Item) RETURN n.label")).sort();
  /** Every node and relationship, with its identity, so that writing one again would show. */
  const everything = () =>
    cypher(`CALL { MATCH (n) RETURN [elementId(n), labels(n), properties(n)] AS each
      UNION ALL MATCH ()-[r]->() RETURN [elementId(r), type(r), properties(r)] AS each } RETURN each ORDER BY each[0]`);
  const mark = (properties, label = "Service") =>
    cypher(`CREATE (n:ForContextGraph:${label} {repository: $SHOP}) SET n += $properties`, {
      SHOP,
      properties,
    });
  const link = (from, type, to) =>
    cypher(
      `MATCH (a), (b) WHERE $from IN [a.name, a.label] AND $to IN [b.name, b.label] CREATE (a)-[:\`${type}\`]->(b)`,
      { from, to },
    );

  beforeAll(async () => {
    server = await startNeo4j();
  });
  afterAll(() => server?.stop());
  beforeEach(async () => {
    await cypher("MATCH (n) DETACH DELETE n");
    setEnv(server.env);
  });

  describe("a push", () => {
    test("gives what the export gives, beside a loaded export, and a second one writes nothing", async () => {
      const repo = await shop(EXPIRY);
      const broken = { change: "`TTL` was 15 and is now 5" };
      await repo.run((ws) =>
        ws.write(async (draft) => draft.edit("item", await idOf(repo, "auditors"), { broken }, 1)),
      );
      const { text } = await repo.run((ws) => exportText(ws, "cypher"));
      for (const statement of text.split(";\n").filter(Boolean)) await cypher(statement);
      const shapes = async (mirrored) => {
        const found = await cypher(
          `MATCH (a:ContextGraph) WHERE (a.repository IS NOT NULL) = $mirrored OPTIONAL MATCH (a)-[r]->(b)
          RETURN [labels(a), properties(a), valueType(a.observations), type(r), properties(r), b.id] ORDER BY a.id, type(r), b.id`,
          { mirrored },
        );
        const plain = (key, value) => (["repository", "contextGraphKeys"].includes(key) ? undefined : value);
        return JSON.parse(JSON.stringify(found, plain).replaceAll(`${SHOP}#`, ""));
      };
      const exported = await shapes(false);
      expect(JSON.stringify(exported)).toContain(broken.change);

      expect(await push(repo)).toMatchObject({ started: true, nodes: { created: 5 } });
      expect(await shapes(true)).toEqual(exported);
      expect(await shapes(false)).toEqual(exported);
      const before = await everything();
      expect(await push(repo)).toMatchObject({ started: false, ...UNCHANGED });
      expect(await everything()).toEqual(before);
    });

    test("writes only what differs, and mends what was changed or deleted there", async () => {
      const repo = await shop(EXPIRY);
      await push(repo);
      await repo.contribute(CENTS);
      await forgetIn(repo, "auditors");
      await cypher("MATCH (n:Entity {label: 'Ledger'}) SET n.label = 'Books'");
      await cypher("MATCH ()-[r:DEPENDS_ON]->() DELETE r");
      expect(await push(repo)).toMatchObject({
        nodes: { created: 1, updated: 1, removed: 1 },
        relationships: { created: 2, updated: 0, removed: 1 },
      });
      expect(await texts()).toEqual([CENTS, BILLING]);
      expect(await cypher("MATCH (a)-[:DEPENDS_ON]->(b) RETURN a.label + b.label")).toEqual([
        "BillingLedger",
      ]);
      expect(await cypher("MATCH (n {retired: true}) RETURN n")).toEqual([]);
    });

    test("keeps what others added to a fact that is retired, and none of its text", async () => {
      const repo = await shop(EXPIRY, CENTS, "Logs are kept a week, since disks are small.");
      await push(repo);
      await cypher("MATCH (n:Item {label: $EXPIRY}) CREATE (:Ticket {key: 7})-[:ABOUT]->(n)", { EXPIRY });
      await cypher("MATCH (n:Item {label: $CENTS}) SET n:Audited, n.owner = 'finance'", { CENTS });
      await cypher("MATCH (n:Item)-[r]->() WHERE n.label STARTS WITH 'Logs' SET r.weight = 3");
      for (const word of ["auditors", "cents", "Logs"]) await forgetIn(repo, word);
      await push(repo);
      expect(JSON.stringify(await everything())).not.toMatch(/auditors|cents|Logs/);
      expect(await cypher("MATCH (:Ticket)-[:ABOUT]->(n) RETURN [labels(n), n.retired]")).toEqual([
        [["ContextGraph"], true],
      ]);
      expect(await cypher("MATCH (n:Audited) RETURN n.owner")).toEqual(["finance"]);
      expect(await cypher("MATCH ()-[r {weight: 3}]->() RETURN r.retired")).toEqual([true]);
      expect(await push(repo)).toMatchObject(UNCHANGED);

      await repo.run(async (ws) => restore(ws, await idOf(repo, "cents")));
      await cypher("MATCH (n:Ticket) DETACH DELETE n");
      await push(repo);
      expect(await cypher("MATCH (n:Audited:Item) RETURN [n.label, n.owner, n.retired]")).toEqual([
        [CENTS, "finance", null],
      ]);
      expect(await cypher("MATCH (n {retired: true}) RETURN count(n)")).toEqual([1]);
    });

    test("leaves another repository's mirror, and a foreign relationship that is like ours", async () => {
      const [repo, other] = [await shop(), named(await Repo.adopted(BILLING), `${SHOP}#2`)];
      await push(repo);
      await cypher("MATCH (a)-[:DEPENDS_ON]->(b) CREATE (a)-[:DEPENDS_ON {relation: 'depends_on'}]->(b)");
      await cypher("CREATE (:Item {label: 'A shelf', id: 'file:api/login'})");
      await push(other);
      await repo.run(async (ws) => purge(ws, await idOf(repo, "invoice")));
      await push(repo);
      expect(await texts()).toEqual(["A shelf", BILLING]);
      expect(await push(other)).toMatchObject(UNCHANGED);
      const left = "MATCH (a {repository: $SHOP})-[r]->() RETURN [a.label, properties(r)]";
      expect(await cypher(left, { SHOP })).toEqual([[null, { relation: "depends_on" }]]);
    });

    test("keeps relations as text, also those that share a type", async () => {
      const repo = await shop();
      const relations = [
        "x`]->() DETACH DELETE a //",
        "\\u0060 $rows",
        "depends-on",
        "依存",
        "!",
        "y".repeat(70_000),
      ];
      const edges = relations.map((relation) => ({ from: "Billing", relation, to: "Ledger" }));
      const source = { kind: "source", id: "0123456789abcdef", type: "ticket", ref: "SHOP-1" };
      await repo.run((ws) =>
        ws.write((draft) => draft.observe(source, { content: "" }, { items: [], entities: [], edges })),
      );
      await push(repo);
      const held = await cypher("MATCH (:Entity)-[r]->(:Entity) RETURN r.relation");
      expect(held.sort()).toEqual([...relations, "depends_on"].sort());
      expect(await push(repo)).toMatchObject(UNCHANGED);
    });

    test("is refused from a feature branch, a clone that is behind, and a damaged graph", async () => {
      const ahead = await Repo.adopted(BILLING);
      const behind = ahead.clone("behind");
      await ahead.contribute(EXPIRY);
      await ahead.publish();
      await push(ahead);
      await expect(push(behind)).rejects.toThrow("a later commit than this clone has");
      await behind.run(sync);
      ahead.git("checkout", "-qb", "feature");
      await ahead.contribute(CENTS);
      await expect(push(ahead)).rejects.toThrow("This is feature, and Neo4j mirrors main.");
      await ahead.run(sync);
      expect(await texts()).toEqual([EXPIRY, BILLING]);

      behind.git("pull", "-q");
      expect(await push(behind)).toMatchObject({ started: false, ...UNCHANGED });
      behind.change(GRAPH, (text) => text.replace(`"text":"Sessions`, "text:"));
      await expect(push(behind)).rejects.toThrow("graph.jsonl");
      expect(await push(ahead, { force: true })).toMatchObject({ nodes: { created: 1, removed: 0 } });
    });

    test("from a commit that was never shared does not lock the team out", async () => {
      const origin = await Repo.adopted(BILLING);
      const [ann, bob] = [origin.clone("ann"), origin.clone("bob")];
      await ann.contribute(EXPIRY);
      await ann.publish();
      await push(ann);
      expect(await push(bob)).toMatchObject({ nodes: { removed: 1 } });
    });

    test("that is interrupted is finished by the next sync, and two at once make no duplicates", async () => {
      const repo = await shop(EXPIRY);
      const progress = (task) => {
        if (task.includes("Neo4j")) throw new Error("Killed");
      };
      await expect(repo.run(pushToNeo4j, { report: { ...SILENT, progress } })).rejects.toThrow("Killed");
      expect((await repo.run(checkNeo4j)).message).toContain("has not finished");
      await repo.run(sync);
      expect(await push(repo)).toMatchObject(UNCHANGED);
      expect(await repo.run(checkNeo4j)).toMatchObject({ status: "ok" });

      await cypher("MATCH (n:ContextGraph) DETACH DELETE n");
      await Promise.all([push(repo), push(named(repo.clone("twin")))]);
      const { nodes, edges } = await repo.run(exportGraph);
      expect(await everything()).toHaveLength(1 + nodes.length + edges.length);
    });
  });

  describe("a pull", () => {
    test("takes what is marked for this repository and nothing else, alike in two clones", async () => {
      const ann = await shop();
      const bob = named(ann.clone("bob"));
      await push(ann);
      await mark({ name: "Gateway", aliases: ["Edge proxy"], salary: "confidential" });
      await mark({ name: "Gateway", aliases: "Front door" });
      await mark({ name: "Warehouse", repository: "example.com/acme/depot" });
      await cypher("CREATE (:Customer:Entity {name: 'Jane Doe', repository: $SHOP})", { SHOP });
      for (const from of ["Gateway", "Warehouse", "Jane Doe"]) await link(from, "CALLS", "Billing");
      await link("Ledger", "REPORTS TO", "Billing");

      expect(await pull(ann, { dryRun: true })).toMatchObject({ entities: 1, edges: 2 });
      expect(ann.dirty()).toBe("");
      expect(await pull(ann)).toEqual({ repository: SHOP, entities: 1, edges: 2, withdrawn: 0 });
      await bob.run((ws) => ingest(ws, { source: "neo4j" }));
      expect(bob.published()).toEqual(ann.published());
      expect(JSON.stringify(ann.published())).not.toMatch(/confidential|Jane|Warehouse|127\.0/);
      expect(await network(ann)).toEqual([
        "Billing",
        "Billing depends_on Ledger",
        "Gateway",
        "Gateway calls Billing",
        "Ledger",
        "Ledger reports_to Billing",
      ]);
      expect((await ann.run(exportGraph)).nodes.find(({ name }) => name === "Gateway")).toMatchObject({
        type: "Service",
        aliases: ["Edge proxy", "Front door"],
        sources: [{ kind: "neo4j" }],
      });
    });

    test("echoes nothing either way, and follows a deletion and a return", async () => {
      const repo = await shop();
      const own = await network(repo);
      await push(repo);
      await pull(repo);
      expect(repo.dirty()).toBe("");
      const add = async () => {
        await mark({ name: "Gateway" });
        await link("Gateway", "CALLS", "Billing");
      };
      await add();
      const before = await everything();
      await repo.run(sync);
      expect(await network(repo)).toContain("Gateway calls Billing");
      expect(await everything()).toEqual(before);
      repo.commit("Publish");
      await repo.run(sync);
      expect(repo.dirty()).toBe("");

      await cypher("MATCH (n:Service) DETACH DELETE n");
      expect(await pull(repo)).toMatchObject({ withdrawn: 2 });
      expect(await pull(repo)).toMatchObject({ withdrawn: 0 });
      expect(await network(repo)).toEqual(own);
      await add();
      expect(await pull(repo)).toMatchObject({ entities: 1, edges: 1 });
      expect(await network(repo)).toContain("Gateway calls Billing");
    });

    test("from another database withdraws nothing, and a push there carries what the first gave", async () => {
      const repo = await shop();
      await push(repo);
      await mark({ name: "Gateway" });
      await pull(repo);
      await cypher("MATCH (n) DETACH DELETE n");
      await expect(pull(repo)).rejects.toThrow(`has no mirror of ${SHOP}`);
      await push(repo);
      expect(await pull(repo)).toMatchObject({ withdrawn: 0 });
      expect(await cypher("MATCH (n:Entity {label: 'Gateway'}) RETURN n.type")).toEqual(["Service"]);
    });

    test("brings back nothing that was forgotten or purged", async () => {
      const repo = await shop();
      await push(repo);
      await mark({ name: "Gateway" });
      await pull(repo);
      await repo.run((ws) =>
        ws.write((draft) => draft.edit("entity", entityId("Gateway"), { forgotten: true }, 1)),
      );
      await repo.run(async (ws) => purge(ws, await idOf(repo, "invoice")));
      await cypher("MATCH (n:Service) SET n.aliases = ['Edge proxy']");
      await mark({ name: "Ledger" });
      await link("Gateway", "CALLS", "Ledger");
      await repo.run(sync);
      expect(await network(repo)).toEqual([]);
      expect(JSON.stringify(repo.published())).not.toContain("Ledger");
    });

    test("redacts secrets, passes over what has no usable name, and refuses too much whole", async () => {
      const repo = await shop();
      const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
      await push(repo);
      await mark({ name: `Deploy key ${token}`, type: token, aliases: [token] });
      await link(`Deploy key ${token}`, token, "Billing");
      for (const name of [null, " ", ["a", "list"], "x".repeat(201)]) await mark({ name });
      repo.said = [];
      expect(await pull(repo)).toMatchObject({ entities: 1, edges: 1 });
      expect(JSON.stringify(repo.published()).toLowerCase()).not.toContain(token.toLowerCase());
      expect(repo.said.join()).toMatch(/Redacted.*Passed over 4 additions/);

      const before = repo.published();
      await cypher(
        "UNWIND range(1, 5000) AS n CREATE (:ForContextGraph {repository: $SHOP, name: 'n' + n})",
        { SHOP },
      );
      await expect(pull(repo)).rejects.toThrow("more than the limit of 5,000 nodes");
      expect(repo.published()).toEqual(before);
    });
  });

  describe("unasked", () => {
    test("sync writes nothing to a database with no mirror, and says so once", async () => {
      const repo = await shop();
      await mark({ name: "Gateway" });
      const before = await everything();
      repo.said = [];
      await repo.run(sync);
      await repo.run(sync);
      expect(repo.said).toEqual([expect.stringContaining("`context-graph neo4j push` starts one")]);
      expect(await repo.run(checkNeo4j)).toMatchObject({ status: "off" });
      expect([await everything(), repo.dirty()]).toEqual([before, ""]);
    });

    test("the commands start a mirror that sync keeps, and a wrong password is one warning", async () => {
      const repo = await shop();
      expect(repo.cli(["neo4j", "push", "--dry-run"]).stdout).toBe(
        `Would push to a new mirror of ${SHOP}: 4 nodes created, 4 relationships created.\nNothing was written.\n`,
      );
      expect(await everything()).toEqual([]);
      const json = (verb) => JSON.parse(repo.cli(["neo4j", verb, "--json"]).stdout);
      const four = { ...NONE, created: 4 };
      expect(json("push")).toEqual({ repository: SHOP, started: true, nodes: four, relationships: four });
      expect(json("pull")).toEqual({ repository: SHOP, entities: 0, edges: 0, withdrawn: 0 });

      await repo.contribute(EXPIRY);
      const { status, stderr } = repo.cli(["sync"], { env: { NEO4J_PASSWORD: "hunter2-secret" } });
      expect([status, stderr.match(/refused the login/g).length]).toEqual([0, 1]);
      expect(stderr).not.toContain("hunter2");
      expect(repo.cli(["sync"]).stderr).toContain("Pushed to Neo4j: 1 node created");
    });

    test("the MCP server pushes what an agent contributes, and pulls nothing", async () => {
      const repo = await shop();
      await push(repo);
      await mark({ name: "Gateway" });
      const { call } = await mcpClient(repo.root);
      await call("context_contribute", { learning: EXPIRY, paths: ["api/login"] });
      await expect.poll(texts, PATIENCE).toContain(EXPIRY);
      expect(readdirSync(`${repo.root}/.context-graph/inbox`)).toHaveLength(1);
    });

    test("the web server warns once while Neo4j is down, and catches up when it is back", async () => {
      const repo = await shop();
      await push(repo);
      let up = false;
      const { uri, sockets } = await listener((socket) => {
        if (!up) return socket.destroy();
        const behind = connect(new URL(server.env.NEO4J_URI).port, "127.0.0.1");
        socket.pipe(behind.on("error", () => socket.destroy())).pipe(socket);
      });
      const env = { ...process.env, NEO4J_URI: uri };
      const child = spawn(process.execPath, [CLI, "web", "--port", "0"], { cwd: repo.root, env });
      onTestFinished(() => void child.kill());
      let said = "";
      child.stderr.on("data", (chunk) => {
        said += chunk;
      });
      await repo.contribute(EXPIRY);
      await expect.poll(() => sockets.length, PATIENCE).toBeGreaterThan(1);
      up = true;
      await expect.poll(() => said, PATIENCE).toContain("has caught up");
      expect(await texts()).toContain(EXPIRY);
      expect(said.match(/does not answer/g)).toHaveLength(1);
      child.kill();
      expect(await once(child, "exit")).toEqual([0, null]);
    });
  });
});
