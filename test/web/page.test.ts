import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ask, BROWSER, open } from "../support/browser.js";
import { Repo, scratch } from "../support/repo.js";
import { EXPIRY, MARKUP, PATIENCE, STORAGE, serve } from "../support/web.js";

describe.skipIf(!BROWSER)("the page", () => {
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
    await visit("Teach");
    await shows(".facts").toMatch(/Kafka.*auditors/s);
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
});
