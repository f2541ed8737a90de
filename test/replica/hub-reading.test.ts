import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Workspace } from "../../src/engine/workspace/workspace.js";
import { entityId } from "../../src/graph/ids.js";
import { phraseOf, queryTerms } from "../../src/text/search-terms.js";
import { POSTGRES } from "../support/postgres.js";
import { ADR, ITEMS, SESSION, sample } from "./contract/sample.js";
import { answersOf, entity, item, replicaOf, SHOP, VAULT, wordVectors } from "./hub-sample.js";
import { hubAt, scratchHub } from "./hub-store.js";

async function hubOf(repositories, limits = {}) {
  const { hub, url } = await scratchHub(limits);
  for (const [name, records] of Object.entries(repositories))
    await hub.update({ name, replica: (await replicaOf(records, name)).replica, vectors: wordVectors() });
  return { hub, url };
}

async function scores(search, terms, filter = {}, limit = 500) {
  const found = {};
  for (const [node, score] of await search.ranked(terms, "item", limit, await search.admission(filter)))
    found[(await search.load(node)).item.text] = score.toPrecision(9);
  return found;
}

const WORDS =
  "the of cache caching pool pools token clearCookie café 東京都 retry a b2 socket leak queue".split(" ");
const phrase = (minLength, maxLength) =>
  fc.array(fc.constantFrom(...WORDS), { minLength, maxLength }).map((words) => words.join(" "));
const MANY = [...new Set(fc.sample(phrase(1, 9), 400))].map((text, at) =>
  item(text, {
    category: at % 40 ? (at % 4 ? "decision" : "convention") : "pattern",
    forgotten: at % 9 === 1 || undefined,
  }),
);

