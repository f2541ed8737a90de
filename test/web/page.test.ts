import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { sync } from "../../src/engine/sync/sync.js";
import { BROWSER, open } from "../support/browser.js";
import { fakeModel, userHome } from "../support/model-repo.js";
import { Repo, scratch } from "../support/repo.js";
import { EXPIRY, PATIENCE, STORAGE, serve } from "../support/web.js";

const MARKUP = 'Templates keep </script><!-- <b id="bold">tags</b> &amp; <img src="x.png"> as they are.';

async function ask(page, question) {
  await page.getByLabel("Question").fill(question);
  await page.keyboard.press("Enter");
}

describe.skipIf(!BROWSER)("the page", () => {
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

  test("calls a model only when asked for a written answer", async () => {
    const repo = await Repo.adopted(EXPIRY);
    await userHome();
    const prompts = await fakeModel("ollama", () => ({
      sentences: [{ text: "The auditors require it.", cites: [1] }],
    }));
    const { shows, press } = await open(`${(await serve(repo)).url}/#/ask?q=why+do+sessions+expire`);
    await shows("#cited-1").toContain(EXPIRY);
    expect(prompts).toEqual([]);
    await press("Write an answer");
    await shows(".answer").toMatch(/The auditors require it\.\s+1/);
  });

  test("starts empty, and learns a fact and a folder of documents", async () => {
    const repo = Repo.create();
    const { page, shows, press, visit } = await open((await serve(repo)).url);
    await shows("main").toContain("No facts yet");
    await visit("Teach");
    await page.getByLabel("One fact").fill(EXPIRY);
    await page.getByLabel("Files or folders").fill("../sibling");
    await press("Add the fact");
    await shows(".failure").toContain("outside the project");
    await page.getByLabel("Files or folders").fill("api/login");
    await press("Add the fact");
    await shows(".facts").toContain(EXPIRY);
    expect(await repo.items()).toMatchObject([{ text: EXPIRY, paths: ["api/login"] }]);

    const folder = scratch();
    writeFileSync(
      join(folder, "call.md"),
      "We decided to use Kafka instead of RabbitMQ because replays must be possible.",
    );
    writeFileSync(join(folder, "broken.pdf"), "not a PDF");
    writeFileSync(join(folder, "logo.png"), "");
    await page.getByLabel("Choose a folder").setInputFiles(folder);
    await shows(".drop").toMatch(/Read 1 document and found 1 new fact.*broken\.pdf/s);
    expect(await page.locator(".drop .failure").count()).toBe(1);
    await shows(".facts").toContain("Kafka");
    await visit("Activity");
    await shows("[aria-label=Ingestion].chart").toMatch(/1\s+new facts/);
  });

  test("edits, forgets, restores and supersedes a fact", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const { page, shows, press, visit } = await open((await serve(repo)).url);
    await page.getByText(EXPIRY).click();
    await press("Edit");
    await page.getByLabel("The fact").fill("Sessions expire after an hour.");
    await press("Save");
    await shows("main").toContain("after an hour");
    await press("Forget");
    await shows(".detail .badge").toBe("forgotten");
    await press("Undo");
    await press("Supersede");
    await page.getByLabel("What holds now").fill(STORAGE);
    await press("Supersede it");
    await shows(".detail h2").toBe(STORAGE);
    await visit("Timeline");
    await shows(".month").toMatch(/after an hour.*superseded/s);
    expect(await repo.items("hour", true)).toMatchObject([{ status: "superseded" }]);
  });

  test("queues a fact whose code is gone until it gets new paths", async () => {
    const repo = await Repo.adopted(EXPIRY);
    repo.git("rm", "-qrf", "api/login");
    repo.commit("Drop the login");
    await repo.run(sync);
    const { page, shows, press } = await open(`${(await serve(repo)).url}/#/review`);
    await press("Edit");
    await page.getByLabel("Files or folders").fill("api/store");
    await press("Save");
    await shows(".tabs").toMatch(/Stale 0.*Unpublished 1/s);
    expect(await repo.items()).toMatchObject([{ status: "active", paths: ["api/store"] }]);
  });

  test("says what changed under a stale fact, and confirms it", async () => {
    const repo = await Repo.adopted();
    repo.commit("Add a limit", { "api/store/limits.ts": "export const MAX_PARTS = 64;\n" });
    const id = await repo.contribute("The store refuses more parts.", "api/store/limits.ts:1");
    const sha = repo.commit("Raise it", { "api/store/limits.ts": "export const MAX_PARTS = 128;\n" });
    await repo.run(sync);
    const { page, shows } = await open(`${(await serve(repo)).url}/#/review?node=${id}`);
    await shows(".pairs").toMatch(new RegExp(`MAX_PARTS was 64 and is now 128\\s*${sha.slice(0, 7)}`));
    await page.getByRole("button", { name: "Confirm" }).first().click();
    await shows(".tabs").toMatch(/Stale 0.*Unpublished 1/s);
  });

  test("settles a conflict in favour of the older fact", async () => {
    const repo = await Repo.adopted(EXPIRY);
    await repo.contribute(EXPIRY.replace("15", "30"));
    const { page, shows } = await open(`${(await serve(repo)).url}/#/review?queue=conflicts`);
    await shows(".conflict h2").toBe("They differ in number");
    await page.locator(".fact", { hasText: EXPIRY }).getByText("Only this holds").click();
    await shows("main").toContain("No two facts seem to disagree");
    expect(await repo.items()).toMatchObject([{ text: EXPIRY }]);
  });

  test("says when a taught fact is a paraphrase, and can store it all the same", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const embedder = {
      model: "one-meaning",
      embed: async (texts) => texts.map(() => Array(32).fill(1)),
    };
    const { url } = await serve(repo, { plugins: { embedder } });
    const { page, shows, press } = await open(`${url}/#/teach`);
    const reworded = EXPIRY.replace("the auditors", "auditors");
    await page.getByLabel("One fact").fill(reworded);
    await press("Add the fact");
    await shows(".toast").toContain("yours are not stored");
    await press("Store mine too");
    await shows(".facts").toContain(reworded);
    expect(await repo.items()).toHaveLength(2);
  });

  test("follows the command line, and a server that comes back", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const server = await serve(repo);
    const { shows } = await open(`${server.url}/#/browse`);
    await shows(".state").toBe("Live");
    repo.cli(["contribute", STORAGE, "--path", "api/store"]);
    await shows(".tree").toContain("store");
    await server.close();
    await shows(".banner").toContain("The server does not answer");
    await repo.contribute(MARKUP);
    await serve(repo, { port: Number(new URL(server.url).port) });
    await shows(".facts").toContain(MARKUP);
  });

  test("draws, searches and filters the graph, by keyboard too, in either theme", async () => {
    const { page, shows, press } = await open((await serve(await Repo.adopted(EXPIRY, STORAGE))).url, {
      colorScheme: "dark",
    });
    await shows(".facts").toContain(EXPIRY);
    await page.keyboard.press("2");
    const drawn = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const before = await drawn();
    await page.keyboard.press("/");
    await page.keyboard.type("redis");
    await shows(".listing h2").toBe("2 matches");
    await page.getByRole("button", { name: "Artifact" }).click();
    await shows(".listing h2").toBe("1 match");
    expect(await drawn()).not.toBe(before);
    await page.locator(".listing a").click();
    await shows(".detail").toContain("PostgreSQL");
    await page.keyboard.press("Escape");
    await shows(".detail").toBe("");
    await press("Light theme");
    await page.reload();
    await expect.poll(() => page.locator("html").getAttribute("data-theme"), PATIENCE).toBe("light");
  });

  test("shows markup in a fact as text on every screen", async () => {
    const repo = await Repo.adopted();
    const id = await repo.contribute(MARKUP);
    const { url } = await serve(repo);
    const { page, shows } = await open(url);
    for (const screen of [
      "ask?q=templates&",
      "graph?",
      "browse?",
      "timeline?",
      "review?queue=unpublished&",
    ]) {
      await page.goto(`${url}/#/${screen}node=${id}`);
      await shows(".detail h2").toBe(MARKUP);
      if (screen !== "graph?") await shows("main").toContain(MARKUP);
      expect(await page.locator("#bold, img").count()).toBe(0);
    }
  });

  test("asks for the token, and takes it out of the share link", async () => {
    const { url, links } = await serve(await Repo.adopted(EXPIRY), { allowHosts: ["graph.test"] });
    const { page, shows } = await open(url);
    await shows("main").toContain("needs a token");
    await page.goto(links[0]);
    await page.getByText(EXPIRY).waitFor();
    expect(page.url()).not.toContain("token");
    await ask(page, "auditors");
    await shows("#cited-1").toContain(EXPIRY);
  });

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
});
