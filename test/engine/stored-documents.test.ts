import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { edit } from "../../src/engine/curate/curate.js";
import { purge } from "../../src/engine/curate/purge.js";
import { ingestText, ingestUploads } from "../../src/engine/ingest/ingest-documents.js";
import {
  removeDocument,
  restoreDocument,
  storedDocuments,
} from "../../src/engine/ingest/stored-documents.js";
import { sync } from "../../src/engine/sync/sync.js";
import { passages } from "../../src/operations/handlers/passages.js";
import { ask } from "../support/ask.js";
import { Repo } from "../support/repo.js";
import { forgeOf, mergePullRequest, remoteOf } from "../support/team.js";

const rule = (days) => `We decided to refund within ${days} days because the card scheme demands it.`;
const policy = (days) =>
  `# Refunds\n\n${rule(days)}\n\nSupport answers by e-mail.\n\nThe warehouse checks each parcel.\n\nFinance books the credit.\n`;
const OTHER = "# Hosting\n\nWe decided to keep one region because a second one doubles the bill.\n";

function upload(repo, files, options = {}, date?) {
  const uploads = files.map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
  return repo.run((ws) => ingestUploads(ws, uploads, options), { now: date && (() => Date.parse(date)) });
}
const texts = async (repo) => (await repo.items()).map(({ text }) => text).sort();
const served = async (repo) =>
  (await ask(repo, "refund days")).chunks.map(({ text }) => /\d+/.exec(text)?.[0]).sort();
const names = async (repo) => (await repo.run(storedDocuments)).documents.map(({ ref }) => ref).sort();

test("a revision replaces its document in any clone, and so does a return to the first text", async () => {
  const repo = await Repo.adopted();
  await upload(repo, [["policy.md", policy(14)]]);
  await repo.publish();
  const mate = repo.clone("mate");
  for (const [name, days] of [
    ["policy (1).md", 30],
    ["policy.md", 14],
    ["policy.md", 60],
  ]) {
    expect((await upload(mate, [[name, policy(days)]])).namesakes).toMatchObject([{ replaced: true }]);
    expect([await texts(mate), await served(mate), await names(mate)]).toEqual([
      [rule(days)],
      [`${days}`],
      [name],
    ]);
  }
  await mate.run(sync);
  mate.commit("Revise");
  await mate.run(sync);
  expect(mate.dirty()).toBe("");
});

test("revisions on two branches merge with no conflict, and the later stands in every clone", async () => {
  const repo = await Repo.adopted();
  await upload(repo, [["policy.md", policy(14)]], {}, "2026-01-01");
  await repo.publish();
  const remote = remoteOf(repo);
  for (const [branch, days, date] of [
    ["late", 60, "2026-03-01"],
    ["early", 30, "2026-02-01"],
  ]) {
    const clone = remote.clone(branch);
    clone.git("checkout", "-qb", branch);
    await upload(clone, [["policy.md", policy(days)]], {}, date);
    clone.commit("Revise");
    clone.git("push", "-q", "origin", branch);
  }
  const forge = forgeOf(remote);
  for (const branch of ["late", "early"]) mergePullRequest(forge, branch, "merge");
  const [a, b] = [remote.clone("a"), remote.clone("b")];
  for (const clone of [a, b]) await clone.run(sync);
  expect([await texts(a), await served(a)]).toEqual([[rule(60)], ["60"]]);
  expect(a.published()).toEqual(b.published());

  await a.run((ws) => restoreDocument(ws, /documents restore (\w+)/.exec(a.said.join())[1]));
  await a.run(sync);
  expect(await served(a)).toEqual(["30", "60"]);
});

test("files of one name stay apart in one batch, in two folders, and where they have little in common", async () => {
  const repo = await Repo.adopted();
  await upload(repo, [
    ["policy.md", policy(1)],
    ["policy.md", policy(2)],
  ]);
  await upload(repo, [["uk/terms.md", policy(3)]]);
  await upload(repo, [["us/terms.md", policy(4)]]);
  expect((await upload(repo, [["policy.md", OTHER]])).namesakes).toMatchObject([{ replaced: false }]);
  await upload(repo, [
    ["policy.md", OTHER.replace("doubles", "triples")],
    ["uk/terms.md", policy(5)],
  ]);
  await repo.run(sync);
  expect(await served(repo)).toEqual(["1", "2", "4", "5"]);
  expect(await names(repo)).toEqual(["policy.md", "policy.md", "policy.md", "uk/terms.md", "us/terms.md"]);
});

test("each of two documents of one name is read alone, by its citation", async () => {
  const repo = await Repo.adopted();
  await upload(repo, [
    ["README.md", policy(14)],
    ["README.md", OTHER],
  ]);
  const read = async (source) => JSON.stringify(await repo.run((ws) => passages(ws, source)));
  const [{ sources }] = await repo.items("region");
  expect(await read(sources[0])).not.toContain("refund");
  expect(await read((await ask(repo, "warehouse parcel")).chunks[0].source)).toMatch(/^(?!.*region).*refund/);
  expect(await read({ kind: "document", ref: "README.md" })).not.toMatch(/region|refund/);
});

test("a title names a pasted text, and the caller may decide what becomes of its namesake", async () => {
  const repo = await Repo.adopted();
  const paste = (text, options) => repo.run((ws) => ingestText(ws, text, options));
  await paste(rule(14), { title: "Call" });
  await paste(rule(30), { title: "Call" });
  await paste(rule(60), { title: "Call", sameName: "keep" });
  expect(await texts(repo)).toEqual([rule(30), rule(60)]);
  await paste(rule(1));
  await paste(rule(2));
  await paste(OTHER, { title: "Call", sameName: "replace" });
  expect(await names(repo)).toEqual(["Call", "Call", "pasted text", "pasted text"]);
  await expect(repo.run((ws) => removeDocument(ws, "Call"))).rejects.toThrow("names 2 documents");
});

test("removing a document takes its passages and items but for a person's, until it is restored", async () => {
  const repo = await Repo.adopted();
  await upload(repo, [["policy.md", policy(14) + OTHER]]);
  const [{ id }] = await repo.items("region");
  await repo.run((ws) => edit(ws, id, { text: "One region." }));
  await repo.publish();
  expect(await repo.run((ws) => removeDocument(ws, "policy.md"))).toMatchObject({ kept: [id] });
  expect([await texts(repo), await served(repo), await names(repo)]).toEqual([["One region."], [], []]);
  await repo.run((ws) => restoreDocument(ws, "policy.md"));
  expect([await texts(repo), await served(repo)]).toEqual([["One region.", rule(14)], ["14"]]);
});

test("a purge erases the replaced texts that this clone has kept", async () => {
  const repo = await Repo.adopted();
  await upload(repo, [["policy.md", policy(14)]]);
  const [{ id }] = await repo.items();
  await upload(repo, [["policy.md", policy(30)]]);
  await repo.run((ws) => purge(ws, id));
  expect(readdirSync(join(repo.root, ".context-graph/removed"))).toEqual([]);
});
