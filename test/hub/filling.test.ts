import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { init } from "../../src/engine/sync/sync.js";
import { hubAt } from "../replica/hub-store.js";
import { POSTGRES, sql } from "../support/postgres.js";
import { CLI, Repo, scratch } from "../support/repo.js";
import { PATIENCE } from "../support/web.js";
import {
  CACHE,
  environment,
  LEDGER,
  LOCKS,
  organisation,
  outcomes,
  SHOP,
  wordEmbedder,
} from "./organisation.js";

const known = async (hub, question) => (await hub.query(question)).prompt;
const push = (repo, message) => {
  const sha = repo.commit(message, { [`src/${message.split(" ").at(-1)}.ts`]: "export {};\n" });
  repo.git("push", "-q");
  return sha;
};

describe.skipIf(!POSTGRES)("filling the hub", () => {
  test("it takes the pushed default branch, and nothing else of a clone, which it leaves as it was", async () => {
    const { hub, project, said } = await organisation();
    const shop = project(SHOP, LOCKS);
    await shop.run(init);
    await shop.publish();
    await shop.contribute("Refunds settle overnight, since the bank batches them.", "src");
    shop.commit("Note the refunds");
    shop.git("push", "-q");
    shop.commit("Try the unpushed aardvark", { "src/a.ts": "1;\n" });
    shop.git("checkout", "-qb", "feature");
    shop.commit("Try the featured badger", { "src/b.ts": "2;\n" });
    await shop.contribute("The uncommitted chinchilla must stay, since it is mine.", "src");
    shop.write("docs/draft.md", "# Draft\n\nWe decided on the untracked dingo because it is fast.\n");
    const state = () => [shop.dirty(), shop.git("for-each-ref"), shop.published()];
    const before = state();

    const { repositories } = await hub.add([shop.root]);
    expect(repositories).toMatchObject([{ name: "acme/shop", branch: "main", graph: "committed", items: 2 }]);
    expect(said.join()).toContain("not pushed are left out");
    expect(await known(hub, "when do refunds settle?")).toContain("overnight");
    for (const word of ["aardvark", "badger", "chinchilla", "dingo"]) expect(await known(hub, word)).toBe("");
    expect(state()).toEqual(before);
  });

  test("a clone and its URL are one repository, and another of that name is refused", async () => {
    const { hub, project } = await organisation();
    const shop = project(SHOP, LOCKS);
    const namesake = project("https://gitlab.com/acme/shop.git", CACHE);
    expect(outcomes(await hub.add([shop.root, namesake.root, "git@github.com:Acme/Shop.git"]))).toEqual([
      "acme/shop added",
      "acme/shop unchanged",
      `${namesake.root} failed: The name acme/shop is taken by another repository, ${SHOP}.`,
    ]);
    expect(outcomes(await hub.add([namesake.root], { name: "Old/Shop" }))).toEqual(["old/shop added"]);
    expect(outcomes(await hub.sync([namesake.root]))).toEqual(["old/shop unchanged"]);
    await expect(hub.query("locks", { repositories: ["shop"] })).rejects.toThrow(
      "could be acme/shop or old/shop",
    );
    await expect(hub.remove([SHOP, "acme/none"])).rejects.toThrow('no repository "acme/none"');
    expect(await hub.remove([SHOP])).toEqual({ removed: ["acme/shop"] });
    expect(await known(hub, "job locks failover")).toBe("");
  });

  test("a repository with no graph is mined, alike whether step by step or at once", async () => {
    const { hub, project, url, otherMachine } = await organisation();
    const shop = project(SHOP, LOCKS);
    expect((await hub.add([SHOP])).repositories).toMatchObject([{ graph: "mined", items: 1 }]);
    shop.commit(`Cache the rates\n\n${CACHE}`, { "src/rates.ts": "export const rates = cached();\n" });
    shop.git("push", "-q");
    expect((await hub.sync()).repositories).toMatchObject([{ outcome: "updated", items: 2 }]);
    const [stepwise] = await hubAt(url).repositories();
    await hub.remove(["shop"]);
    otherMachine();
    await hub.add([shop.root]);
    expect((await hubAt(url).repositories())[0].version).toBe(stepwise.version);
  });

  test("a shallow clone wipes no history, a late job rolls nothing back, and a rewritten origin is followed", async () => {
    const { hub, project } = await organisation();
    const shop = project(SHOP, LOCKS);
    const cloned = (...flags) => {
      const clone = new Repo(scratch("job"));
      shop.git("clone", "-q", ...flags, SHOP, clone.root);
      return clone;
    };
    const late = cloned();
    const newest = push(shop, "Queue the invoices");
    const shallow = cloned("--depth=1");
    expect(outcomes(await hub.add([shallow.root, late.root]))).toEqual([
      "acme/shop added",
      "acme/shop behind",
    ]);
    expect((await hub.list()).repositories).toMatchObject([{ commit: newest }]);
    expect(await known(hub, "job locks")).toContain("failover");

    shallow.git("remote", "set-url", "origin", "https://github.com/acme/shop");
    expect((await hub.add([shallow.root])).failed).toMatchObject([
      {
        message: expect.stringContaining("This clone is shallow"),
        hint: expect.stringContaining("--unshallow"),
      },
    ]);
    shop.git("push", "-qf", "origin", "HEAD~:main");
    expect(outcomes(await hub.sync([SHOP]))).toEqual(["acme/shop updated"]);
    expect(await known(hub, "invoices")).toBe("");
  });

  test("a clone of a feature branch alone gives the default branch of its origin", async () => {
    const { hub, project } = await organisation();
    const shop = project(SHOP, LOCKS);
    const main = shop.git("rev-parse", "HEAD");
    shop.commit("Try a badger");
    shop.git("push", "-q", "origin", "HEAD:feature");
    const job = scratch("job");
    shop.git("clone", "-q", "--single-branch", "-b", "feature", SHOP, job);
    expect((await hub.add([job])).repositories).toMatchObject([{ branch: "main", commit: main }]);
  });

  test("a password in a URL is used, and is never stored or shown", async () => {
    const { hub, url, said } = await organisation();
    const shop = Repo.create();
    shop.git("update-server-info");
    const server = createServer(({ url: path, headers }, response) => {
      const file = join(shop.root, ".git", path.replace(/^\/acme\/shop|\?.*/g, ""));
      if (headers.authorization !== `Basic ${btoa("ada:s3cr3t")}`)
        return response.writeHead(401, { "WWW-Authenticate": "Basic" }).end();
      return existsSync(file) ? response.end(readFileSync(file)) : response.writeHead(404).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const home = process.env.CONTEXT_GRAPH_HOME;
    const config = join(home, "gitconfig");
    execFileSync("git", ["config", "-f", config, "credential.helper", `store --file ${home}/credentials`]);
    environment({
      GIT_CONFIG_GLOBAL: config,
      GIT_ALLOW_PROTOCOL: "http",
      GIT_TERMINAL_PROMPT: "0",
      no_proxy: "127.0.0.1",
    });
    const at = (password) => `http://ada:${password}@127.0.0.1:${server.address().port}/acme/shop`;

    const result = await hub.add([at("s3cr3t-wrong"), at("s3cr3t")]);
    expect(outcomes(result)).toEqual(["acme/shop added", expect.stringContaining("git could not fetch it")]);
    const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    const kept = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
    expect(JSON.stringify([result, said, kept, await hubAt(url).repositories()])).not.toContain("s3cr3t");
  });

  test("neither a repository's config nor an origin in the database runs anything, and the others go on", async () => {
    const { hub, project, url, otherMachine } = await organisation();
    const shop = project(SHOP, LOCKS);
    const ran = join(scratch(), "ran");
    shop.commit("Configure", {
      ".context-graph/config.yaml": `extractor: command\ncommand: touch ${ran}\nhubUrl: postgres://127.0.0.1:1/x\n`,
      ".context-graph/graph.db": "planted",
      ".gitattributes": "* filter=planted\n",
    });
    shop.git("push", "-q");
    shop.git("config", "core.fsmonitor", `touch ${ran}`);
    const config = join(scratch(), "gitconfig");
    execFileSync("git", ["config", "-f", config, "filter.planted.smudge", `touch ${ran}`]);
    environment({ GIT_CONFIG_GLOBAL: config, CONTEXT_GRAPH_EXTRACTOR: "" });
    expect(outcomes(await hub.add([shop.root]))).toEqual(["acme/shop added"]);
    project(LEDGER, CACHE);
    await hub.add([LEDGER]);

    otherMachine();
    for (const planted of [`ext::touch ${ran}`, shop.root]) {
      await hubAt(url).update({ name: "acme/money/ledger", url: planted });
      expect(outcomes(await hub.sync())).toEqual([
        "acme/shop unchanged",
        expect.stringContaining("acme/money/ledger failed: The address that the hub has for it is not"),
      ]);
    }
    expect(existsSync(ran)).toBe(false);
  });

  test("a machine with no cache embeds only what the hub lacks", async () => {
    const { runner, project, otherMachine } = await organisation();
    const { asked, plugins } = wordEmbedder();
    const hub = runner({ plugins });
    const shop = project(SHOP, LOCKS);
    await hub.add([SHOP]);
    otherMachine();
    asked.length = 0;
    push(shop, "Queue the invoices");
    const [{ embedded, texts }] = (await hub.sync()).repositories;
    expect([asked, embedded]).toEqual([[expect.stringContaining("invoices")], texts]);
    expect(await hub.query("job locks")).toMatchObject({ strategy: "hybrid", coverage: { embedded: texts } });
  });

  test("a sync that is killed while it writes leaves the last good state, and concurrent ones do not clash", async () => {
    const { hub, project, url } = await organisation();
    const shop = project(SHOP, LOCKS);
    await hub.add([SHOP]);
    const state = async () => [await hub.list(), await known(hub, "job locks and invoices")];
    const before = await state();
    const newest = push(shop, "Queue the invoices");
    const sync = (env = {}) =>
      spawn(process.execPath, [CLI, "hub", "sync"], { env: { ...process.env, ...env } });

    // An update writes this table last, so it waits with all its other rows written.
    const blocker = new pg.Client(url);
    await blocker.connect();
    await blocker.query("BEGIN; LOCK context_graph.repository IN SHARE MODE");
    const killed = sync();
    const waiting =
      "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";
    await expect.poll(() => sql(url, waiting), PATIENCE).toHaveLength(1);
    killed.kill("SIGKILL");
    await once(killed, "exit");
    await blocker.end();
    expect(await state()).toEqual(before);

    const rivals = [sync(), sync(), sync({ CONTEXT_GRAPH_HOME: scratch("home") })];
    expect(await Promise.all(rivals.map(async (each) => (await once(each, "exit"))[0]))).toEqual([0, 0, 0]);
    const [was] = before[0].repositories;
    expect((await hub.list()).repositories).toMatchObject([{ commit: newest, passages: was.passages + 1 }]);
  });
});
