import { describe, expect, test } from "vitest";
import { LOCKS, organisation, SHOP, serveHub } from "../hub/organisation.js";
import { mcpClient } from "../support/mcp.js";
import { POSTGRES } from "../support/postgres.js";
import { scratch } from "../support/repo.js";
import { asJson, byName, keysOf, namesIn, pin, sortedLines } from "./pin.js";

describe.skipIf(!POSTGRES)("the hub's surface", () => {
  test("its commands' JSON keys are as pinned", async () => {
    const repo = (await organisation()).project(SHOP, LOCKS);
    const keys = [];
    const run = (command: string, ...args: string[]) => {
      const result = JSON.parse(repo.cli([...command.split(" "), ...args, "--json"]).stdout);
      expect(result.error, command).toBeUndefined();
      keys.push(...keysOf(result, `${command} `));
      return result;
    };
    for (const command of ["hub add", "hub sync", "hub list", "entities --hub"]) run(command);
    const { nodes } = run("query --hub", "Why do job locks live in PostgreSQL?");
    run("show --hub", nodes.find(({ kind }) => kind === "item").id);
    run("precedents --hub", "keep job locks in Redis");
    run("hub remove", "acme/shop");
    await pin("hub-json-keys.txt", sortedLines(keys));
  });

  test("its MCP tools and its OpenAPI document are as pinned", async () => {
    await organisation();
    const { client } = await mcpClient(scratch(), "--hub");
    await pin("hub-mcp.txt", asJson(byName((await client.listTools()).tools)), namesIn);
    await pin("hub-openapi.txt", asJson(await (await serveHub()).api("openapi.json")), namesIn);
  });
});