describe.skipIf(!POSTGRES)("a hub of several repositories", () => {
  test("ids and paths carry their repository, and so does every citation", async () => {
    const { hub } = await hubOf({ shop: SHOP });
    const { ws, shas } = await sample((cwd) => new Workspace({ cwd }));
    for (const name of ["acme/api", "fork"])
      await hub.update({ name, replica: ws.replica, notes: new Map([[shas[0], name]]) });
    await hub.read(undefined, async ({ graph, search, history, network, passages, notes }) => {
      expect(await graph.item(`acme/api:${ITEMS.old}`)).toMatchObject({
        id: `acme/api:${ITEMS.old}`,
        repository: "acme/api",
        paths: [`acme/api:${SESSION}`],
        supersededBy: `acme/api:${ITEMS.tokens}`,
        sources: [{ ref: "first", repository: "acme/api" }],
      });
      expect(await graph.item(`shop:${ITEMS.old}`)).toBeUndefined();
      expect((await graph.ids("item", ITEMS.old)).sort()).toEqual([
        `acme/api:${ITEMS.old}`,
        `fork:${ITEMS.old}`,
      ]);
      const found = await search.ranked(
        queryTerms("sockets"),
        "passage",
        9,
        await search.admission({ path: "fork:api" }),
      );
      expect(found).toHaveLength(1);
      expect((await search.load(found[0][0])).passage.source).toMatchObject({
        ref: shas[1],
        repository: "fork",
      });
      expect(await search.changesSince(`fork:${SESSION}`, "2020", 9)).toEqual({ count: 2, folder: false });
      expect(await search.changesSince(SESSION, "2020", 9)).toEqual({ count: 4, folder: false });
      expect(await history.commit(`fork:${shas[0]}`)).toMatchObject({ sha: shas[0], repository: "fork" });
      expect(await network.neighbours(`file:fork:${SESSION}`)).toMatchObject([
        { from: `fork:${ITEMS.tokens}` },
      ]);
      const whole = await passages.of({ kind: "document", ref: ADR }, {});
      expect((await passages.of({ kind: "document", ref: ADR, repository: "fork" }, {})).total).toBe(
        whole.total / 2,
      );
      expect([...(await notes([`fork:${shas[0]}`, `shop:${shas[0]}`]))]).toEqual([
        [`fork:${shas[0]}`, "fork"],
      ]);
    });
  });

  test("entities of one name are one, and so is an edge between two", async () => {
    const { hub } = await hubOf({ shop: SHOP, vault: VAULT });
    await hub.read(undefined, async ({ graph, network, search }) => {
      const cited = ["shop", "vault"].map((repository) => ({ repository }));
      expect(await network.named("project falcon")).toMatchObject([
        { id: entityId("Redis"), aliases: ["Project Falcon", "the cache"], observations: 2, sources: cited },
      ]);
      expect([(await graph.counts()).entities, (await network.nodes({ kinds: ["entity"] })).total]).toEqual([
        3, 3,
      ]);
      expect((await search.mentions("Redis or Project Falcon")).flatMap(({ nodes }) => nodes)).toEqual(
        Array(2).fill(await search.nodeWithId(entityId("Redis"))),
      );
      expect(await search.edges(entityId("Ledger"), { limit: 9 }, {})).toMatchObject([{ sources: cited }]);
      const mentioning = (await network.neighbours(entityId("Redis"))).filter(({ derived }) => derived);
      expect(mentioning.map(({ from }) => from)).toEqual([`shop:${SHOP[0].id}`, `vault:${VAULT[0].id}`]);
    });
  });

  test("an entity that one repository merged away stays itself where another has it", async () => {
    const merging = [entity("Ledger", { merged: entityId("Books") }), entity("Books")];
    const { hub } = await hubOf({ shop: SHOP, merging });
    const survivor = (names) => hub.read(names, ({ graph }) => graph.survivor(entityId("Ledger")));
    expect([await survivor(undefined), await survivor(["merging"])]).toEqual([
      entityId("Ledger"),
      entityId("Books"),
    ]);
  });

  test("a reader sees no trace of a repository outside its set, nor of one that was removed", async () => {
    const alone = await (await hubOf({ shop: SHOP })).hub.read(undefined, answersOf);
    const { hub } = await hubOf({ vault: VAULT, shop: SHOP });
    expect(await hub.read(undefined, answersOf)).not.toEqual(alone);
    expect(await hub.read(["shop", "unknown"], answersOf)).toEqual(alone);
    expect(await hub.read([], answersOf)).toEqual(await (await scratchHub()).hub.read(undefined, answersOf));
    expect([await hub.remove("vault"), await hub.remove("vault")]).toEqual([true, false]);
    expect(await hub.read(undefined, answersOf)).toEqual(alone);
  });

  test("another server gives the same answers, and so does a hub that got there another way", async () => {
    const { hub, url } = await hubOf({ shop: SHOP, vault: VAULT, many: MANY });
    const answers = await hub.read(undefined, answersOf);
    expect(await hubAt(url, { textsAtOnce: 1, vectorsInParallel: 1 }).read(undefined, answersOf)).toEqual(
      answers,
    );
    const { hub: other } = await hubOf({ many: [...MANY.slice(150), ...VAULT], vault: SHOP });
    for (const [name, records] of Object.entries({ vault: VAULT, many: MANY, shop: SHOP }))
      await other.update({ name, replica: (await replicaOf(records, name)).replica, vectors: wordVectors() });
    expect(await other.read(undefined, answersOf)).toEqual(answers);
  });

  test("keywords score as in one SQLite replica of all the texts, a slice of repositories at a time or not", async () => {
    const { replica } = await replicaOf(MANY);
    const { hub, url } = await hubOf({ a: MANY.slice(0, 100), b: MANY.slice(100, 130), c: MANY.slice(130) });
    const terms = fc.oneof(
      phrase(1, 4).map(queryTerms),
      phrase(2, 3).map((words) => [phraseOf(words)]),
      fc.constant(queryTerms("都")),
    );
    const filter = fc.constantFrom({}, { category: "pattern" }, { path: "api" });
    const agrees = (hub, terms, filter) =>
      hub.read(undefined, async ({ search }) => {
        const expected = await scores(replica.search, terms, filter);
        expect(await scores(search, terms, filter)).toEqual(expected);
        expect(Object.values(await scores(search, terms, filter, 2))).toEqual(
          Object.values(expected).slice(0, 2),
        );
        for (const term of terms)
          expect(await search.holders(term)).toEqual(await replica.search.holders(term));
      });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(hub, hubAt(url, { textsAtOnce: 150 })), terms, filter, agrees),
      { numRuns: 30 },
    );
  });

  test("the nearest are the exact ones, also among the few that a filter or a set of repositories admits", async () => {
    const { hub } = await hubOf({ many: MANY, shop: SHOP });
    const model = wordVectors();
    const vector = model.cached("the pool of sockets may leak");
    for (const [names, filter, items] of [
      [undefined, {}, [...MANY, ...SHOP.slice(0, 2)]],
      [undefined, { category: "pattern" }, MANY.filter(({ category }) => category === "pattern")],
      [undefined, { category: "convention" }, MANY.filter(({ category }) => category === "convention")],
      [["shop"], {}, SHOP.slice(0, 2)],
    ]) {
      const cosine = ({ text }) => model.cached(text).reduce((sum, value, at) => sum + value * vector[at], 0);
      const exact = items
        .filter(({ forgotten }) => !forgotten)
        .map(cosine)
        .sort((a, b) => b - a);
      const near = await hub.read(names, async ({ search, vectors }) =>
        vectors.nearest({ vector, kinds: ["item"], limit: 8, admits: await search.admission(filter) }, model),
      );
      expect(near.map(([, cosine]) => cosine)).toEqual(
        exact.slice(0, 8).map((each) => expect.closeTo(each, 2)),
      );
    }
  });

  test("only the vectors of one model are compared", async () => {
    const { hub } = await hubOf({ shop: SHOP });
    await hub.update({
      name: "vault",
      replica: (await replicaOf(VAULT)).replica,
      vectors: wordVectors("other"),
    });
    await hub.read(undefined, async ({ search, vectors }) => {
      const model = wordVectors();
      const vector = model.cached(VAULT[0].text);
      await vectors.track(model);
      const near = await vectors.nearest({ vector, kinds: ["item"], limit: 9 }, model);
      const found = await Promise.all(near.map(([node]) => search.load(node)));
      expect(found.map(({ item }) => item.repository)).toEqual(["shop", "shop"]);
      expect(await vectors.cosines(vector, [await search.nodeWithId(VAULT[0].id)], model)).toEqual(new Map());
      expect(await vectors.countWaiting(["item"])).toBe(2);
    });
  });

  test("a list that is too long to hold is refused, and its pages are not", async () => {
    const { hub } = await hubOf({ many: MANY }, { rows: 50 });
    await hub.read(undefined, async ({ graph, search }) => {
      await expect(search.wordings()).rejects.toThrow("more than 50 rows");
      await expect(graph.signatures()).rejects.toThrow("more than 50 rows");
      expect(await graph.items({ limit: 50, offset: 60 })).toHaveLength(50);
    });
  });
});
