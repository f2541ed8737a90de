import { describe, expect, test } from "vitest";
import { edit, forget } from "../../src/engine/curate/curate.js";
import { reviewQueue } from "../../src/engine/curate/review.js";
import { BROWSER, open } from "../support/browser.js";
import { Repo } from "../support/repo.js";
import { EXPIRY, STORAGE, serve, staleRepo } from "../support/web.js";

const HOUR = "Sessions expire after an hour.";
const DAY = "Sessions expire after a day.";
const policy = (days) =>
  `We decided to refund within ${days} days because the card scheme demands it. Support answers by e-mail.`;

async function staleFact() {
  const { repo, id } = await staleRepo();
  return { repo, id, ...(await open(`${(await serve(repo)).url}/#/review?queue=stale`)) };
}

test("the API answers 409 with the item as it is, unless the client says nothing of what it saw", async () => {
  const repo = await Repo.adopted(EXPIRY);
  const [{ id }] = await repo.items();
  const { api } = await serve(repo);
  const seen = [{ id, text: EXPIRY }];
  await api(`graph/nodes/${id}`, { text: HOUR, seen }, "PATCH");
  const refusal = { status: 409, current: { id, text: HOUR } };
  expect(await api(`graph/nodes/${id}`, { text: DAY, seen }, "PATCH")).toMatchObject(refusal);
  expect(await api(`graph/nodes/${id}/forget`, { seen })).toMatchObject(refusal);
  expect(await api(`graph/nodes/${id}`, { text: DAY }, "PATCH")).toMatchObject({ item: { text: DAY } });
});

test("the API replaces, lists and removes what was uploaded", async () => {
  const { api } = await serve(await Repo.adopted());
  await api("ingest", { title: "Refunds", content: policy(14) });
  expect((await api("ingest", { title: "Refunds", content: policy(30) })).namesakes).toMatchObject([
    { replaced: true },
  ]);
  const form = new FormData();
  form.append("files", new File([policy(60)], "Refunds"));
  form.append("sameName", "keep");
  const [{ id }] = (await api("upload", form)).sources;
  expect((await api("kb/stored")).total).toBe(2);
  await api(`kb/stored/${id}/remove`, {});
  expect((await api("kb/search?q=refund")).chunks).toMatchObject([{ text: policy(30) }]);
  expect(await api(`kb/stored/${id}/remove`, {})).toMatchObject({ status: 404 });
});

