import { expect, test } from "vitest";
import { edit } from "../../src/engine/curate/curate.js";
import { reviewQueue } from "../../src/engine/curate/review.js";
import { show } from "../../src/engine/read/inspect.js";
import { sync } from "../../src/engine/sync/sync.js";
import { decide, TOTAL } from "../support/lesson.js";
import { Repo } from "../support/repo.js";
import { EXPIRY, LIMITS, STORAGE, serve, staleRepo } from "../support/web.js";

const ids = (items) => items.map(({ id }) => id);

test("the queue is that of the command, and a path narrows it", async () => {
  const { repo, id } = await staleRepo();
  await repo.contribute(EXPIRY);
  await repo.contribute(STORAGE, "api/store", "");
  const { api } = await serve(repo);
  const { stale, waiting } = await repo.run(reviewQueue);
  const queue = await api("review/queue");
  expect(queue).toMatchObject({ total: 2, items: [{ id }, { text: EXPIRY }] });
  expect(ids(queue.items)).toEqual(ids([...stale, ...waiting]));
  expect(await api("review/queue?path=api/login")).toMatchObject({ total: 1, items: [{ text: EXPIRY }] });
});

test("each answer takes an item out of the queue, and its undo holds through a sync", async () => {
  const { repo, id: stale } = await staleRepo();
  const waiting = await repo.contribute(EXPIRY);
  const { api } = await serve(repo);
  const state = async (id) => {
    const { restsOn = [], unpublished, ...item } = await repo.run((ws) => show(ws, id));
    return { ...item, restsOn };
  };
  for (const [id, answer] of [
    [waiting, { answer: "accept" }],
    [waiting, { answer: "drop" }],
    [waiting, { answer: "edit", text: STORAGE, category: "pattern", paths: ["api/store", "api/*.ts"] }],
    [stale, { answer: "confirm" }],
    [stale, { answer: "edit", text: "The store refuses more than 128 parts." }],
  ]) {
    const before = await state(id);
    const { undo } = await api(`graph/nodes/${id}/review`, answer);
    expect(ids((await api("review/queue")).items)).not.toContain(id);
    await api("review/undo", { undo });
    await repo.run(sync);
    expect(await state(id)).toEqual(before);
    expect(ids((await api("review/queue")).items)).toEqual([stale, waiting]);
    expect(await api("review/undo", { undo })).toMatchObject({ status: 404 });
  }
  repo.commit("Lower it again", { [LIMITS]: "export const MAX_PARTS = 64;\n" });
  await repo.run(sync);
  expect(await state(stale)).toMatchObject({ status: "active" });
});

test("undoing the confirmation of a mined item takes back the note that vouched for it", async () => {
  const repo = await Repo.adopted();
  decide(repo);
  await repo.run(sync);
  const [{ id, sources }] = await repo.items("cents");
  await repo.run((ws) => edit(ws, id, { pinned: true }));
  repo.commit("Rewrite", { [TOTAL]: "export const amount = (order) => order.money;\n" });
  await repo.run(sync);
  const { api } = await serve(repo);
  const { item, undo } = await api(`graph/nodes/${id}/review`, { answer: "confirm" });
  expect(item).toMatchObject({ status: "active", sources: [...sources, { kind: "note" }] });
  expect((await api("review/undo", { undo })).item).toMatchObject({ status: "stale", sources });
});

test("neither an answer nor an undo overwrites what someone has written since", async () => {
  const repo = await Repo.adopted(EXPIRY);
  const [{ id }] = await repo.items();
  const { api } = await serve(repo);
  const answer = (body) => api(`graph/nodes/${id}/review`, body);
  const { undo } = await answer({ answer: "edit", text: "Sessions last a day." });
  await repo.run((ws) => edit(ws, id, { text: STORAGE }));
  expect(await api("review/undo", { undo })).toMatchObject({ status: 400 });
  expect(await answer({ answer: "drop", seen: [{ id, text: EXPIRY }] })).toMatchObject({ status: 409 });
  expect(await answer({ answer: "accept", text: EXPIRY })).toMatchObject({ status: 400 });
  expect(await repo.items()).toMatchObject([{ text: STORAGE, status: "active" }]);
});
