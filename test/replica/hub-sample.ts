import { onTestFinished } from "vitest";
import { Workspace } from "../../src/engine/workspace/workspace.js";
import { graphText } from "../../src/graph/fold.js";
import { contentHash, edgeId, entityId, itemId } from "../../src/graph/ids.js";
import { NODE_KINDS } from "../../src/replica/nodes.js";
import { phraseOf, queryTerms } from "../../src/text/search-terms.js";
import { GRAPH, Repo, scratch } from "../support/repo.js";

export const item = (text, fields = {}) => ({
  kind: "item",
  id: itemId(text),
  text,
  category: "decision",
  paths: ["api/a.ts"],
  ...fields,
});
export const entity = (name, fields = {}) => ({
  kind: "entity",
  id: entityId(name),
  name,
  type: "Concept",
  ...fields,
});

export function edge(head, tail) {
  const [from, to] = [entityId(head), entityId(tail)];
  return { kind: "edge", id: edgeId(from, "depends_on", to), from, relation: "depends_on", to };
}

/** A replica of these records, which one note observes. `set` replaces them. */
export async function replicaOf(records, author = "ada") {
  const repo = new Repo(scratch());
  const ws = new Workspace({ cwd: repo.root });
  onTestFinished(() => ws.close());
  const set = async (all) => {
    const saw = Object.fromEntries(all.map(({ id }) => [id, 1]));
    const note = {
      kind: "source",
      id: contentHash(author),
      type: "note",
      ref: author,
      at: "2024-01-01T00:00:00Z",
      saw,
    };
    repo.write(GRAPH, graphText([...all, note]));
    await ws.read();
    return ws.replica;
  };
  return { replica: await set(records), set };
}

/** A model that counts a text's words into 64 dimensions. */
export function wordVectors(model = "words") {
  const cached = (text) => {
    const sums = new Float32Array(64);
    for (const word of text.toLowerCase().split(/\W+/)) {
      const hash = Number.parseInt(contentHash(word).slice(0, 6), 16);
      sums[hash % 64] += 1 + (hash % 997) / 997;
    }
    const length = Math.hypot(...sums);
    return sums.map((sum) => sum / length);
  };
  return { model, identity: () => model, cached };
}

export const SHOP = [
  item("Orders wait in Redis, because the Ledger is slow.", { pinned: true }),
  item("Tokens expire after an hour."),
  entity("Redis", { aliases: ["the cache"] }),
  entity("Ledger"),
  edge("Ledger", "Redis"),
];
export const VAULT = [
  item("Redis was dropped, because orders were lost in a merger.", {
    paths: ["api/a.ts", "secret/plan.md"],
    globs: ["**/*.key"],
    pinned: true,
  }),
  item("Tokens expire after an hour."),
  entity("Redis", { aliases: ["Project Falcon"], type: "Artifact" }),
  entity("Ledger"),
  entity("Merger"),
  edge("Ledger", "Redis"),
  edge("Merger", "Redis"),
];

/** What a reader says to a question of every sort, with its nodes' numbers and its scores. */
export async function answersOf({ graph, history, network, passages, search, vectors, repositories }) {
  const question = "Why do orders and tokens wait in Redis, Project Falcon or a Merger? See api/a.ts";
  const [redis, model] = [entityId("Redis"), wordVectors()];
  const admits = await search.admission({});
  const ranked = await search.ranked(queryTerms(question), "item", 50, admits);
  const mentions = await search.mentions(question);
  const nodes = [...ranked.map(([node]) => node), ...mentions.flatMap(({ nodes }) => nodes)];
  await vectors.track(model);
  const asked = [
    () => [repositories, ranked, mentions],
    () => Promise.all(nodes.map((node) => search.load(node))),
    () => search.holders(phraseOf("in Redis"), nodes),
    () => search.holders('"merger"'),
    () => search.edges(redis, { limit: 9 }, {}),
    () => search.itemsAnchored(question, 9),
    () => search.nodeWithId(entityId("Merger")),
    () => search.nodeWithId(`vault:${VAULT[0].id}`),
    () => vectors.nearest({ vector: model.cached(question), kinds: NODE_KINDS, limit: 9, admits }, model),
    () => vectors.countWaiting(NODE_KINDS),
    () => graph.item(VAULT[0].id),
    () => graph.items({ path: "vault:secret" }),
    () => graph.itemsAround("a.key", 9),
    () => graph.record("entity", redis),
    () => graph.ids("entity"),
    () => graph.observers(redis),
    () => graph.entitiesCalled("project falcon"),
    () => network.neighbours(redis),
    () => network.named("Project Falcon"),
    () => network.node("file:secret"),
    () => network.nodes({ search: "falcon" }),
    () => network.nodes({ type: "artifact" }),
    () => network.timeline({ limit: 99 }),
    ...[search.sizes, search.pinned, search.wordings, vectors.size, history.count, passages.counts],
    ...[graph.counts, graph.anchors, graph.version, graph.signatures, network.nodes, network.edges],
  ];
  const answers = [];
  for (const ask of asked) answers.push(await ask());
  return answers;
}
