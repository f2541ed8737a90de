import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sync } from "../../src/engine/sync/sync.js";
import { needsPosix } from "../support/platform.js";
import { CLI, GRAPH, Repo, scratch } from "../support/repo.js";
import { killedAt } from "../support/team.js";

const VIEW = "api/login/KNOWLEDGE.md";

test("a sync that is killed before any of its changes to a file ends, when run again, as one that was not", async () => {
  const repo = await Repo.adopted("Tokens last 15 minutes.", "Cookies are never read.");
  await repo.contribute("Totals are in cents.", "api/orders");
  repo.change(VIEW, (text) => text.replace("15", "5").replace(/^- Cookies.*\n/m, ""));
  repo.commit("Edit");
  const whole = repo.clone("whole");
  await whole.run(sync);
  let nth = 1;
  for (; ; nth++) {
    const clone = repo.clone("killed");
    if (!killedAt(clone, nth, ["sync"])) break;
    expect(await clone.items("Totals"), `at ${nth}`).toHaveLength(1);
    await clone.run(sync);
    expect(clone.published(), `at ${nth}`).toEqual(whole.published());
  }
  expect(nth).toBeGreaterThan(8);
});

test("a disk that takes no more leaves every file whole, and says so", async () => {
  const repo = await Repo.adopted(
    ...Array.from({ length: 12 }, (_, n) => `Rule ${n}: ${"long ".repeat(40)}`),
  );
  await repo.contribute("Totals are in cents.");
  const before = repo.published();
  needsPosix();
  const limited = ["-c", 'ulimit -f 2; exec "$@"', "-", process.execPath, CLI, "sync"];
  const { status, stderr } = spawnSync("bash", limited, { cwd: repo.root, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("The disk is full")]);
  expect(repo.published()).toEqual(before);
  await repo.run(sync);
  expect(repo.read(VIEW)).toContain("Totals");
});

const canMount = spawnSync("unshare", ["-rm", "true"]).status === 0;

test.skipIf(!canMount)("on a read-only disk reads work, and a write says why it cannot", async () => {
  const repo = await Repo.adopted("Tokens last 15 minutes.");
  const script = 'mount --bind -o ro "$0" "$0" && cd "$0" && exec "$@"';
  const run = (...args) =>
    spawnSync("unshare", ["-rm", "sh", "-c", script, repo.root, process.execPath, CLI, ...args], {
      encoding: "utf8",
    });
  expect(run("query", "tokens")).toMatchObject({ status: 0, stdout: expect.stringContaining("15 minutes") });
  expect(run("contribute", "Logins are logged.")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("read-only"),
  });
});

test("a torn line stops publishing and not reading, until --repair sets it aside", async () => {
  const repo = await Repo.adopted("Tokens last 15 minutes.");
  const whole = repo.read(GRAPH);
  repo.write(GRAPH, `${whole}{"kind":"item","id":"ab`);
  const place = `graph.jsonl:${whole.split("\n").length}`;
  expect(await repo.items()).toHaveLength(1);
  expect(repo.said.join()).toContain(place);
  await expect(repo.run(sync)).rejects.toThrow(place);
  const [{ keptIn }] = JSON.parse(repo.cli(["sync", "--repair", "--json"]).stdout).setAside;
  expect([repo.read(GRAPH), repo.read(keptIn), repo.dirty()]).toEqual([whole, '{"kind":"item","id":"ab', ""]);
});

test("a newer format is refused, and nothing changes", async () => {
  const repo = await Repo.adopted("Tokens last 15 minutes.");
  repo.commit("From the future", { ".context-graph/inbox/next.jsonl": '{"format":2}\n' });
  await expect(repo.run(sync)).rejects.toThrow("has format 2");
  await expect(repo.contribute("Logins are logged.")).rejects.toThrow("has format 2");
  expect(repo.dirty()).toBe("");
});

test.each([
  ".context-graph",
  ".context-graph/inbox",
  ".context-graph/graph",
  "api/login",
  VIEW,
  GRAPH,
  "CLAUDE.md",
])("a symlink at %s leads no write out of the work tree", async (path) => {
  const repo = await Repo.adopted("Tokens last 15 minutes.");
  const outside = scratch();
  rmSync(join(repo.root, path), { recursive: true, force: true });
  symlinkSync(/\.(md|jsonl)$/.test(path) ? join(outside, "file.md") : outside, join(repo.root, path));
  const said = [
    ["contribute", "Logins are logged.", "--path", "api/login"],
    ["contribute", "Be brief."],
    ["init"],
  ].map((args) => repo.cli(args));
  expect(readdirSync(outside)).toEqual([]);
  expect(said.map(({ status }) => status)).not.toContain(70);
});

test("a record's path leads no write out of the work tree or into .git", async () => {
  const repo = await Repo.adopted();
  const paths = ["../outside", "/etc", ".git/hooks", "api/../../outside"];
  const records = paths.flatMap((path, n) => [
    { kind: "item", id: `a${n}`, category: "../../x", topic: "../../y", text: `Fact ${n}.`, paths: [path] },
    { kind: "source", id: `b${n}`, type: "note", ref: "dev", saw: { [`a${n}`]: 1 } },
  ]);
  repo.write(
    ".context-graph/inbox/x.jsonl",
    [{ format: 1 }, ...records].map((each) => JSON.stringify(each)).join("\n"),
  );
  const { files } = await repo.run(sync);
  expect(files.filter((file) => !/^(api|\.context-graph)(\/\w[\w.-]*)+$/.test(file))).toEqual([]);
  expect(readdirSync(join(repo.root, ".."))).toEqual(["origin"]);
});
