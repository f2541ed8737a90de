import { describe, expect, test, vi } from "vitest";
import { forget } from "../../src/engine/curate/curate.js";
import { sync } from "../../src/engine/sync/sync.js";
import { metricsSnapshot } from "../../src/engine/workspace/metrics.js";
import { ask, BROWSER, open } from "../support/browser.js";
import { fakeModel, userHome } from "../support/model-repo.js";
import { GRAPH, Repo } from "../support/repo.js";
import { EXPIRY, PATIENCE, STORAGE, serve } from "../support/web.js";

const QUESTION = "/#/ask?q=why+do+sessions+expire";
const WRITTEN = { sentences: [{ text: "The auditors require it.", cites: [1] }] };

describe.skipIf(!BROWSER)("Ask", () => {
  test("answers a question with numbered facts, each with a receipt", async () => {
    const { page, shows } = await open((await serve(await Repo.adopted(EXPIRY, STORAGE))).url);
    await ask(page, "what do the auditors require?");
    await shows("#cited-1").toContain(EXPIRY);
    await page.locator("#cited-1 .fact-text").click();
    await shows(".detail").toMatch(
      /Confidence\s+60%\s+Observed\s+1 time\s+Valid\s+Since .*origin via tester/s,
    );
    await ask(page, "zeppelins");
    await shows("main").toContain("Nothing is recorded about that");
  });

  test("calls a model only when asked, keeps its answer through Back, and drops it with its facts", async () => {
    const repo = await Repo.adopted(EXPIRY);
    await userHome();
    const prompts = await fakeModel("ollama", () => WRITTEN);
    const { page, shows, press, visit } = await open((await serve(repo)).url + QUESTION);
    await shows("#cited-1").toContain(EXPIRY);
    expect(prompts).toEqual([]);
    await press("Write an answer");
    await shows(".answer").toMatch(/The auditors require it\.\s+1/);
    await press("1");
    await shows("#cited-1:focus").toContain(EXPIRY);
    await visit("Browse");
    await page.goBack();
    await shows(".answer").toContain("The auditors require it.");
    await repo.contribute("Sessions of admins expire at midnight.");
    await shows("main").toMatch(/facts have changed.*midnight/s);
    expect(await page.locator(".answer").count()).toBe(0);
    expect(prompts).toHaveLength(1);
  });

  test("gives a model's own failure, and tries again", async () => {
    const repo = await Repo.adopted(EXPIRY);
    await userHome();
    let reply = { status: 400, body: { error: "the model is still loading" } };
    await fakeModel("ollama", () => reply);
    const { shows, press } = await open((await serve(repo)).url + QUESTION);
    await press("Write an answer");
    await shows(".failure").toMatch(/llama3.2 failed.*still loading/);
    await shows("#cited-1").toContain(EXPIRY);
    reply = WRITTEN;
    await press("Write an answer");
    await shows(".answer").toContain("The auditors require it.");
    await shows(".failure").toBe("");
  });

  test("says that there is no model or no key, whatever else the search warned of", async () => {
    const repo = await Repo.adopted(EXPIRY);
    await userHome();
    repo.change(GRAPH, (text) => `${text}{damaged\n`);
    const { url, api } = await serve(repo);
    expect((await api("ask", { question: "sessions" })).warnings).toHaveLength(1);
    const { shows, press } = await open(url + QUESTION);
    await press("Write an answer");
    await shows(".failure").toBe("No model is set up to write answers. context-graph setup chooses one.");
    vi.stubEnv("CONTEXT_GRAPH_EXTRACTOR", "openrouter");
    const keyless = await open((await serve(repo)).url + QUESTION);
    await keyless.press("Write an answer");
    await keyless.shows(".failure").toContain("OPENROUTER_API_KEY");
  });

  test("follows changes and asks again, and Activity counts only what a person asked", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const { url, api } = await serve(repo);
    const { page, shows, visit } = await open(url);
    const queries = async () =>
      (await repo.run(metricsSnapshot)).events.filter(({ type }) => type === "query");
    await ask(page, "sessions");
    await shows(".facts").toContain(EXPIRY);
    const id = await repo.contribute(STORAGE);
    await shows(".facts").toContain(STORAGE);
    await repo.run((ws) => forget(ws, id));
    await shows(".facts").not.toContain(STORAGE);
    await visit("Browse");
    await page.goBack();
    await shows(".facts").toContain(EXPIRY);
    // A commit that teaches nothing changes no file of the graph.
    repo.commit("Rename the sessions table", { "api/login/table.sql": "select 1;\n" });
    await ask(page, "sessions");
    await shows("main").toContain("Rename the sessions table");
    await expect.poll(queries, PATIENCE).toHaveLength(2);
    const tokens = (await queries()).reduce((sum, event) => sum + event.tokens, 0);
    await api("kb/search?q=sessions");
    await visit("Activity");
    await shows("[aria-label='Query time'].chart").toContain("median of 3 queries");
    await shows("[aria-label='Tokens served'].chart").toMatch(
      new RegExp(`\\b${tokens}\\s+tokens\\s+in 2 answers`),
    );
  });

  test("Read gives all of a long document, opened at the passage that is cited", async () => {
    const repo = await Repo.adopted();
    const sections = Array.from(
      { length: 1100 },
      (_, at) => `## Step ${at}\n\nTurn valve number ${at} slowly.\n`,
    );
    sections[1050] = "## Airships\n\nThe zeppelin is moored at the north mast.\n";
    repo.commit("Add the manual", { "docs/manual.md": `# Manual\n\n${sections.join("\n")}` });
    await repo.run(sync);
    const { page, shows, press } = await open(`${(await serve(repo)).url}/#/ask?q=zeppelin`);
    await press("Read");
    await shows(".source-text p:last-child").toContain("number 1099");
    await shows(".source-text [aria-current]").toContain("zeppelin");
    const distance = async () =>
      (await page.locator(".source-text [aria-current]").boundingBox()).y -
      (await page.locator("div.source-text").boundingBox()).y;
    await expect.poll(async () => Math.abs(await distance()), PATIENCE).toBeLessThan(40);
  });
});
