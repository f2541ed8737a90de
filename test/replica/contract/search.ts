import { expect, test } from "vitest";
import { documentId } from "../../../src/graph/ids.js";
import { kindOf } from "../../../src/replica/nodes.js";
import { phraseOf, queryTerms } from "../../../src/text/search-terms.js";
import { ADR, type BackEnd, EDGE, ENTITIES, GUIDE, ITEMS, idsOf, SESSION, sample, TEXTS } from "./sample.js";

const { tokens, folder, stale, old } = ITEMS;

/** The id of each item or entity, and the `ref` of each passage's source. */
async function namesOf(search, nodes) {
  const found = await Promise.all(nodes.map((node) => search.load(node)));
  return found.map(({ item, entity, passage }) => item?.id ?? entity?.id ?? passage.source.ref);
}

async function ranked(search, question, kind, filter = {}) {
  const found = await search.ranked(queryTerms(question), kind, 10, await search.admission(filter));
  return namesOf(
    search,
    found.map(([node]) => node),
  );
}

export function searchContract(backEnd: BackEnd) {
  test("a search by keyword finds a word's other forms, the best match first, and nothing forgotten", async () => {
    const { search, shas } = await sample(backEnd);
    expect(await ranked(search, "token expiring fifteen", "item")).toEqual([tokens, old]);
    expect(await ranked(search, "cookies", "item")).toEqual([]);
    expect(await ranked(search, "sockets", "passage")).toEqual([shas[1]]);
    expect(await ranked(search, "\"'); NEAR( & | ! *", "item")).toEqual([]);
    expect(await ranked(search, "the", "item")).toEqual([]);
    const node = await search.nodeWithId(folder);
    expect(await search.holders(phraseOf("log passwords"), [node, node + 1])).toEqual({
      count: 1,
      nodes: [node],
    });
    expect((await search.holders(phraseOf("passwords log"))).count).toBe(0);
    const sizes = await search.sizes();
    expect([sizes.item >= 5, sizes.entity >= 2, sizes.passage >= 4]).toEqual([true, true, true]);
  });

  test("a filter admits by path, category, source and date", async () => {
    const { search, shas } = await sample(backEnd);
    const admitted = async (filter) => (await ranked(search, "tokens handlers pool", "item", filter)).sort();
    expect(await admitted({ path: "api/store" })).toEqual([folder, stale].sort());
    expect(await admitted({ category: "convention" })).toEqual([folder]);
    expect(await admitted({ source: "docs" })).toEqual([tokens]);
    expect(await admitted({ since: "2024-03" })).toEqual([tokens]);
    expect(await admitted({ asOf: "2024-01" })).toEqual([old]);
    expect(await ranked(search, "pool", "passage", { until: "2024-01" })).toEqual([shas[0]]);
  });

  test("a text leads to the entities, commits and paths that it names", async () => {
    const { search, shas } = await sample(backEnd);
    const [mention, ...others] = await search.mentions("Who pays the Bookkeeper?");
    expect([mention, others]).toMatchObject([{ name: "Bookkeeper", proper: true }, []]);
    expect(await namesOf(search, mention.nodes)).toEqual([ENTITIES.ledger]);
    expect(kindOf(await search.nodeWithId(ENTITIES.twin))).toBe("entity");
    expect(await namesOf(search, await search.commitsNamed(`why ${shas[1].slice(0, 8)}?`))).toEqual([
      shas[1],
    ]);
    expect(await namesOf(search, await search.itemsAnchored(`see ./${SESSION}.`, 5))).toEqual([tokens]);
    expect(await namesOf(search, await search.pinned())).toEqual([tokens]);
    expect(idsOf(await search.edges(ENTITIES.ledger, { end: "to", limit: 5 }, {}))).toEqual([EDGE]);
    expect(await search.edges(ENTITIES.ledger, { end: "from", limit: 5 }, {})).toEqual([]);
  });

  test("a document leads to its links, items and status, and a path to its later changes", async () => {
    const { search } = await sample(backEnd);
    const id = documentId(ADR);
    expect(await namesOf(search, await search.documentsLinked(id))).toEqual([GUIDE]);
    expect(await search.drawnFrom(id)).toEqual([
      {
        id: tokens,
        text: expect.any(String),
        node: await search.nodeWithId(tokens),
        status: "active",
        where: "L9",
      },
    ]);
    expect([await search.standingOf(id), await search.standingOf(documentId(GUIDE))]).toEqual([
      "accepted",
      "",
    ]);
    expect(await search.changesSince(SESSION, "2024-03-01", 5)).toEqual({ count: 1, folder: false });
    expect(await search.changesSince("api", "2023-01-01", 5)).toEqual({ count: 2, folder: true });
  });

  test("only shown items have a wording to compare a note with", async () => {
    const { search } = await sample(backEnd);
    const node = await search.nodeWithId(tokens);
    expect(idsOf(await search.wordings())).toEqual([...[folder, stale].sort(), tokens]);
    expect(await search.wording(node)).toEqual({ n: node, id: tokens, text: TEXTS.tokens });
    expect(await search.wording(await search.nodeWithId(old))).toBeUndefined();
    expect(new Set(idsOf(await search.itemsWithMostOf("session tokens expire soon")))).toEqual(
      new Set([tokens]),
    );
  });
}
