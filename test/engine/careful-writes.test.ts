import { expect, test } from "vitest";
import { confirm } from "../../src/engine/curate/confirm.js";
import { dismissConflict } from "../../src/engine/curate/conflicts.js";
import { contribute } from "../../src/engine/curate/contribute.js";
import { edit, forget } from "../../src/engine/curate/curate.js";
import { merge } from "../../src/engine/curate/merge.js";
import { accept } from "../../src/engine/curate/review.js";
import { sync } from "../../src/engine/sync/sync.js";
import { Repo } from "../support/repo.js";

const EXPIRY = "Sessions expire after 15 minutes because the auditors require it.";
const STORAGE = "Sessions live in PostgreSQL, since Redis loses them on failover.";
const HOUR = "Sessions expire after an hour.";
const ONE_MEANING = {
  plugins: { embedder: { model: "one-meaning", embed: async (texts) => texts.map(() => Array(32).fill(1)) } },
};

async function twoFacts() {
  const repo = await Repo.adopted(EXPIRY, STORAGE);
  const [[item], [other]] = [await repo.items("auditors"), await repo.items("Redis")];
  return { repo, item, other };
}

test("no write goes through that rests on an older text", async () => {
  const { repo, item, other } = await twoFacts();
  const { id } = item;
  await repo.run((ws) => edit(ws, id, { text: HOUR, seen: [item] }));
  const [before, seen] = [repo.dirty(), [other, item]];
  for (const write of [
    (ws) => edit(ws, id, { text: "Sessions never expire.", seen }),
    (ws) => contribute(ws, [{ text: "Sessions never expire.", supersedes: id, seen }]),
    (ws) => confirm(ws, id, { seen }),
    (ws) => forget(ws, id, { seen }),
    (ws) => merge(ws, other.id, id, { seen }),
    (ws) => dismissConflict(ws, other.id, id, { seen }),
    (ws) => accept(ws, [id], seen),
  ])
    await expect(repo.run(write)).rejects.toMatchObject({ name: "ChangedError", current: { text: HOUR } });
  expect(repo.dirty()).toBe(before);
});

test("of edits that race from one version, one is stored", async () => {
  const { repo, item } = await twoFacts();
  const texts = [1, 2, 3, 4].map((n) => `Sessions expire after ${n} days.`);
  const results = await Promise.allSettled(
    texts.map((text) => repo.run((ws) => edit(ws, item.id, { text, seen: [item] }))),
  );
  const stored = texts.filter((_, at) => results[at].status === "fulfilled");
  expect(stored).toEqual((await repo.items("days")).map(({ text }) => text));
});

test("only the fields that were seen count, and a fact that was hidden has changed", async () => {
  const { repo, item } = await twoFacts();
  const { id, text, paths, status } = item;
  await repo.run((ws) => edit(ws, id, { paths: ["api/store"] }));
  await expect(repo.run((ws) => edit(ws, id, { paths: ["api"], seen: [{ id, paths }] }))).rejects.toThrow(
    "got other paths",
  );
  await repo.run((ws) => forget(ws, id, { seen: [{ id, text, status: "stale" }] }));
  await expect(repo.run((ws) => edit(ws, id, { text: HOUR, seen: [{ id, status }] }))).rejects.toThrow(
    "was forgotten",
  );
});

test("what supersedes is stored as typed, though it resembles a third fact", async () => {
  const { repo, item, other } = await twoFacts();
  const text = EXPIRY.replace("the auditors", "auditors");
  await repo.run((ws) => contribute(ws, [{ text, supersedes: other.id }]), ONE_MEANING);
  expect((await repo.items()).map((each) => each.text).sort()).toEqual([text, EXPIRY].sort());
  expect(repo.said.join()).toContain(`item ${item.id} says much the same`);
});

test("a text that was since reworded supersedes nothing, and a note of it is told the wording", async () => {
  const { repo, item, other } = await twoFacts();
  const wording = EXPIRY.replace("the auditors", "auditors");
  await repo.run((ws) => edit(ws, item.id, { text: wording }));
  await expect(repo.run((ws) => contribute(ws, [{ text: EXPIRY, supersedes: other.id }]))).rejects.toThrow(
    `now says: ${wording}`,
  );
  expect((await repo.run((ws) => contribute(ws, [{ text: EXPIRY }]))).items).toMatchObject([{ wording }]);
});

test("a path that does not exist cannot make a stale fact look true", async () => {
  const { repo, item } = await twoFacts();
  const { id } = item;
  repo.git("rm", "-qrf", "api/login");
  repo.commit("Drop the login");
  await repo.run(sync);
  const paths = ["api/store", "lib/Pool.ts:3"];
  for (const write of [
    (ws) => edit(ws, id, { paths }),
    (ws) => confirm(ws, id, { paths }),
    (ws) => contribute(ws, [{ text: HOUR, supersedes: id, paths, strict: true }]),
  ]) {
    await expect(repo.run(write)).rejects.toMatchObject({
      message: expect.stringContaining("lib/Pool.ts does not exist"),
      hint: "Do you mean api/store/pool.ts?",
    });
  }
  await expect(repo.run((ws) => edit(ws, id, { paths: ["lib/*.ts"] }))).rejects.toThrow(
    "No tracked file matches lib/*.ts",
  );
  expect(await repo.items("auditors")).toMatchObject([{ status: "stale", paths: ["api/login"] }]);
  await repo.run((ws) =>
    contribute(ws, [
      { text: HOUR, supersedes: id },
      { text: "Migrations are SQL.", paths: ["*.sql"] },
    ]),
  );
  expect(repo.said.join()).toMatch(/\*\.sql matches no tracked file.*api\/login does not exist/);
});

test("a path that a sparse checkout leaves out exists", async () => {
  const { repo, item } = await twoFacts();
  repo.git("sparse-checkout", "set", ".context-graph", "api/login");
  expect((await repo.run((ws) => edit(ws, item.id, { paths: ["api/store"] }))).item.paths).toEqual([
    "api/store",
  ]);
});
