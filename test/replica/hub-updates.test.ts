import { randomBytes } from "node:crypto";
import { createServer } from "node:net";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Workspace } from "../../src/engine/workspace/workspace.js";
import { HubUnavailable } from "../../src/replica/hub.js";
import { openHub } from "../../src/replica/open-hub.js";
import { queryTerms } from "../../src/text/search-terms.js";
import { POSTGRES, sql } from "../support/postgres.js";
import { freePort } from "../support/postgres-server.js";
import { sample } from "./contract/sample.js";
import { answersOf, entity, item, replicaOf, SHOP, VAULT, wordVectors } from "./hub-sample.js";
import { hubAt, scratchHub } from "./hub-store.js";

const TABLES = ["repository", "node", "edge", "entry", "posting", "embedding", "signs"];
/** Each row's place on disk, which a write changes. */
const rowsIn = async (url) =>
  (
    await sql(
      url,
      TABLES.map((name) => `SELECT '${name}' || ctid::text || xmin AS row FROM context_graph.${name}`).join(
        " UNION ALL ",
      ),
    )
  ).map(({ row }) => row);
const textsIn = ({ graph }) => graph.items().then((items) => items.map(({ text }) => text).sort());
const textsOf = (records) => records.flatMap(({ text }) => text ?? []).sort();

async function shopHub(records = SHOP) {
  const [{ hub, url }, { replica, set }] = [await scratchHub(), await replicaOf(records)];
  const update = (more = {}) => hub.update({ name: "shop", replica, vectors: wordVectors(), ...more });
  await update();
  return { hub, url, set, update };
}

function changed(url, parts) {
  return Object.assign(new URL(url), parts).href;
}

describe.skipIf(!POSTGRES)("an update of the hub", () => {
  test("writes nothing when nothing changed, and few rows when little did", async () => {
    const many = Array.from({ length: 500 }, (_, at) => item(`Rule r${at} holds.`));
    const { url, set, update } = await shopHub(many);
    const before = new Set(await rowsIn(url));
    const written = async () => (await rowsIn(url)).filter((row) => !before.has(row));
    expect(await update()).toMatchObject({ added: 0, deleted: 0 });
    expect(await update({ vectors: undefined })).toMatchObject({ added: 0, repository: { embedded: 500 } });
    expect(await written()).toEqual([]);
    await set([...many.slice(1), item("Another rule holds.")]);
    const cached = vi.fn(wordVectors().cached);
    await update({ vectors: { ...wordVectors(), cached } });
    expect(cached.mock.calls).toEqual([["Another rule holds."]]);
    expect((await written()).length).toBeLessThan(20);
  });

  test("may be refused, or write only where the repository came from", async () => {
    const { hub, set, update } = await shopHub();
    await set(VAULT);
    expect(await update({ accept: ({ items }) => items !== 2 })).toBeUndefined();
    await update({ replica: undefined, commit: "abc", about: { branch: "main" } });
    expect(await hub.repositories()).toMatchObject([
      { name: "shop", commit: "abc", about: { branch: "main" }, items: 2 },
    ]);
    expect(await hub.read(undefined, textsIn)).toEqual(textsOf(SHOP));
    await expect(update({ name: "other", replica: undefined })).rejects.toThrow("no repository named other");
    await expect(update({ name: "a:b" })).rejects.toThrow("cannot name a repository");
  });

  test("that is killed at its last step leaves the last good state, and holds up no other", async () => {
    const { hub, url, set, update } = await shopHub();
    const before = await hub.read(undefined, answersOf);
    const blocker = new pg.Client(url);
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query("BEGIN; SELECT FROM context_graph.repository FOR UPDATE");
    await set(VAULT);
    const failure = update().catch((error) => error);
    const blocked =
      "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    const { pid } = await vi.waitUntil(async () => (await sql(url, blocked))[0], { timeout: 120_000 });
    await update({ name: "other" });
    expect(await hub.read(["shop"], answersOf)).toEqual(before);
    await sql(url, `SELECT pg_terminate_backend(${pid})`);
    expect(await failure).toBeInstanceOf(HubUnavailable);
    await blocker.query("ROLLBACK");
    expect(await hub.read(["shop"], answersOf)).toEqual(before);
    await update();
    expect(await hub.read(["shop"], textsIn)).toEqual(textsOf(VAULT));
  });

  test("does not clash with others, at first use or of the same repository", async () => {
    const { hub, url } = await scratchHub();
    const [shop, vault] = [(await replicaOf(SHOP)).replica, (await replicaOf(VAULT)).replica];
    const updates = [
      ["a", shop],
      ["a", vault],
      ["a", shop],
      ["b", vault],
      ["c", vault],
    ];
    await Promise.all(
      updates.map(([name, replica]) => hubAt(url).update({ name, replica, vectors: wordVectors() })),
    );
    expect([textsOf(SHOP), textsOf(VAULT)]).toContainEqual(await hub.read(["a"], textsIn));
    await Promise.all([
      hub.remove("b"),
      hub.remove("c"),
      hub.update({ name: "a", replica: shop, vectors: wordVectors() }),
    ]);
    const { hub: quiet } = await scratchHub();
    await quiet.update({ name: "a", replica: shop, vectors: wordVectors() });
    expect(await hub.read(undefined, answersOf)).toEqual(await quiet.read(undefined, answersOf));
  });

  test("is not seen by a request that began before it", async () => {
    const { hub, set, update } = await shopHub();
    const before = await hub.read(undefined, answersOf);
    const during = await hub.read(undefined, async (reader) => {
      await set(VAULT);
      await update();
      return answersOf(reader);
    });
    expect(during).toEqual(before);
  });

  test("takes any text as data", async () => {
    const long = randomBytes(20_000).toString("hex");
    const odd = `50%_\\ '"; {a,b} \ud800 NULL`;
    const { hub } = await shopHub([
      item(`A word ${long} and ${odd}`, { paths: [`${long}/a.ts`, odd, "a\0b"] }),
      entity(long, { aliases: ["nul\0name", odd] }),
      item("repeat ".repeat(40_000)),
    ]);
    await hub.read(undefined, async ({ search, graph, network }) => {
      const found = async (text, filter = {}) =>
        (await search.ranked(queryTerms(text), "item", 5, await search.admission(filter))).length;
      expect([await found(long), await found(`${long.slice(0, 999)}\0`), await found("repeats")]).toEqual([
        1, 0, 1,
      ]);
      for (const path of [long, odd, "a\0b"]) expect(await found("word", { path })).toBe(1);
      expect(await found("word", { path: "50%" })).toBe(0);
      expect(await search.mentions(`${long}\0`)).toHaveLength(1);
      expect((await network.nodes({ search: "l\0n" })).nodes).toMatchObject([
        { aliases: expect.arrayContaining(["nul\0name"]) },
      ]);
      expect((await graph.itemsAround(`${long}/a.ts`, 5))[0].paths).toContain("shop:a\0b");
      expect(await graph.item(`${long}\0'`)).toBeUndefined();
    });
  });

  test("shares nothing of another branch, nor a thread that only this clone has read", async () => {
    const { hub } = await scratchHub();
    const { ws, shas } = await sample((cwd) => new Workspace({ cwd }));
    const { replica } = ws;
    const commit = { ...(await replica.history.commit(shas[0])), sha: "f".repeat(40), side: "mine" };
    replica.historyIndex.add([{ commit, text: "An unpushed zebra" }]);
    const thread = {
      id: "1",
      kind: "pull-request",
      ref: "#1",
      fingerprint: "a",
      hash: "a",
      title: "Zebra",
      standing: "",
    };
    replica.documentIndex.store([{ ...thread, links: [], passages: [{ text: "A zebra" }] }]);
    await hub.update({ name: "shop", replica });
    expect((await replica.search.holders('"zebra"')).count).toBe(2);
    await hub.read(undefined, async ({ search, history }) => {
      expect([(await search.holders('"zebra"')).count, await history.commit("ffff")]).toEqual([0, undefined]);
    });
  });
});

