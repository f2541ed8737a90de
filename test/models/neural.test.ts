// The neural extractor with the real model, which is downloaded once as it is for the tests of embeddings.
import { expect, test, vi } from "vitest";
import { ingest } from "../../src/engine/ingest/ingest.js";
import { localSource } from "../../src/engine/read/embedder-choice.js";
import { sync } from "../../src/engine/sync/sync.js";
import { findEntities } from "../../src/extract/entities.js";
import { inferNetwork } from "../../src/extract/neural/network.js";
import { sourceNetwork } from "../../src/extract/neural/source-network.js";
import { loadNeuralModel } from "../../src/models/neural-model.js";
import { contribute } from "../../src/operations/handlers/contribute.js";
import { DECISION } from "../support/decision.js";
import { fakeModel, userHome } from "../support/model-repo.js";
import { modelServer } from "../support/model-server.js";
import { GRAPH, Repo, scratch } from "../support/repo.js";
import { parse, readPassages } from "../training/relations/passages.js";

const NEURAL = { settings: { extractor: "neural" } };
const DOC = "docs/architecture.md";
const IMPLIED = "ThumbService keeps running because it leans on MinIO.";
const EDGE = "ThumbService depends_on MinIO";
const SUCCESSION = "CentMath has taken the place of FloatMath.";

const triples = ({ edges }) => edges.map(({ from, relation, to }) => `${from} ${relation} ${to}`);
const neural = await loadNeuralModel(localSource({ report: { info() {} } }, true));

/** The edges that some source observes. */
function edgesOf(repo) {
  return repo.run(async (ws) => {
    const { graph } = await ws.read();
    const name = async (id) => (await graph.record("entity", id))?.name;
    const edges = [];
    for (const { id, from, relation, to, until } of await graph.records("edge"))
      if (!until && (await graph.observers(id)).length)
        edges.push(`${await name(from)} ${relation} ${await name(to)}`);
    return edges.sort();
  });
}

async function described() {
  const repo = await Repo.adopted();
  repo.commit("Describe the system", { [DOC]: `# Architecture\n\n${IMPLIED}\n` });
  await repo.run(sync);
  repo.commit("Update the context graph");
  return repo;
}

/** From here on the model is not at hand, and its hub has nothing. */
async function withoutModel() {
  await userHome();
  const hub = await modelServer(() => ({ status: 404, body: {} }));
  vi.stubEnv("HF_ENDPOINT", hub.url);
  vi.stubEnv("CONTEXT_GRAPH_MODEL_CACHE", scratch("models"));
  return hub;
}

test("the weights find most relations of the held-out passages, and far more than the rules", async () => {
  const counts = { stated: 0, ruled: 0, found: 0, right: 0 };
  for (const passage of readPassages()
    .heldOut.filter((_, at) => at % 3 === 0)
    .map(parse)) {
    const [stated, found] = [triples(passage), triples(await inferNetwork(neural, passage.text))];
    counts.stated += stated.length;
    counts.ruled += triples(findEntities(passage.text)).filter((edge) => stated.includes(edge)).length;
    counts.found += found.length;
    counts.right += found.filter((edge) => stated.includes(edge)).length;
  }
  expect(counts.right / counts.found).toBeGreaterThan(0.7);
  expect(counts.right).toBeGreaterThan(2 * counts.ruled);
});

test.each([
  "",
  "Fix a typo in the help text.",
  "ThumbService does not use MinIO.",
  "Should ThumbService use MinIO?",
  "\u200b \u0301 \ufffd",
  "日本語の文です。🙂",
  `${"x".repeat(900)} and ${"Aa1, ".repeat(300)}`,
  "a1b2c3d4e5f6g7h8 ".repeat(50).concat(". ").repeat(3),
])("no edge comes of text %#", async (text) => {
  expect((await inferNetwork(neural, text)).edges).toEqual([]);
});

test("a document commits no edge from the first word of a step, a file or an acronym", async () => {
  const steps = [
    "Upload coverage - uses Codecov",
    "setup.md: how to use our Nexus Repository",
    "The DAC leans on MinIO.",
  ];
  expect(triples(await sourceNetwork(neural, [...steps, IMPLIED], false))).toEqual([EDGE]);
});

test("it adds to the rules' reading once, and a clone with only the rules keeps that", async () => {
  const repo = await described();
  expect(await edgesOf(repo)).toEqual([]);
  repo.commit(`${DECISION}\n${SUCCESSION}`, {
    "api/orders/total.ts": "export const totalInCents = (lines) => lines.reduce(addCents, 0);\n",
  });
  await repo.run(sync, NEURAL);
  const edges = ["CentMath supersedes FloatMath", EDGE];
  expect(await edgesOf(repo)).toEqual(edges);
  expect(await repo.items("cents")).toHaveLength(1);
  repo.commit("Update the context graph");

  const hub = await withoutModel();
  const clone = repo.clone("teammate");
  for (const options of [{ settings: { extractor: "rules" } }, NEURAL]) {
    await clone.run(sync, options);
    expect(clone.dirty()).toBe("");
  }
  await clone.run((ws) => ingest(ws, { force: true }), { settings: { extractor: "rules" } });
  expect(await edgesOf(clone)).toEqual(edges);
  expect(hub.requests).toEqual([]);
});

