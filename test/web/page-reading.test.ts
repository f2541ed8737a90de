import { describe, expect, test } from "vitest";
import { contribute } from "../../src/engine/curate/contribute.js";
import { sync } from "../../src/engine/sync/sync.js";
import { BROWSER, open } from "../support/browser.js";
import { MISTAKE, POOL, REASON, teachLesson } from "../support/lesson.js";
import { shared } from "../support/lifetime.js";
import { EXPIRY, LIMITS, MARKUP, manyFacts, PATIENCE, STORAGE, serve, staleRepo } from "../support/web.js";

const TEMPLATE = "api/login/template.html";
const OLD = "Sessions last a week.";

describe.skipIf(!BROWSER)("reading in the page", () => {
  const site = shared(async () => {
    const { repo, id: stale } = await staleRepo();
    const sha = teachLesson(repo);
    const filler = Array.from({ length: 200 }, (_, at) => `<p>${at}</p>\n`).join("");
    repo.commit("Add a template", { [TEMPLATE]: `${filler}${MARKUP}\n${"x".repeat(300)}\u202e\n` });
    const old = await repo.contribute(OLD);
    const notes = [
      ...manyFacts(50),
      { text: EXPIRY, paths: ["api/login"], supersedes: old },
      { text: STORAGE, paths: ["api/store", "api/orders"] },
      { text: "Logins are logged.", paths: ["api/login"] },
      { text: MARKUP, paths: [`${TEMPLATE}:201`] },
    ];
    const markup = (await repo.run((ws) => contribute(ws, notes, "tester"))).items.at(-1).id;
    await repo.run(sync);
    return { repo, stale, markup, sha, url: (await serve(repo)).url };
  });
  const at = (hash, options) => open(`${site.url}/#/${hash}`, options);

  test.each([
    ["browse", "Filter", "main .fact-text"],
    ["timeline", "Filter", "main .fact-text"],
    ["graph", "Search the graph", ".listing a"],
  ])("%s keeps its search through Back and a reload, as one step", async (screen, label, found) => {
    const { page, shows, visit } = await at("teach");
    await page.goto(`${site.url}/#/${screen}`);
    await page.getByLabel(label).pressSequentially("the auditors");
    await shows(found).toBe(EXPIRY);
    await visit("Activity");
    await page.goBack();
    await page.reload();
    await shows(found).toBe(EXPIRY);
    expect(await page.getByLabel(label).inputValue()).toBe("the auditors");
    await page.goBack();
    await shows("h1").toBe("Teach");
  });

  test("a long list says what is left, and Back finds it as long and as far down", async () => {
    const { page, shows, visit } = await at("browse?at=api/orders");
    await shows(".page .more").toMatch(/11 left/);
    await page.locator(".page .more").click();
    await page.locator(".fact .path a").nth(45).scrollIntoViewIfNeeded();
    const top = () =>
      page.locator(".scroller").evaluate(async (box) => {
        await new Promise(requestAnimationFrame);
        return box.scrollTop;
      });
    const before = await top();
    expect(before).toBeGreaterThan(1000);
    await visit("Ask");
    await page.goBack();
    await expect.poll(top, PATIENCE).toBe(before);
    expect(await page.locator(".fact").count()).toBe(51);
  });

  test("a path as the node opens its code, and a path with no fact says so", async () => {
    const { page, shows } = await at(`graph?node=${POOL}`);
    await shows("h1").toContain("pool.ts");
    await page.goto(`${site.url}/#/ask?node=api/nowhere.ts`);
    await shows(".failure").toContain('Git tracks no "api/nowhere.ts"');
    await page.goto(`${site.url}/#/browse?at=api/nowhere`);
    await shows(".note").toContain("No fact is filed under api/nowhere");
  });

  test("a group says how much of its folder it holds, and leads to all of it", async () => {
    const { page, shows } = await at("graph?group=folder+api&hide=Artifact");
    const total = (await site.repo.items()).length;
    await shows(".listing").toMatch(new RegExp(`\\d of ${total}\\. The others are drawn elsewhere`));
    expect(await page.getByRole("button", { name: "Artifact" }).getAttribute("aria-pressed")).toBe("false");
    await page.getByText("Browse them all").click();
    await shows(".heading").toContain(`${total} facts`);
  });

  test("the Timeline says what superseded a fact, and when", async () => {
    const { page, shows } = await at("timeline?q=week");
    await shows(".succession").toMatch(new RegExp(`^Superseded on \\d+ \\w+ \\d{4} by ${EXPIRY}$`));
    await page.locator(".succession a").click();
    await shows(".detail .succession").toBe(`Took the place of ${OLD}`);
  });

  test("a fact's path leads to its code, with the lesson level with its line", async () => {
    const { page, shows } = await at("browse?q=redis");
    await page.locator(".fact .path a").first().click();
    await page.locator(".trail").getByText("origin").click();
    for (const name of ["api", "store", "pool.ts"])
      await page.locator(".entries").getByText(name, { exact: true }).click();
    await shows(".summary").toContain("from commits");
    await shows(".line.noted .gutter").toBe("4\n5");
    const [note, line] = await Promise.all(
      [".code > .lesson", ".line.noted"].map((each) => page.locator(each).first().boundingBox()),
    );
    expect(note.y).toBe(line.y);
    expect(note.x).toBeGreaterThan(line.x + line.width);
    await page.locator(".gutter").nth(4).click();
    await shows(".at-line").toMatch(new RegExp(`${REASON}.*${site.sha.slice(0, 7)}`, "s"));
    await page.goBack();
    await shows("h1").toMatch(/store$/);
  });

  test("a receipt's evidence leads to its line, where code is text", async () => {
    const { page, shows } = await at(`browse?node=${site.markup}`);
    await shows(".verdict").toContain("Holds.");
    await page.locator(".excerpt a").click();
    await shows(".line.chosen .text").toBe(MARKUP);
    await shows(".line mark").toBe("U+202E");
    await expect
      .poll(async () => (await page.locator(".chosen").boundingBox()).y, PATIENCE)
      .toBeLessThan(700);
    expect(await page.locator("#bold, img").count()).toBe(0);
  });

  test("the guard checks a pasted diff, which stays while its file is opened", async () => {
    const { page, shows, press } = await at("code");
    const fixed = site.repo.read(POOL);
    site.repo.write(POOL, MISTAKE);
    const patch = site.repo.git("diff", "--", POOL);
    site.repo.write(POOL, fixed);
    await press("Check a change");
    await page.getByLabel("Diff").fill("not a diff");
    await press("Check the diff");
    await shows(".failure").toContain("names no file");
    await page.getByLabel("Diff").fill(patch);
    await press("Check the diff");
    await shows(".outcome").toMatch(new RegExp(`goes against 1 lesson.*${REASON}`, "s"));
    await page.locator(".outcome a.path").click();
    await shows("h1").toContain("pool.ts");
    await page.goBack();
    await shows(".outcome").toContain(REASON);
    await press("Check the work tree");
    await shows(".outcome").toContain("The work tree goes against no lesson");
  });

  test("markup in a fact is text on every screen", async () => {
    const { page, shows } = await at("ask");
    for (const screen of [
      "ask?q=templates&",
      "graph?",
      "browse?q=templates&",
      "timeline?q=templates&",
      "review?path=api/login&",
    ]) {
      await page.goto(`${site.url}/#/${screen}node=${site.markup}`);
      await shows(".detail h2").toBe(MARKUP);
      if (screen !== "graph?") await shows("main").toContain(MARKUP);
      expect(await page.locator("#bold, img").count()).toBe(0);
    }
  });

  test("no screen is wider than a phone", async () => {
    const { page, shows } = await at("ask", { viewport: { width: 340, height: 700 } });
    for (const [screen, text] of [
      ["ask?q=sessions", EXPIRY],
      ["graph?q=auditors", EXPIRY],
      ["browse", "All facts"],
      [`code?path=${TEMPLATE}&line=201&guard=open`, "from commits"],
      ["timeline", "Took the place"],
      ["review", "Raise it"],
      ["review?queue=conflicts", "Conflicting"],
      ["teach", "Drop documents"],
      ["activity", "median of"],
      [`code?path=${LIMITS}&node=${site.stale}`, "Today"],
    ]) {
      await page.goto(`${site.url}/#/${screen}`);
      await shows("body").toContain(text);
      const overflowing = await page
        .locator("html, main, .sidebar, .sidebar nav, .page, .detail, .card, .tabs")
        .evaluateAll((boxes) =>
          boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.tagName),
        );
      expect({ screen, overflowing }).toEqual({ screen, overflowing: [] });
    }
  });
});
