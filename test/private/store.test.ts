import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { collect } from "../../src/engine/private/collect.js";
import { clearPrivate, forgetPrivate, promote } from "../../src/engine/private/curate.js";
import { listPrivate, searchPrivate } from "../../src/engine/private/recall.js";
import { addFact } from "../../src/engine/private/remember.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { modelServer } from "../support/model-server.js";
import { needsPosix } from "../support/platform.js";
import { enable, entries, everythingIn, onDay, privateHome, texts } from "../support/private.js";
import { Repo, scratch } from "../support/repo.js";

const add = (repo, text, options = {}, global = false) =>
  repo.run((ws) => addFact(ws, text, { global }), options);
const typed = (repo, line, options = {}) => repo.run((ws) => collect(ws, "bash", line), options);
const found = async (repo, question, options = {}) =>
  (await repo.run((ws) => searchPrivate(ws, question), options)).entries.map(({ text }) => text);

async function collecting() {
  const home = privateHome();
  const repo = Repo.create();
  await enable(repo, "bash", "claude");
  return { home, repo };
}

test("a one-off mention fades from the disk, while a repeated and a stated one stay", async () => {
  const { home, repo } = await collecting();
  await typed(repo, "terraform plan", onDay(0));
  await add(repo, "I prefer small commits", onDay(0));
  for (const day of [0, 1, 2, 3]) await typed(repo, "cargo nextest run", onDay(day));
  expect((await entries(repo, onDay(7))).find(({ text }) => text === "terraform plan").weight).toBe(0.15);

  expect(await texts(repo, onDay(45))).toEqual(["cargo nextest run", "I prefer small commits"]);
  expect(everythingIn(home)).not.toContain("terraform");
  expect(await texts(repo, onDay(365))).toEqual(["I prefer small commits"]);
  await typed(repo, "make docs", onDay(1000));
  expect(await texts(repo, onDay(1000))).toEqual(["make docs"]);
  expect(repo.said).toEqual(["Faded, and deleted: I prefer small commits"]);
});

test("the rates are the user's settings, and not the repository's", async () => {
  const { home, repo } = await collecting();
  await typed(repo, "terraform plan", onDay(0));
  writeFileSync(join(home, "ours/config.yaml"), "\uFEFFprivate-half-life: 100\r\n");
  repo.write(".context-graph/config.yaml", "privateHalfLife: 0.1\nprivatePruneBelow: 0.9\n");
  expect(await entries(repo, onDay(100))).toMatchObject([{ weight: 0.15 }]);
});

test("entries rank by relevance, weight and recency, and an unrelated question gets nothing", async () => {
  const { repo } = await collecting();
  await add(repo, "I deploy on Fridays only with a colleague", onDay(0));
  for (const target of ["staging", "preview", "preview", "preview"])
    await typed(repo, `make deploy ${target}`, onDay(0));
  await typed(repo, "make deploy canary", onDay(2));
  const words = async (question) =>
    (await found(repo, question, onDay(2))).map((text) => text.split(" ").at(-1));
  expect(await words("deploying")).toEqual(["colleague", "preview", "canary", "staging"]);
  expect(await words("deploy the canary")).toEqual(["colleague", "canary", "preview", "staging"]);
  expect(await words('how do I make a good "sourdough" bread* at home?')).toEqual([]);
});

test("a near-duplicate reinforces its entry, and another number, negation or word does not", async () => {
  const { repo } = await collecting();
  const said = "I run the API on port 3000 when I work on the billing pages at home";
  const { entry } = await add(repo, said);
  expect(await add(repo, `${said.toUpperCase()}!`)).toMatchObject({
    outcome: "reinforced",
    was: said,
    entry: { id: entry.id, mentions: 2 },
  });
  for (const other of [
    said.replace("3000", "4000"),
    said.replace("I run", "I never run"),
    said.replace("billing", "login"),
  ])
    expect((await add(repo, other)).outcome).toBe("added");
});

test("a prompt reinforces a stated fact without rewording it, and stating a prompt makes it a fact", async () => {
  const { repo } = await collecting();
  const prompt = (text) => repo.run((ws) => collect(ws, "claude", JSON.stringify({ prompt: text })));
  await prompt("always write the test before the fix");
  await add(repo, "Always write the test before the fix.");
  await prompt("ALWAYS write the test before the fix!");
  expect(await entries(repo)).toMatchObject([
    { kind: "fact", text: "Always write the test before the fix.", mentions: 3, weight: 1 },
  ]);
});