test("reading again by force writes nothing, and an edit takes back what the document no longer says", async () => {
  const repo = await described();
  await repo.run(sync, NEURAL);
  repo.commit("Update the context graph");
  await repo.run((ws) => ingest(ws, { force: true }), NEURAL);
  expect(repo.dirty()).toBe("");
  repo.commit("Rewrite", { [DOC]: `# Architecture\n\n${SUCCESSION}\n` });
  await repo.run(sync);
  expect(await edgesOf(repo)).not.toContain(EDGE);
  await repo.run(sync, NEURAL);
  expect(await edgesOf(repo)).toEqual(["CentMath supersedes FloatMath"]);
});

test("a language model's reading replaces its edges, in documents and notes, and is never replaced", async () => {
  const repo = await described();
  await repo.run(
    (ws) => contribute(ws, [{ text: IMPLIED.replace("MinIO", "Ceph"), paths: ["api/login"] }]),
    NEURAL,
  );
  await repo.run(ingest, NEURAL);
  expect(await edgesOf(repo)).toEqual(["ThumbService depends_on Ceph", EDGE]);
  await userHome();
  await fakeModel("ollama", () => ({ items: [] }));
  await repo.run(ingest, { settings: { extractor: "ollama" } });
  expect(await edgesOf(repo)).toEqual([]);
  await repo.run((ws) => ingest(ws, { force: true }), NEURAL);
  expect(await edgesOf(repo)).toEqual([]);
});

test("a language model wins too when two clones read at once", async () => {
  const repo = await described();
  repo.commit("Decide", { [DOC]: `# Architecture\n\n${IMPLIED}\n\nCartApi depends on Redis.\n` });
  await repo.run(sync);
  repo.commit("Update the context graph");
  const other = repo.clone("other");
  await repo.run(sync, NEURAL);
  expect(await edgesOf(repo)).toContain(EDGE);
  await userHome();
  await fakeModel("ollama", () => ({ items: [] }));
  await other.run(sync, { settings: { extractor: "ollama" } });
  repo.change(GRAPH, (text) => text + other.read(GRAPH));
  await repo.run(sync, NEURAL);
  expect(await edgesOf(repo)).toEqual(["CartApi depends_on Redis"]);
});

test("the edges of a decision record end when another supersedes it", async () => {
  const repo = await Repo.adopted();
  const record = (title, status, text) => `# ${title}\n\nStatus: ${status}\n\n## Decision\n\n${text}\n`;
  const first = record(
    "1. Store originals",
    "Accepted",
    `We will keep originals apart, because they are large.\n\n${IMPLIED}`,
  );
  repo.commit("Decide", { "docs/adr/0001-originals.md": first });
  await repo.run(sync, NEURAL);
  expect(await edgesOf(repo)).toContain(EDGE);
  const second = record(
    "2. Drop originals",
    "Accepted\n\nSupersedes [1](0001-originals.md)",
    "We will keep no originals, because nobody asks for them.",
  );
  repo.commit("Decide again", { "docs/adr/0002-drop.md": second });
  await repo.run(sync);
  expect(await edgesOf(repo)).not.toContain(EDGE);
});

test("an interrupted run keeps what it has read, and the next reads only the rest", async () => {
  const repo = await described();
  repo.commit("Add notes", {
    "docs/a.md": `# Notes\n\n${"- Yes.\n".repeat(200)}`,
    "docs/z.md": `# Regions\n\n${SUCCESSION}\n`,
  });
  const totals = [];
  const reading = (stop) => {
    const progress = (label, done, total) => {
      if (!label.includes("neural")) return;
      totals.push(total);
      if (stop && done === total - 1) throw new Error("interrupted");
    };
    return repo.run(ingest, {
      ...NEURAL,
      report: { info() {}, warn() {}, fail() {}, detail() {}, progress },
    });
  };
  await expect(reading(true)).rejects.toThrow("interrupted");
  await reading(false);
  expect(totals.at(-1)).toBeLessThan(totals[0]);
  expect(await edgesOf(repo)).toEqual(["CentMath supersedes FloatMath", EDGE]);
});

test("the team's config downloads nothing until the user agrees, and a failed download leaves the rules", async () => {
  const repo = await described();
  repo.change(".context-graph/config.yaml", (text) => `${text}extractor: neural\n`);
  const hub = await withoutModel();
  await repo.run(sync);
  expect(repo.said.join()).toContain("you have not agreed");
  expect(hub.requests).toEqual([]);
  await repo.run(sync, NEURAL);
  expect(hub.requests.map(({ body }) => body)).toEqual([undefined]);
  expect(repo.said.join()).toMatch(/could not be downloaded.*rules alone/);
  expect(repo.read(GRAPH)).not.toContain("neural");
});

test("the built command finds the weights", async () => {
  const { stdout, status } = (await described()).cli(["ingest", "--extractor", "neural"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("The neural extractor inferred 1 edge.")]);
});
