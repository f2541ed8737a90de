import { describe, expect, test } from "vitest";
import { dismissConflict } from "../../src/engine/curate/conflicts.js";
import { contribute } from "../../src/engine/curate/contribute.js";
import { edit, forget } from "../../src/engine/curate/curate.js";
import { reviewQueue } from "../../src/engine/curate/review.js";
import { sync } from "../../src/engine/sync/sync.js";
import { BROWSER, open } from "../support/browser.js";
import { Repo } from "../support/repo.js";
import { EXPIRY, manyFacts, STORAGE, serve, staleRepo } from "../support/web.js";

const CURRENT = ".walk [aria-current] .fact-text";

describe.skipIf(!BROWSER)("Review", () => {
  test("takes keys faster than it can save them, in order, and undoes them one by one", async () => {
    const repo = await Repo.adopted();
    await repo.run((ws) => contribute(ws, manyFacts(70), "tester"));
    const queued = (await repo.run(reviewQueue)).waiting.map(({ text }) => text);
    const { page, shows, visit } = await open(`${(await serve(repo)).url}/#/review`);
    await shows(CURRENT).toBe(queued[0]);
    await page.keyboard.type(`j${"aaaad".repeat(10)}`);
    await shows(CURRENT).toBe(queued[51]);
    await shows(".tally").toBe("40 accepted, 10 dropped");
    await visit("Browse");
    await page.goBack();
    await shows(CURRENT).toBe(queued[51]);
    await page.keyboard.type("uu");
    await shows(CURRENT).toBe(queued[49]);
    await shows(".tabs").toMatch(/To review 22\b.*Forgotten 9\b/s);
    const waiting = (await repo.run(reviewQueue)).waiting.map(({ text }) => text);
    expect(waiting).toEqual([queued[0], ...queued.slice(49)]);
    const dropped = (await repo.items("", true)).filter(({ status }) => status === "forgotten");
    expect(dropped.map(({ text }) => text).sort()).toEqual(
      queued.filter((_, at) => at && at < 50 && at % 5 === 0).sort(),
    );
  });

  test("shows the change under a stale fact, edits it, undoes that, and confirms it", async () => {
    const { repo, sha } = await staleRepo("", "The store refuses more parts.");
    const { page, shows } = await open(`${(await serve(repo)).url}/#/review`);
    await shows(".evidence").toMatch(
      new RegExp(`MAX_PARTS was 64 and is now 128.*Raise it\\s+${sha.slice(0, 7)}`, "s"),
    );
    await shows(".line.removed").toContain("MAX_PARTS = 64");
    await page.keyboard.type("ae");
    await page.getByLabel("The fact").fill("`MAX_PARTS` is 128, as a dad said.");
    await page.keyboard.press("Control+Enter");
    await shows("main").toContain("There is nothing to review");
    await shows(".editor").toBe("");
    await page.keyboard.press("u");
    await shows(CURRENT).toBe("The store refuses more parts.");
    await page.keyboard.press("c");
    await shows(".tabs").toMatch(/To review 0.*Unpublished 1/s);
    expect(await repo.items()).toMatchObject([{ text: "The store refuses more parts.", status: "active" }]);
  });

  test("answers once for a key that is held, and brings back an item that could not be saved", async () => {
    const repo = await Repo.adopted(EXPIRY, STORAGE);
    const [first, second] = (await repo.run(reviewQueue)).waiting;
    const { page, shows } = await open(`${(await serve(repo)).url}/#/review`);
    await page.route("**/nodes/*/review", async (route) => {
      await repo.run((ws) => edit(ws, first.id, { text: "Sessions last a day." }, "tester"));
      await route.continue();
    });
    await shows(CURRENT).toBe(first.text);
    for (const _ of [1, 2, 3]) await page.keyboard.down("d");
    await shows(".answers .failure").toContain("was edited since you saw it");
    await shows(".walk").toContain("Sessions last a day.");
    await shows(CURRENT).toBe(second.text);
    expect(await repo.items()).toHaveLength(2);
  });

  test("takes an open receipt along, and answers nothing behind another fact's", async () => {
    const repo = await Repo.adopted(EXPIRY, STORAGE);
    const [first, second] = (await repo.run(reviewQueue)).waiting;
    const { page, shows } = await open(`${(await serve(repo)).url}/#/review?node=${second.id}`);
    await shows(CURRENT).toBe(first.text);
    await page.keyboard.press("d");
    await page.keyboard.press("Escape");
    await shows(".detail").toBe("");
    await page.locator(CURRENT).press("Enter");
    await shows(".detail h2").toBe(first.text);
    await page.keyboard.press("a");
    await shows(".detail h2").toBe(second.text);
    await shows(".tally").toBe("1 accepted");
  });

  test("follows a dismissed conflict and a sync, which change no fact", async () => {
    const repo = await Repo.adopted(EXPIRY);
    await repo.contribute(EXPIRY.replace("15", "30"));
    await repo.run(sync);
    const [a, b] = await repo.items();
    const { shows } = await open(`${(await serve(repo)).url}/#/review`);
    await shows(".tabs").toMatch(/Conflicting 1.*Unpublished 0/s);
    await repo.run((ws) => dismissConflict(ws, a.id, b.id));
    await shows(".tabs").toMatch(/Conflicting 0.*Unpublished 1/s);
    await repo.run(sync);
    await shows(".tabs").toContain("Unpublished 0");
  });

  test("finds a forgotten fact from a search that missed it, and restores it", async () => {
    const repo = await Repo.adopted(EXPIRY, STORAGE, "We deploy on Tuesdays.");
    for (const { id } of await repo.items("Sessions")) await repo.run((ws) => forget(ws, id));
    await repo.publish();
    const { page, shows, press } = await open(`${(await serve(repo)).url}/#/browse?q=auditors`);
    await page.getByText("Look among forgotten facts").click();
    await shows(".fact-text").toBe(EXPIRY);
    await press("Restore");
    await shows(".tabs").toContain("Forgotten 1");
    expect(await repo.items("Sessions")).toMatchObject([{ text: EXPIRY }]);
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

  test("queues a fact whose code is gone until it gets new paths", async () => {
    const repo = await Repo.adopted(EXPIRY);
    repo.git("rm", "-qrf", "api/login");
    repo.commit("Drop the login");
    await repo.run(sync);
    const { page, shows, press } = await open(`${(await serve(repo)).url}/#/review`);
    await press("Edit");
    await page.getByLabel("Files or folders").fill("api/store");
    await press("Save");
    await shows(".tabs").toMatch(/To review 0.*Unpublished 1/s);
    expect(await repo.items()).toMatchObject([{ status: "active", paths: ["api/store"] }]);
  });
});
