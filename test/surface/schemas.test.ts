import { readFileSync } from "node:fs";
import { generateDtsBundle } from "dts-bundle-generator";
import { test } from "vitest";
import { mcpClient } from "../support/mcp.js";
import { enable, privateHome } from "../support/private.js";
import { Repo } from "../support/repo.js";
import { serve } from "../support/web.js";
import { asJson, byName, namesIn, pin, sortedLines } from "./pin.js";

test("the library's declarations are as pinned", async () => {
  const [declarations] = generateDtsBundle(
    [{ filePath: "src/index.ts", output: { noBanner: true, exportReferencedTypes: false, sortNodes: true } }],
    { preferredConfigPath: "tsconfig.json" },
  );
  const exported = (text) => text.match(/(?<=^export (declare )?(class|function|interface|type) )\w+/gm);
  await pin("library.d.ts.txt", declarations, exported);
});

test("the MCP tools, resources and prompts are as pinned", async () => {
  privateHome();
  const repo = await Repo.adopted();
  await enable(repo);
  const { client } = await mcpClient(repo.root);
  const offered = {
    tools: byName((await client.listTools()).tools),
    resources: byName((await client.listResources()).resources),
    resourceTemplates: byName((await client.listResourceTemplates()).resourceTemplates),
    prompts: byName(client.getServerCapabilities().prompts ? (await client.listPrompts()).prompts : []),
  };
  await pin("mcp.txt", asJson(offered), namesIn);
});

test("the OpenAPI document is as pinned", async () => {
  const { api } = await serve(await Repo.adopted());
  await pin("openapi.txt", asJson(await api("openapi.json")), namesIn);
});

test("the commands, their aliases, arguments and flags are as pinned", async () => {
  const { commands } = JSON.parse(readFileSync("dist/oclif.manifest.json", "utf8"));
  const lines = Object.values(commands).flatMap(({ id, aliases, args, flags }) => [
    id,
    ...aliases.map((alias) => `${id} is also ${alias}`),
    ...Object.keys(args).map((name, at) => `${id} takes ${at + 1}: ${name}`),
    ...Object.values(flags).flatMap(({ name, char, options = [] }) => [
      `${id} --${name}`,
      ...(char ? [`${id} -${char}`] : []),
      ...options.map((option) => `${id} --${name} ${option}`),
    ]),
  ]);
  await pin("commands.txt", sortedLines(lines));
});