test("with vectors, a paraphrase is found and reinforces, and the floor keeps the rest out", async () => {
  privateHome();
  const repo = Repo.create();
  const embed = async (all) => all.map((text) => (/pnpm|package manager/.test(text) ? [1, 0] : [0.1, 1]));
  const options = { plugins: { embedder: { model: "test", embed } } };
  await add(repo, "I like pnpm", options);
  expect((await add(repo, "I really like pnpm", options)).outcome).toBe("reinforced");
  expect(await found(repo, "which package manager?", options)).toEqual(["I really like pnpm"]);
  expect(await found(repo, "which editor?", options)).toEqual([]);
});

test("private text never goes to a remote embedding model", async () => {
  privateHome();
  const server = await modelServer(() => ({ status: 404, body: {} }));
  const env = {
    CONTEXT_GRAPH_EMBEDDINGS: "openai",
    OPENAI_API_KEY: "key",
    OPENAI_BASE_URL: server.url,
    HF_ENDPOINT: server.url,
    CONTEXT_GRAPH_MODEL_CACHE: scratch(),
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const repo = Repo.create();
  await add(repo, "I like pnpm");
  expect(await found(repo, "pnpm")).toEqual(["I like pnpm"]);
  expect(server.requests.map(({ path }) => path)).toEqual([expect.stringContaining("MiniLM")]);
});

test("an entry belongs to its repository and that one's worktrees, and a global one to all", async () => {
  privateHome();
  const [repo, other] = [Repo.create(), Repo.create()];
  const worktree = new Repo(join(scratch(), "tree"));
  repo.git("worktree", "add", "-q", worktree.root);
  await add(worktree, "I am rewriting the login");
  await add(repo, "I prefer small commits", {}, true);
  const seen = async (where) => (await where.run((ws) => listPrivate(ws))).entries.map(({ scope }) => scope);
  expect(await seen(repo)).toEqual(["global", repo.root]);
  expect(await seen(other)).toEqual(["global"]);
  await expect(other.run(async (ws) => promote(ws, (await entries(repo))[1].id))).rejects.toThrow(repo.root);
});

test("reading makes no store, and the first fact makes one that only the user can read", async () => {
  const folder = join(privateHome(), "ours/private");
  const repo = Repo.create();
  expect(await found(repo, "anything")).toEqual([]);
  await typed(repo, "make test");
  expect(existsSync(folder)).toBe(false);
  await add(repo, "My token is in https://me:Hu7x9Qw2Lp@git.internal/x");
  needsPosix("file modes");
  expect([folder, join(folder, "store.db")].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  expect(everythingIn(folder)).not.toContain("Hu7x9Qw2Lp");
  expect(repo.dirty()).toBe("");
});

test("forgetting and clearing leave no trace, and clearing asks first", async () => {
  const home = privateHome();
  const repo = Repo.create();
  const { entry } = await add(repo, "I dislike the zebra module");
  await add(repo, "I own the walrus module");
  await add(repo, "I prefer small commits", {}, true);
  await expect(repo.run((ws) => forgetPrivate(ws, [entry.id, "nope"]))).rejects.toThrow('"nope"');
  await repo.run((ws) => forgetPrivate(ws, [entry.id.slice(0, 7)]));
  await expect(repo.run((ws) => clearPrivate(ws, {}))).rejects.toThrow("1 private entry");
  await repo.run((ws) => clearPrivate(ws, { yes: true }));
  expect(await texts(repo)).toEqual(["I prefer small commits"]);
  expect(everythingIn(home)).not.toMatch(/zebra|walrus/);
});

test("promoting moves an entry into the team's graph", async () => {
  privateHome();
  const repo = await Repo.adopted();
  const { entry } = await add(repo, "Sessions must be flushed before a deploy.");
  await repo.run((ws) => promote(ws, entry.id, { paths: ["api/login"] }));
  expect(await repo.items("flushed")).toMatchObject([{ paths: ["api/login"], sources: [{ kind: "note" }] }]);
  expect(await texts(repo)).toEqual([]);
});

test("a store of format 1 opens, and a later or damaged one is refused and left as it is", async () => {
  const folder = join(privateHome(), "ours/private");
  const [file, repo] = [join(folder, "store.db"), Repo.create()];
  const execute = (sql) => openSqlite(file).exec(sql).close();
  mkdirSync(folder, { recursive: true });
  execute(readFileSync(new URL("../../fixtures/private-store-1.sql", import.meta.url), "utf8"));
  expect(await entries(repo, onDay(180))).toMatchObject([{ text: "I prefer small commits", weight: 0.5 }]);

  for (const [spoil, message] of [
    [() => execute("PRAGMA user_version = 99"), "format 99"],
    [() => writeFileSync(file, "not a database, but somebody's file"), "store.db cannot be used"],
  ]) {
    spoil();
    const before = readFileSync(file);
    await expect(add(repo, "Another fact")).rejects.toThrow(message);
    expect(readFileSync(file).equals(before)).toBe(true);
  }
});