describe.skipIf(!BROWSER)("writing in the page", () => {
  test("the second of two tabs is shown both texts, and may then save its own", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const link = `${(await serve(repo)).url}/#/browse?node=${(await repo.items())[0].id}`;
    const [first, second] = [await open(link), await open(link)];
    for (const [tab, text] of [
      [first, HOUR],
      [second, DAY],
    ]) {
      await tab.press("Edit");
      await tab.page.getByLabel("The fact").fill(text);
    }
    await first.page.locator(".editor select").selectOption("architecture");
    await first.press("Save");
    await second.shows(".detail h2").toBe(HOUR);
    await second.press("Save");
    await second
      .shows(".editor")
      .toMatch(/Someone changed this fact.*It now says\s+Sessions expire after an hour/s);
    expect(await second.page.locator(".editor textarea").inputValue()).toBe(DAY);
    expect(await repo.items()).toMatchObject([{ text: HOUR }]);
    await second.press("Save mine over it");
    await first.shows(".detail h2").toBe(DAY);
    expect(await repo.items()).toMatchObject([{ text: DAY, category: "architecture" }]);
  });

  test("an open form outlives its fact's place in the list, and Escape", async () => {
    const { repo, id, page, press, shows } = await staleFact();
    await page.locator(".walk .fact-text").click();
    await press("Supersede");
    await page.getByLabel("What holds now").fill(STORAGE);
    await repo.run((ws) => forget(ws, id));
    await shows("main").not.toContain("64 parts");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+Enter");
    await shows(".editor").toContain("This fact was forgotten");
    expect(await page.getByLabel("What holds now").inputValue()).toBe(STORAGE);
  });

  test("confirming a text that the code contradicts leads to Edit, which checks paths", async () => {
    const { repo, page, press, shows } = await staleFact();
    await press("Confirm");
    await shows(".editor").toContain("Its text gives 64, and MAX_PARTS is 128.");
    expect(await repo.items()).toMatchObject([{ status: "stale" }]);
    await page.locator(".editor textarea").fill("The store refuses more than 128 parts.");
    await page.getByLabel("Files or folders").fill("api/limits.ts");
    await press("Save");
    await shows(".editor").toMatch(/api\/limits.ts does not exist.*Do you mean api\/store\/limits.ts/s);
    await page.getByLabel("Files or folders").fill("api/store/limits.ts");
    await press("Save");
    await shows(".toast").toContain("Saved.");
    expect(await repo.items("128")).toMatchObject([{ status: "active" }]);
  });

  test("a fact's globs are in its form, and survive a new path", async () => {
    const repo = await Repo.adopted(EXPIRY);
    const [{ id }] = await repo.items();
    await repo.run((ws) => edit(ws, id, { paths: ["api/**/*.{ts,js}"] }));
    const { page, press, shows } = await open(`${(await serve(repo)).url}/#/browse?node=${id}`);
    await press("Edit");
    const box = page.getByLabel("Files or folders");
    await box.fill(`${await box.inputValue()}, README.md`);
    await press("Save");
    await shows(".toast").toContain("Saved.");
    expect(await repo.items()).toMatchObject([{ paths: ["README.md"], globs: ["api/**/*.{ts,js}"] }]);
  });

  test("a revised upload replaces the first, which can be kept after all, read alone and removed", async () => {
    const repo = await Repo.adopted();
    const { page, press, shows, visit } = await open(`${(await serve(repo)).url}/#/teach`);
    const choose = (text) =>
      page
        .getByLabel("Choose files")
        .setInputFiles({ name: "policy.md", mimeType: "text/markdown", buffer: Buffer.from(text) });
    await choose(policy(14));
    await shows(".stored").toContain("policy.md");
    await choose(policy(30));
    await shows(".namesake").toContain("Replaced the policy.md of");
    expect(await repo.items()).toMatchObject([{ text: expect.stringContaining("30 days") }]);

    await page.getByLabel("One fact").fill("Half a thought");
    await visit("Browse");
    await visit("Teach");
    await press("Keep both");
    await shows(".stored strong").toBe("policy.md\npolicy.md");
    expect(await page.getByLabel("One fact").inputValue()).toBe("Half a thought");
    await press("Read");
    await shows(".stored .source-text").toMatch(/^We decided[^\n]*e-mail\.$/);
    await press("Remove");
    await shows(".toast").toContain("Removed policy.md and 1 fact.");
    expect(await repo.items()).toHaveLength(1);
    await press("Undo");
    await shows(".stored strong").toBe("policy.md\npolicy.md");
  });

  test("a forgotten sentence is marked in Ask and in Read", async () => {
    const repo = await Repo.adopted();
    const { url, api } = await serve(repo);
    const { items } = await api("ingest", { title: "Refunds", content: policy(14) });
    const { page, press, shows } = await open(`${url}/#/ask?q=how+does+support+answer&node=${items[0]}`);
    await press("Forget");
    await shows("main blockquote").toBe("[The team withdrew a statement here.] Support answers by e-mail.");
    await page.locator("main").getByRole("button", { name: "Read", exact: true }).click();
    await shows("main .facts .source-text").toContain("[The team withdrew a statement here.]");
  });

  test("a note from the page is a person's, and waits for no review", async () => {
    const repo = await Repo.adopted();
    const { page, press, shows } = await open(`${(await serve(repo)).url}/#/teach`);
    await page.getByLabel("One fact").fill(EXPIRY);
    await press("Add the fact");
    await shows(".toast").toContain("Learned.");
    expect((await repo.run(reviewQueue)).waiting).toEqual([]);
  });
});
