import { describe, expect, test, vi } from "vitest";
import { projectOf } from "../../src/engine/explore/page-graph.js";
import { sync } from "../../src/engine/sync/sync.js";
import { linkOf } from "../../src/graph/forge-links.js";
import { BROWSER, open } from "../support/browser.js";
import { decide } from "../support/lesson.js";
import { Repo } from "../support/repo.js";
import { requestServer } from "../support/request-server.js";
import { PATIENCE, serve } from "../support/web.js";

const RULE = "We decided to use Kafka instead of RabbitMQ because replays must be possible.";
const OTHER = "We chose Postgres advisory locks instead of Redis because Redis drops locks on failover.";
const REASON =
  "We chose random jitter instead of a fixed delay, because after an outage every worker retried in the same second and the bank banned our address.";

const hrefs = (page, selector) =>
  expect.poll(() => page.locator(selector).evaluateAll((links) => links.map(({ href }) => href)), PATIENCE);

test.each([
  ["git@github.com:acme/shop.git", "", "https://github.com/acme/shop/commit/1a2b"],
  ["git@gitlab.com:group/sub/deep/shop.git", "", "https://gitlab.com/group/sub/deep/shop/-/commit/1a2b"],
  [
    "https://user:word@gitlab.example.com/group/sub/shop/",
    "",
    "https://gitlab.example.com/group/sub/shop/-/commit/1a2b",
  ],
  [
    "ssh://git@gitlab.example.com:2222/group/shop.git",
    "",
    "https://gitlab.example.com/group/shop/-/commit/1a2b",
  ],
  [
    "http://gitlab.example.com:8080/group/shop.git",
    "",
    "http://gitlab.example.com:8080/group/shop/-/commit/1a2b",
  ],
  [
    "git@code.example.com:group/shop.git",
    "https://code.example.com/git",
    "https://code.example.com/git/group/shop/-/commit/1a2b",
  ],
  [
    "https://code.example.com/git/group/shop.git",
    "https://code.example.com/git",
    "https://code.example.com/git/group/shop/-/commit/1a2b",
  ],
  ["git@code.example.com:group/shop.git", "", undefined],
  ["/srv/github/shop.git", "", undefined],
])("the remote %s, with GITLAB_HOST=%s, gives %s", async (remote, host, link) => {
  const repo = Repo.create({});
  repo.git("remote", "add", "origin", remote);
  vi.stubEnv("GITLAB_HOST", host);
  const project = await repo.run(projectOf).finally(() => vi.unstubAllEnvs());
  expect(linkOf({ kind: "commit", ref: "1a2b" }, project)).toBe(link);
});

test("an uploaded document, or a path that climbs, has no page on the forge", () => {
  const project = { forge: "https://gitlab.com/group/shop", software: "gitlab" };
  for (const source of [
    { ref: "README.md", copy: "1a2b" },
    { ref: "../other/README.md" },
    { ref: "a\ud800.md" },
  ])
    expect(linkOf({ kind: "document", ...source }, project)).toBeUndefined();
});

describe.skipIf(!BROWSER)("links in the page", () => {
  test("lead to a commit, documents and a file in a GitLab subgroup", async () => {
    const repo = await Repo.adopted();
    repo.git("remote", "add", "origin", "git@gitlab.example.com:group/sub/shop.git");
    const sha = decide(repo);
    repo.commit("Write it down", {
      "ARCHITECTURE.md": `# Architecture\n\n${RULE}\n`,
      "docs/adr/50% off #1 & é.md": `# Locks\n\n${OTHER}\n`,
    });
    await repo.run(sync);
    const { url } = await serve(repo);
    const { page } = await open(url);
    const pages = "https://gitlab.example.com/group/sub/shop/-";
    const odd = `${pages}/blob/HEAD/docs/adr/50%25%20off%20%231%20%26%20%C3%A9.md`;
    for (const [word, link] of [
      ["cents", `${pages}/commit/${sha}`],
      ["Kafka", `${pages}/blob/HEAD/ARCHITECTURE.md?plain=1#L3`],
      ["advisory", `${odd}?plain=1#L3`],
    ]) {
      await page.goto(`${url}/#/browse?q=${word}&node=${(await repo.items(word))[0].id}`);
      await hrefs(page, ".detail .forge, main a:has(.source)").toEqual([link, link]);
    }
    await page.goto(`${url}/#/code?path=docs/adr`);
    await page.locator(".entries a").click();
    await hrefs(page, ".forge").toEqual([odd]);
  });

  test.each([
    ["gitlab", "merge request !1", "-/merge_requests/1"],
    ["github", "pull request #1", "pull/1"],
  ])(
    "lead from a fact and from a passage to the thread, on a self-hosted %s",
    async (software, name, thread) => {
      const forge = await requestServer(software);
      const repo = forge.host(await Repo.adopted());
      const commit = repo.commit("Add jitter", {
        "api/orders/retry.ts": "export const delay = (base) => base * (1 + Math.random());\n",
      });
      forge.add({ title: "Add jitter to order retries", text: REASON, commit });
      forge.add({
        title: "Paint the zeppelin",
        text: "The zeppelin of the logo would look better in green.",
        commit,
      });
      await repo.run(sync);
      const { url } = await serve(repo);
      const { page, shows } = await open(`${url}/#/browse`);
      await shows(".fact a:has(.source)").toBe(name);
      await hrefs(page, ".fact a:has(.source)").toEqual([`${forge.url}/shop/api/${thread}`]);
      await page.goto(`${url}/#/ask?q=zeppelin`);
      await hrefs(page, ".forge").toContain(`${forge.url}/shop/api/${thread.replace("1", "2")}`);
    },
  );
});
