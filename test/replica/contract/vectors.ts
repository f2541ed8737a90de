import { expect, test } from "vitest";
import { NODE_KINDS } from "../../../src/replica/nodes.js";
import { type BackEnd, ITEMS, sample, TEXTS } from "./sample.js";

const EAST = Float32Array.of(1, 0);
const BY_TEXT = new Map([
  [TEXTS.tokens, EAST],
  [TEXTS.old, Float32Array.of(0.8, 0.6)],
  [TEXTS.folder, Float32Array.of(-0.6, 0.8)],
]);

function known(model, vectors = new Map(BY_TEXT)) {
  return { model, identity: () => model, cached: (text) => vectors.get(text) };
}

export function vectorsContract(backEnd: BackEnd) {
  test("a node waits until its text has a vector, and again under another model", async () => {
    const { vectors, search, passages } = await sample(backEnd);
    const made = new Map(BY_TEXT);
    const model = known("a", made);
    const size = await vectors.size();
    expect(size).toBe(5 + 3 + (await passages.counts()).passages);
    await vectors.track(model);
    expect(await vectors.countWaiting(NODE_KINDS)).toBe(size - 3);
    const waiting = await vectors.waiting("item", 5);
    expect(waiting.map(({ text }) => text).sort()).toEqual([TEXTS.forgotten, TEXTS.stale]);

    made.set(TEXTS.stale, EAST);
    await vectors.settle(
      waiting.map(({ node }) => node),
      model,
    );
    const node = await search.nodeWithId(ITEMS.forgotten);
    expect(await vectors.waiting("item", 5)).toEqual([{ node, text: TEXTS.forgotten }]);

    await vectors.track(known("b", new Map()));
    expect(await vectors.countWaiting(NODE_KINDS)).toBe(size);
  });

  test("the nearest admitted nodes come first, with their cosines", async () => {
    const { vectors, search } = await sample(backEnd);
    const model = known("a");
    await vectors.track(model);
    const [tokens, old, folder, stale] = await Promise.all(
      ["tokens", "old", "folder", "stale"].map((name) => search.nodeWithId(ITEMS[name])),
    );
    const query = { vector: EAST, kinds: ["item"], limit: 2 } as const;
    const near = (node, cosine) => [node, expect.closeTo(cosine, 2)];
    expect(await vectors.nearest(query, model)).toEqual([near(tokens, 1), near(old, 0.8)]);
    const admits = (node) => node !== tokens;
    expect(await vectors.nearest({ ...query, admits }, model)).toEqual([near(old, 0.8), near(folder, -0.6)]);
    expect(await vectors.nearest({ ...query, kinds: ["passage"] }, model)).toEqual([]);
    expect([...(await vectors.cosines(EAST, [old, stale], model))]).toEqual([near(old, 0.8)]);
  });

  test("an edited item loses the vector of its old text", async () => {
    const { vectors: before, ws, read } = await sample(backEnd);
    const model = known("a");
    await before.track(model);
    const text = "Session tokens never expire.";
    ws.store.writeInbox([{ kind: "item", id: ITEMS.tokens, text, v: { text: [1, 1] } }]);
    const { vectors, search } = await read();
    await vectors.track(model);
    const node = await search.nodeWithId(ITEMS.tokens);
    expect(await vectors.waiting("item", 5)).toContainEqual({ node, text });
    expect(await vectors.cosines(EAST, [node], model)).toEqual(new Map());
  });
}
