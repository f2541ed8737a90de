import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { forget } from "../../src/engine/curate/curate.js";
import { purge } from "../../src/engine/curate/purge.js";
import { check } from "../../src/engine/sync/check.js";
import { deliver } from "../../src/engine/sync/deliver.js";
import { push } from "../../src/engine/sync/pull.js";
import { sync } from "../../src/engine/sync/sync.js";
import { needsPosix } from "../support/platform.js";
import { CLI, GRAPH, Repo, scratch } from "../support/repo.js";

const FACT = "Logins are logged.";

/** A fact that `sync` has folded into `graph.jsonl`, and that no commit holds. */
async function folded() {
  const repo = await Repo.adopted("Tokens last 15 minutes.");
  const id = await repo.contribute(FACT);
  await repo.run(sync);
  return { repo, id };
}

const emptyInbox = (repo: Repo) => rmSync(join(repo.root, ".context-graph/inbox"), { recursive: true });

test.each(["reset --hard", "checkout -- .", "restore .", "stash; stash drop", "reset --hard; clean -fdx"])(
  "an uncommitted fact survives git %s, again and again",
  async (commands) => {
    const { repo } = await folded();
    for (const _ of [1, 2]) {
      for (const command of commands.split("; ")) repo.git(...command.split(" "));
      await repo.run(sync);
      expect(repo.read(GRAPH)).toContain(FACT);
    }
    expect(repo.said.join()).toContain("1 write that no commit holds");
  },
);

test("a stashed fact stays away until the stash is dropped", async () => {
  const repo = await Repo.adopted();
  await repo.contribute(FACT);
  repo.git("stash", "-u");
  expect(await repo.items()).toEqual([]);
  repo.git("stash", "drop");
  expect(await repo.items()).toHaveLength(1);
});

test("a fact survives a reset of the unpushed commit that published it", async () => {
  const { repo } = await folded();
  await repo.run((ws) => deliver(ws, {}));
  repo.git("reset", "--hard", "HEAD~");
  expect(await repo.items(FACT)).toHaveLength(1);
});

test("a note that has no backup gets one before it is folded", async () => {
  const repo = await Repo.adopted();
  await repo.contribute(FACT);
  rmSync(join(repo.root, ".git/context-graph"), { recursive: true });
  await repo.run(sync);
  repo.git("reset", "--hard");
  expect(await repo.items(FACT)).toHaveLength(1);
});

test("deleting an inbox file that git never had is final, also after it came back", async () => {
  const { repo } = await folded();
  repo.git("reset", "--hard");
  await repo.contribute("Cookies are never read.");
  expect(await repo.items()).toHaveLength(3);
  emptyInbox(repo);
  expect(await repo.items()).toHaveLength(1);
});

test("a fact comes back on its own branch only", async () => {
  const { repo } = await folded();
  repo.git("checkout", "-fb", "other");
  repo.git("reset", "--hard");
  expect(await repo.items(FACT)).toEqual([]);
  repo.git("checkout", "main");
  expect(await repo.items(FACT)).toHaveLength(1);
});

test("a fact that was carried to the default branch and folded there comes back there", async () => {
  const repo = await Repo.adopted();
  repo.git("checkout", "-b", "other");
  await repo.contribute(FACT);
  repo.git("checkout", "main");
  await repo.run(sync);
  repo.git("reset", "--hard");
  expect(await repo.items(FACT)).toHaveLength(1);
});

test("a fact that was committed on another branch stays there, even when that is deleted", async () => {
  const repo = await Repo.adopted();
  await repo.contribute(FACT);
  repo.git("checkout", "-b", "other");
  repo.commit("Log logins");
  repo.git("checkout", "main");
  repo.git("branch", "-D", "other");
  expect(await repo.items()).toEqual([]);
});

test("a reset revives nothing that was forgotten or purged, and a purge scrubs the backups", async () => {
  const { repo, id } = await folded();
  const other = await repo.contribute("Cookies are never read.");
  await repo.run((ws) => forget(ws, other));
  await repo.run((ws) => purge(ws, id));
  expect(spawnSync("grep", ["-r", "Logins", ".git/context-graph"], { cwd: repo.root }).status).toBe(1);
  repo.git("reset", "--hard");
  expect((await repo.items()).map(({ text }) => text)).toEqual(["Tokens last 15 minutes."]);
});

const LOSSES: Record<string, (repo: Repo) => unknown> = {
  emptied: (repo) => repo.write(GRAPH, ""),
  "cut to its header": (repo) => repo.write(GRAPH, '{"format":1}\n'),
  "cut at a line": (repo) => repo.change(GRAPH, (text) => text.replace(/.*\n$/, "")),
  "rolled back with its folder": (repo) => repo.git("checkout", "HEAD~", "--", ".context-graph"),
  "rolled back with everything": (repo) => repo.git("checkout", "HEAD~", "--", "."),
};

test.each(Object.keys(LOSSES))("a graph that was %s is mended from git, committed or not", async (loss) => {
  const { repo: origin } = await folded();
  origin.commit("Publish");
  const repo = origin.clone("careless");
  LOSSES[loss](repo);
  await expect(repo.run(check)).rejects.toThrow("emptied, cut short or rolled back");
  await repo.run(sync);
  expect(repo.published()).toEqual(origin.published());
  expect(repo.said.join()).toContain("Took them back from git");

  LOSSES[loss](repo);
  repo.commit("Tidy up");
  repo.commit("Go on", { "api/store/pool.ts": "" });
  const fresh = repo.clone("fresh");
  for (const _ of [1, 2]) {
    await fresh.run(push);
    expect(fresh.published()).toEqual(origin.published());
    fresh.git("reset", "--hard");
  }
});

test("reverting the commit that published a fact is a decision", async () => {
  const { repo } = await folded();
  repo.git("revert", "--no-edit", repo.commit("Publish"));
  await repo.run(sync);
  expect(await repo.items(FACT)).toEqual([]);
});

test("no local file can be committed on a branch older than the graph, in a worktree that only read", async () => {
  const repo = (await Repo.adopted(FACT)).clone("reader");
  const linked = new Repo(scratch("linked"));
  repo.git("worktree", "add", "-q", "--detach", linked.root);
  await linked.items();
  linked.write(".context-graph/web-token", "secret");
  linked.git("checkout", "-q", "HEAD~");
  expect(linked.has(".context-graph/graph.db")).toBe(true);
  expect(linked.dirty()).toBe("");
  const rules = repo.read(".git/info/exclude");
  await repo.items();
  expect(repo.read(".git/info/exclude")).toBe(rules);
});

test.each([false, true])(
  "--check and --dry-run work in a read-only clone (used before: %s)",
  async (used) => {
    const repo = (await Repo.adopted(FACT)).clone("frozen");
    if (used) await repo.run(sync);
    needsPosix("file modes");
    // Root ignores file modes unless it gives up that power.
    const asUser =
      process.getuid?.() === 0 ? ["setpriv", "--bounding-set", "-dac_override", "--inh-caps", "-all"] : [];
    const [program, ...args] = [...asUser, process.execPath, CLI, "sync"];
    spawnSync("chmod", ["-R", "a-w", repo.root]);
    const runs = ["--check", "--dry-run"].map((flag) =>
      spawnSync(program, [...args, flag], { cwd: repo.root, encoding: "utf8" }),
    );
    spawnSync("chmod", ["-R", "u+w", repo.root]);
    for (const { status, stderr } of runs) expect(status, stderr).toBe(0);
  },
);
