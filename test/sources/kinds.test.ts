import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { weightOf } from "../../src/graph/citation.js";
import { linkOf } from "../../src/graph/forge-links.js";
import { ContextGraphEngine } from "../../src/index.js";
import { Repo } from "../support/repo.js";

const DECISIONS = [
  "We decided to use Kafka for orders, because they must be replayed.",
  "We decided to keep invoices in Postgres, because they need transactions.",
  "We decided to serve thumbnails from Varnish, because resizing is slow.",
];

function open(repo, ...adapters) {
  const engine = new ContextGraphEngine({ cwd: repo.root, adapters });
  onTestFinished(() => engine.close());
  return engine;
}

/** Gives one ticket a page, and fails once before the page `failAt`. */
function tracker({ failAt = -1, kind = "ticket", ...rest } = {}) {
  return {
    name: "tickets",
    texts: [...DECISIONS],
    cursors: [],
    async *read(cursor) {
      this.cursors.push(cursor);
      for (let n = Number(cursor ?? 0); n < this.texts.length; n++) {
        if (n === failAt) {
          failAt = -1;
          throw new Error("The tracker went away.");
        }
        const ref = `SHOP-${n + 1}`;
        const url = `https://tracker.example/${ref}`;
        yield [{ id: ref, kind, ref, title: ref, text: this.texts[n], paths: [], url, cursor: `${n + 1}` }];
      }
    },
    ...rest,
  };
}

const decisions = ({ text }) => ({
  items: text.startsWith("We decided") ? [{ text, category: "decision", paths: [] }] : [],
  entities: [],
  edges: [],
});

function committedText(repo) {
  const home = join(repo.root, ".context-graph");
  return readdirSync(home, { recursive: true })
    .filter((name) => /\.(md|jsonl)$/.test(name))
    .map((name) => readFileSync(join(home, name), "utf8"))
    .join("\n");
}

test("a plug-in's source is cited, linked, weighed and searched as its kind, even without the plug-in", async () => {
  const repo = Repo.create();
  await open(repo, tracker({ weight: 0.3 })).sync();
  expect(committedText(repo)).toContain("source: ticket `SHOP-1`");
  repo.commit("Add the graph");

  const clone = repo.clone("clone");
  const engine = open(clone);
  await engine.sync();
  expect(clone.dirty()).toBe("");
  expect(await clone.items("Kafka")).toMatchObject([
    { confidence: 0.3, sources: [{ kind: "ticket", ref: "SHOP-1", url: "https://tracker.example/SHOP-1" }] },
  ]);
  expect((await engine.read("Kafka", { source: "ticket" })).sources).toMatchObject([
    { kind: "ticket", ref: "SHOP-1" },
  ]);
  expect((await engine.read("Kafka", { source: "document" })).sources).toEqual([]);
});

test.each([
  ["copied", {}],
  ["extracted", { extract: decisions }],
])("an adapter whose texts are %s resumes from its cursor after an interruption", async (_, options) => {
  const repo = await Repo.adopted();
  const tickets = tracker({ failAt: 2, ...options });
  await expect(open(repo, tickets).sync()).rejects.toThrow("The tracker went away.");
  expect(await repo.items("We decided")).toHaveLength(2);
  await open(repo, tickets).sync();
  await open(repo, tickets).sync();
  expect(tickets.cursors).toEqual([undefined, "2", "3"]);
  expect(await repo.items("We decided")).toHaveLength(3);
  expect(committedText(repo)).not.toContain("cursor");
});

test("an adapter starts over when git has taken away what it stored", async () => {
  const repo = await Repo.adopted();
  const tickets = tracker();
  await open(repo, tickets).sync();
  repo.git("checkout", "--", ".");
  rmSync(join(repo.root, ".context-graph/sources"), { recursive: true });
  await open(repo, tickets).sync();
  expect(tickets.cursors).toEqual([undefined, undefined]);
  expect(await repo.items("We decided")).toHaveLength(3);
});

test("an adapter with its own extractor commits what it finds, and its texts are only searchable", async () => {
  const repo = await Repo.adopted();
  const tickets = tracker({ extract: decisions, texts: [DECISIONS[0], "The pelican mascot looks sad."] });
  const engine = open(repo, tickets);
  await engine.sync();
  expect(await repo.items("Kafka")).toMatchObject([{ sources: [{ kind: "ticket", ref: "SHOP-1" }] }]);
  expect((await engine.read("pelican mascot")).sources).toMatchObject([{ kind: "ticket", ref: "SHOP-2" }]);
  expect(committedText(repo)).not.toMatch(/pelican|SHOP-2/);
  expect(existsSync(join(repo.root, ".context-graph/sources"))).toBe(false);

  const emptied = tracker({ extract: decisions, texts: ["", ""] });
  await open(repo, { ...emptied, read: () => emptied.read() }).sync();
  expect(await repo.items("Kafka")).toEqual([]);
  expect((await engine.read("pelican mascot")).sources).toEqual([]);
});

test.each(["note", "commit", "two words"])(
  "a plug-in's source of the kind %s is a document",
  async (kind) => {
    const repo = await Repo.adopted();
    await open(repo, tracker({ kind })).sync();
    expect(await repo.items("Kafka")).toMatchObject([{ sources: [{ kind: "document" }] }]);
  },
);

test.each([0.9, Number.NaN])("the weight %s is refused", async (weight) => {
  await expect(open(await Repo.adopted(), tracker({ weight })).sync()).rejects.toThrow(
    `has the weight ${weight}`,
  );
});

test("a record cannot outweigh a note, or link to anything but the web", () => {
  expect(weightOf("ticket", 5)).toBe(weightOf("note"));
  expect(weightOf("commit", 0.6)).toBe(0.5);
  expect(linkOf({ kind: "ticket", ref: "SHOP-1", url: "javascript:void 0" })).toBeUndefined();
  expect(linkOf({ kind: "commit", ref: "1a2b" }, { forge: "https://forge.example/a" })).toBe(
    "https://forge.example/a/commit/1a2b",
  );
});
