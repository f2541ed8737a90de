import { execFile } from "node:child_process";
import { readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contribute } from "../../src/engine/curate/contribute.js";
import { list } from "../../src/engine/read/inspect.js";
import { graphText } from "../../src/graph/fold.js";
import { openReplica } from "../../src/replica/open.js";
import { Overlay } from "../../src/store/overlay.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { Store } from "../../src/store/store.js";
import { anyRecord } from "../support/records.js";
import { CLI, GRAPH, Repo, scratch } from "../support/repo.js";

const FACT = "Sessions last 15 minutes.";
const DB = ".context-graph/graph.db";

test("applying differences gives what a rebuild gives, whatever happens to the files", async () => {
  const root = scratch();
  const step = fc.tuple(
    fc.constantFrom("graph.jsonl", "inbox/a.jsonl", "inbox/b.jsonl"),
    fc.option(fc.array(anyRecord)),
  );
  const contents = async (replica) => {
    replica.refresh();
    return [
      await replica.graph.items({ all: true }),
      await replica.graph.counts(),
      await replica.graph.incomplete(),
    ];
  };
  const property = fc.asyncProperty(fc.array(step, { minLength: 2 }), async (steps) => {
    const store = new Store(root, "", Overlay);
    const [following, rebuilt] = [openReplica(":memory:", store), openReplica(":memory:", store)];
    for (const [file, records] of steps) {
      if (records) store.disk.write(file, graphText(records));
      else store.disk.remove(file);
      following.refresh();
    }
    expect(await contents(following)).toEqual(await contents(rebuilt));
    for (const replica of [following, rebuilt]) replica.close();
  });
  await fc.assert(property, { numRuns: 80 });
});

test("a change of the same size and time is noticed, and only its item is derived again", async () => {
  const repo = await Repo.adopted(FACT);
  await repo.run((ws) =>
    contribute(
      ws,
      Array.from({ length: 500 }, (_, n) => ({ text: `Queue ${n} drains.` })),
    ),
  );
  await repo.publish();
  const { atime, mtime } = statSync(join(repo.root, GRAPH));
  repo.change(GRAPH, (text) => text.replace("15 minutes", "16 minutes"));
  utimesSync(join(repo.root, GRAPH), atime, mtime);
  expect(await repo.items("16 minutes")).toHaveLength(1);
  const fresh = await repo.run(async (ws) =>
    ws.replica.viewIndex.placeable().filter((item) => item.generation === ws.replica.generation),
  );
  expect(fresh).toHaveLength(1);
});

test.each([
  ["missing", (repo) => repo.dropReplica()],
  ["not a database", (repo) => repo.write(DB, "junk".repeat(999))],
  ["cut short", (repo) => repo.write(DB, readFileSync(join(repo.root, DB)).subarray(0, 20_000))],
  [
    "overwritten in the middle",
    (repo) => repo.write(DB, readFileSync(join(repo.root, DB)).fill(255, 16_384)),
  ],
  [
    "of another version",
    (repo) => openSqlite(join(repo.root, DB)).exec("DROP TABLE item; PRAGMA user_version = 7").close(),
  ],
])("a replica that is %s rebuilds itself", async (_, spoil) => {
  const repo = await Repo.adopted(FACT);
  spoil(repo);
  expect(await repo.items(FACT)).toHaveLength(1);
  expect(repo.dirty()).toBe("");
});

test("an open workspace follows a checkout, and a replica deleted under it", async () => {
  const repo = await Repo.adopted();
  repo.git("checkout", "-qb", "idea");
  await repo.contribute(FACT);
  await repo.publish();
  await repo.run(async (ws) => {
    expect((await list(ws)).items).toHaveLength(1);
    repo.git("checkout", "-q", "main");
    expect((await list(ws)).items).toHaveLength(0);
    repo.dropReplica();
    repo.git("checkout", "-q", "idea");
    expect((await list(ws)).items).toHaveLength(1);
  });
});

test("many processes build and write to one missing replica at once, and lose nothing", async () => {
  const repo = await Repo.adopted();
  repo.dropReplica();
  const run = (...args) => promisify(execFile)(process.execPath, [CLI, ...args], { cwd: repo.root });
  await Promise.all(
    [1, 2, 3, 4].flatMap((n) => [
      run("contribute", FACT),
      run("contribute", `Shard ${n} is warm.`),
      run(n % 2 ? "sync" : "stats"),
    ]),
  );
  expect(await repo.items("Shard")).toHaveLength(4);
  expect(await repo.items(FACT)).toMatchObject([{ observations: 4 }]);
});
