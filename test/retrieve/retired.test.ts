import { describe, expect, test } from "vitest";
import { contribute } from "../../src/engine/curate/contribute.js";
import { edit, forget, restore } from "../../src/engine/curate/curate.js";
import { merge } from "../../src/engine/curate/merge.js";
import { purge } from "../../src/engine/curate/purge.js";
import { guard } from "../../src/engine/guard/guard.js";
import { ask as written } from "../../src/engine/read/ask.js";
import { why } from "../../src/engine/read/why.js";
import { sync } from "../../src/engine/sync/sync.js";
import { itemId } from "../../src/graph/ids.js";
import { passages } from "../../src/operations/handlers/passages.js";
import { applyRulings } from "../../src/retrieve/rulings.js";
import { ask, itemsOf } from "../support/ask.js";
import { Repo } from "../support/repo.js";
import { requestServer } from "../support/request-server.js";

const NEW = "Invoices go out each night, by the ledger's own job.";
const QUESTION = "is polling used for invoices, or webhooks?";
const REASON =
  "We chose polling for invoices instead of webhooks, because after an outage the bank dropped its callbacks and customers were never billed.";
const GUIDE = `# Billing

The office that sends invoices is in Leeds.
We decided to use **polling** for invoices instead of [webhooks](https://example.com/hooks),
because the bank drops callbacks. Ask Finance for access.

- Never round a total before tax, because the auditors add the lines.
`;
const CODE = "export const pollInvoices = () => setInterval(fetchInvoices, 60_000);\n";

const RULINGS = {
  forget: (ws, id) => forget(ws, id),
  edit: (ws, id) => edit(ws, id, { text: NEW }),
  supersede: (ws, id) => contribute(ws, [{ text: NEW, supersedes: id }]),
  purge: (ws, id) => purge(ws, id),
};
const SOURCES = {
  document: (repo) => repo.commit("Describe", { "docs/billing.md": GUIDE }),
  commit: (repo) => repo.commit(`Poll for invoices\n\n${REASON}`, { "api/orders/poll.ts": CODE }),
  async "pull-request"(repo) {
    const forge = await requestServer("github");
    const commit = repo.commit("Poll", { "api/orders/poll.ts": CODE });
    forge.add({ title: "Poll for invoices", text: `Decision: ${REASON}`, commit });
    forge.host(repo);
  },
};

async function stated(kind) {
  const repo = await Repo.adopted();
  await SOURCES[kind](repo);
  await repo.run(sync);
  const [{ id, sources }] = await repo.items("callbacks");
  const read = async () =>
    (await repo.run((ws) => passages(ws, sources[0]))).passages.map(({ text }) => text).join("\n");
  return { repo, id, read };
}

describe.each(Object.keys(SOURCES))("a sentence of a %s", (kind) => {
  test.each(Object.keys(RULINGS))("does not come back after %s", async (ruling) => {
    const { repo, id, read } = await stated(kind);
    await repo.run((ws) => RULINGS[ruling](ws, id));
    const bundle = await ask(repo, QUESTION);
    expect(JSON.stringify(bundle.chunks.filter(({ history }) => !history))).not.toContain("callbacks");
    expect(JSON.stringify(await repo.run((ws) => written(ws, QUESTION)))).not.toContain("callbacks");
    if (ruling === "edit" || ruling === "supersede") expect(itemsOf(bundle)).toContain(NEW);
    if (ruling === "purge") expect(await read()).not.toContain("callbacks");
    else expect(await read()).toMatch(/\[The team (withdrew|corrected|superseded) /);
  });
});

test("the rest of a document stands, and restore brings the sentence back", async () => {
  const { repo, id, read } = await stated("document");
  await repo.run((ws) => forget(ws, id));
  const [{ text }] = (await ask(repo, "which office sends invoices?")).chunks;
  expect(text).toContain(
    "in Leeds. [The team withdrew a statement here.] Ask Finance for access.\n\n- Never round",
  );
  await repo.run((ws) => restore(ws, id));
  expect(await read()).toBe(GUIDE.trim());
});

test("a sentence goes with the item that it was merged into, and with a note in its words", async () => {
  const { repo, id, read } = await stated("document");
  const twin = await repo.contribute("Invoices are polled.");
  await repo.run((ws) => merge(ws, twin, id));
  expect(await read()).toContain("callbacks");
  const note = await repo.contribute("The office that sends invoices is in Leeds.");
  for (const each of [twin, note]) await repo.run((ws) => forget(ws, each));
  expect((await ask(repo, "the office that sends invoices, and access from Finance")).prompt).not.toMatch(
    /in Leeds|callbacks/,
  );
});

test.each(["forget", "edit", "purge"])(
  "why and the guard do not quote a commit's reason after %s",
  async (ruling) => {
    const { repo, id } = await stated("commit");
    const patch = `--- a/api/orders/poll.ts\n+++ b/api/orders/poll.ts\n@@ -1 +1 @@\n-${CODE}+export const listen = () => onWebhook();\n`;
    const told = async () => [
      JSON.stringify(await repo.run((ws) => why(ws, "api/orders/poll.ts:1"))),
      JSON.stringify(await repo.run((ws) => guard(ws, { patch }))),
    ];
    for (const text of await told()) expect(text).toContain("callbacks");
    await repo.run((ws) => RULINGS[ruling](ws, id));
    for (const text of await told()) expect(text).not.toContain("callbacks");
  },
);

describe("finding an item in a passage", () => {
  const [BILLING, SEARCH] = ["billing at three", "search at five"].map(
    (cap) => `We cap retries for ${cap}, because the provider bans us.`,
  );
  const ruling = (text, fate, more = {}) => ({ id: itemId(text), text, fate, where: "L1", ...more });

  test("leaves a sentence that only resembles it", () => {
    const { rest } = applyRulings({ text: `${BILLING} ${SEARCH}`, where: "L1" }, [
      ruling(BILLING, "forgotten"),
    ]);
    expect(rest).toBe(SEARCH);
  });

  test("leaves a document that was brought in line with the edit", () => {
    const edited = ruling(BILLING, "corrected", { text: SEARCH, edited: true });
    expect(applyRulings({ text: `${SEARCH} Ask Finance first.`, where: "L1" }, [edited]).cuts).toEqual([]);
  });

  test("takes the whole bullet at its line if nothing else tells its words", () => {
    const purged = { id: "0", fate: "forgotten", where: "L11" };
    const { text } = applyRulings({ text: "- One.\n- The key is\n  hunter2.\n- Three.", where: "L10" }, [
      purged,
    ]);
    expect(text).toBe("- One.\n- [The team withdrew a statement here.]\n- Three.");
  });

  test("finds what a model put in other words", () => {
    const retold = ruling("Billing retries are limited to three: the provider bans us.", "forgotten", {
      where: undefined,
    });
    expect(applyRulings({ text: `The office is in Leeds. ${BILLING}` }, [retold]).rest).toBe(
      "The office is in Leeds.",
    );
  });
});
