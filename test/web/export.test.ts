import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { contribute } from "../../src/engine/curate/contribute.js";
import { forget } from "../../src/engine/curate/curate.js";
import { exportFile, exportText } from "../../src/engine/explore/export.js";
import { sync } from "../../src/engine/sync/sync.js";
import { ask, BROWSER, open } from "../support/browser.js";
import { decide, TOTAL } from "../support/lesson.js";
import { Repo, scratch } from "../support/repo.js";
import { EXPIRY, MARKUP, STORAGE } from "../support/web.js";

test("a filtered page holds only the chosen items and their history", async () => {
  const repo = await Repo.adopted();
  const [login, store] = [await repo.contribute(EXPIRY), await repo.contribute(STORAGE, "api/store")];
  const notes = [
    { text: "Sessions last a day.", supersedes: login },
    { text: "The pool has nine connections.", supersedes: store },
  ];
  await repo.run((ws) => contribute(ws, notes));
  const { text } = await repo.run((ws) => exportText(ws, "html", { path: "api/login" }));
  const held = [EXPIRY, STORAGE, ...notes.map((note) => note.text)].filter((fact) => text.includes(fact));
  expect(held).toEqual([EXPIRY, "Sessions last a day."]);
});

test("a page replaces an earlier one with the same bytes", async () => {
  const repo = await Repo.adopted(EXPIRY, STORAGE);
  const written = async () =>
    repo.run((ws) => exportFile(ws, "graph.html")).then(() => repo.read("graph.html"));
  const first = await written();
  repo.dropReplica();
  expect(await written()).toBe(first);
});

describe.skipIf(!BROWSER)("the exported page", () => {
  test("works offline as the default export, with markup as text", async () => {
    const repo = await Repo.adopted(EXPIRY, MARKUP);
    const file = join(scratch(), "graph.html");
    writeFileSync(file, repo.cli(["export"]).stdout);
    const { page, requests, shows, visit } = await open(pathToFileURL(file).href, { offline: true });
    await shows(".sidebar nav").toMatch(/^Ask\s+Graph\s+Browse\s+Timeline$/);
    await ask(page, "what about templates?");
    await shows("#cited-1").toContain(MARKUP);
    expect(await page.locator("#bold, img").count()).toBe(0);
    await visit("Graph");
    await page.getByLabel("Search the graph").fill("auditors");
    await page.locator(".listing a").click();
    await shows(".detail").toContain("60%");
    expect(requests).toEqual([pathToFileURL(file).href]);
  });

  test("says when it is filtered, and has the passages that it cites and no others", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const sha = decide(repo);
    const kafka = "We decided to use Kafka instead of RabbitMQ because replays must be possible.";
    const locks = "We chose Postgres advisory locks instead of Redis because Redis drops locks on failover.";
    repo.commit("Write it down", { "ARCHITECTURE.md": `# Architecture\n\n${kafka}\n\n${locks}\n` });
    await repo.run(sync);
    const [{ id: forgotten }] = await repo.items("advisory");
    await repo.run((ws) => forget(ws, forgotten));
    const whole = (await repo.run((ws) => exportText(ws, "html"))).text;
    expect([whole.includes(kafka), whole.includes(locks), whole.includes('"selection"')]).toEqual([
      true,
      false,
      false,
    ]);

    const { file } = await repo.run((ws) =>
      exportFile(ws, "part.html", { path: join(repo.root, "api/orders") }),
    );
    expect(repo.read("part.html")).not.toContain(repo.root);
    const { page, shows, press } = await open(`${pathToFileURL(file).href}#/ask?node=${TOTAL}`, {
      offline: true,
    });
    await shows(".banner").toBe("This is part of the graph: 1 of 3 facts, those about api/orders.");
    await shows("h1").toBe(TOTAL);
    await page.locator(".fact-text").click();
    await shows(".detail .sources").toContain(sha.slice(0, 7));
    await press("Read");
    await shows(".source-text").toMatch(/^Keep totals in integer cents.*until it is shown\.$/s);
    await page.goto(`${pathToFileURL(file).href}#/ask?q=auditors`);
    await shows("main").toContain("Nothing is recorded about that in this part of the graph");
  });
});
