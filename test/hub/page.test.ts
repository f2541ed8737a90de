import { expect, test } from "vitest";
import { BROWSER, open } from "../support/browser.js";
import { POSTGRES } from "../support/postgres.js";
import {
  CACHE,
  environment,
  HIDDEN,
  LEDGER,
  LOCKS,
  organisation,
  SECRET,
  SHOP,
  serveHub,
} from "./organisation.js";

test.skipIf(!POSTGRES || !BROWSER)(
  "the hub's page asks across the token's repositories, or within one",
  async () => {
    const { hub, project } = await organisation();
    const shop = project(SHOP, LOCKS);
    project(LEDGER, CACHE);
    project(SECRET, HIDDEN);
    await hub.add([SHOP, LEDGER, SECRET]);
    environment({ CONTEXT_GRAPH_HUB_TOKENS: "team-0123456789abcdef acme/*" });
    const { page, shows, press, visit, requests } = await open((await serveHub()).url);
    await page.getByLabel("Token").fill("team-0123456789abcdef");
    await press("Open");
    await shows("nav a").toBe("Ask\nPrecedents\nEntities\nRepositories");
    await shows("option").toBe("All repositories\nacme/money/ledger\nacme/shop");

    await page.getByLabel("Question").fill("what is kept in Redis?");
    await press("Ask");
    await shows(".facts").toMatch(/failover.*bank|bank.*failover/s);
    await page.getByLabel("Repository", { exact: true }).selectOption("acme/shop");
    await shows(".facts").toMatch(/^(?!.*bank).*failover/s);
    await page.getByText("Receipt").click();
    await shows(".receipt").toContain("src/part0.ts");
    expect(await page.locator(".receipt a.forge").getAttribute("href")).toBe(
      `https://github.com/Acme/Shop/commit/${shop.git("rev-parse", "HEAD")}`,
    );

    await visit("Precedents");
    await shows("[aria-label=Precedents]").toContain("failover");
    await visit("Entities");
    await page.getByLabel("Repository", { exact: true }).selectOption("");
    await page.getByLabel("Filter by name").fill("redis");
    await shows(".fact > div > .meta .repository").toBe("acme/money/ledger\nacme/shop");
    expect(requests.filter((url) => /graph|ws/.test(new URL(url).pathname))).toEqual([]);
  },
);