describe.skipIf(!POSTGRES)("a hub's database", () => {
  test("may be dropped and filled again, or lose its connections, under a running server", async () => {
    const { hub, url, update } = await shopHub();
    const before = await hub.read(undefined, answersOf);
    await sql(url, "DROP SCHEMA context_graph CASCADE; DROP EXTENSION vector");
    expect([await hub.repositories(), await hub.remove("shop")]).toEqual([[], false]);
    await update();
    expect(await hub.read(undefined, answersOf)).toEqual(before);
    await sql(
      url,
      "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()",
    );
    expect(await hub.read(undefined, answersOf)).toEqual(before);
  });

  test("of another schema is named as such, and left alone", async () => {
    const { hub, url, update } = await shopHub();
    await sql(url, "UPDATE context_graph.hub SET version = 99");
    await expect(hub.repositories()).rejects.toThrow("has schema 99, which is newer");
    await expect(update()).rejects.toThrow("has schema 99");
  });

  test("can be read by a user who may not write, and says what an administrator must do", async () => {
    const [{ url }, empty] = [await shopHub(), await scratchHub()];
    const username = `reader_${randomBytes(6).toString("hex")}`;
    await sql(url, `CREATE USER ${username} PASSWORD 'letmein'; GRANT pg_read_all_data TO ${username}`);
    const [reader, first] = [url, empty.url].map((each) =>
      hubAt(changed(each, { username, password: "letmein" })),
    );
    const update = { name: "vault", replica: (await replicaOf(VAULT)).replica };
    expect(await reader.read(undefined, textsIn)).toEqual(textsOf(SHOP));
    await expect(reader.update(update)).rejects.toThrow("does not allow this");
    await expect(first.update(update)).rejects.toMatchObject({
      message: expect.stringContaining("lacks pgvector"),
      hint: expect.stringContaining("CREATE EXTENSION vector"),
    });
  });

  test("says why it refuses, without the password", async () => {
    const { url } = await scratchHub();
    for (const [parts, reason] of [
      [{ password: "hunter2" }, "refused the user or the password"],
      [{ pathname: "missing" }, "/missing does not exist"],
    ]) {
      const error = await hubAt(changed(url, parts))
        .repositories()
        .catch((error) => error);
      expect(error).toBeInstanceOf(HubUnavailable);
      expect(error.message).toContain(reason);
      expect(error.message + error.hint).not.toMatch(/hunter2|scratch-password/);
    }
  });
});

test("a hub that is down or silent cannot be reached, and a bad address is not repeated", async () => {
  const silent = createServer((socket) => socket.resume());
  await new Promise((resolve) => silent.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => silent.close());
  for (const port of [await freePort(), silent.address().port]) {
    const error = await hubAt(`postgres://ada:hunter2@127.0.0.1:${port}/hub`)
      .repositories()
      .catch((error) => error);
    expect(error.message).toContain(`127.0.0.1:${port}/hub cannot be reached`);
    expect(error.message).not.toContain("hunter2");
  }
  for (const address of [
    "hunter2",
    "mysql://ada:hunter2@127.0.0.1/hub",
    "postgres://ada:12/hunter2@127.0.0.1/hub",
  ])
    expect(() => openHub(address)).toThrow(/^The hub's address is not a PostgreSQL URL\.$/);
});
