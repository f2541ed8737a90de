import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { chooseModel } from "../../src/engine/ingest/model/choice.js";
import { setup } from "../../src/engine/setup/model-setup.js";
import { SILENT } from "../../src/engine/workspace/reporter.js";
import { fakeModel, LOCKS, userHome } from "../support/model-repo.js";
import { modelServer } from "../support/model-server.js";
import { needsPosix } from "../support/platform.js";
import { Repo } from "../support/repo.js";

const OPENROUTER = "openrouter:openai/gpt-5.4-mini";
const teamRepo = (config = "") => Repo.create({ ".context-graph/config.yaml": config });
const chosen = async (repo, occasion = "ingest", options = {}) =>
  (await repo.run((ws) => chooseModel(ws, occasion), options))?.model.name;

test("with none named it is OpenRouter, else Ollama, else rules, and never on sync", async () => {
  await userHome();
  const repo = teamRepo();
  expect(await chosen(repo)).toBeUndefined();
  expect(repo.said).toEqual([expect.stringContaining("Extracting with rules")]);
  await fakeModel("ollama");
  expect(await chosen(repo)).toBe("ollama:llama3.2");
  vi.stubEnv("CONTEXT_GRAPH_OLLAMA_MODEL", "absent");
  expect(await chosen(repo)).toBeUndefined();
  await fakeModel("openrouter");
  expect([await chosen(repo, "init"), await chosen(repo, "sync")]).toEqual([OPENROUTER, undefined]);
});

test.each([
  ["the variable", "", "", "1"],
  ["the user's config, whatever the team's says", "allowCloud: true", "allowCloud: false", ""],
  ["the team's config, whatever the user's says", "allowCloud: false", "allowCloud: true", "0"],
])("%s forbids the cloud", async (_, team, user, local) => {
  await userHome(user);
  vi.stubEnv("CONTEXT_GRAPH_LOCAL", local);
  await Promise.all([fakeModel("openrouter"), fakeModel("ollama")]);
  const repo = teamRepo(team);
  expect(await chosen(repo)).toBe("ollama:llama3.2");
  expect(await chosen(repo, "sync", { settings: { extractor: "openrouter" } })).toBeUndefined();
  expect(repo.said).toEqual([expect.stringContaining("forbids sending text to openrouter")]);
});

test.each([true, false])(
  "a terminal is asked once for each repository, and %s is remembered",
  async (answer) => {
    await userHome();
    await fakeModel("openrouter");
    const confirm = vi.fn(async () => answer);
    const [repo, terminal] = [teamRepo(), { report: { ...SILENT, confirm } }];
    const names = [
      await chosen(repo, "init", terminal),
      await chosen(repo, "init", terminal),
      await chosen(repo),
    ];
    expect(names).toEqual(Array(3).fill(answer ? OPENROUTER : undefined));
    expect(confirm).toHaveBeenCalledTimes(1);
    await chosen(teamRepo(), "init", terminal);
    expect(confirm).toHaveBeenCalledTimes(2);
  },
);

test("a repository cannot name a command, URL or key", async () => {
  await userHome();
  const repo = teamRepo("extractor: command\ncommand: echo hello\nurls: {ollama: x}\nkeys: {openai: k}\n");
  expect(await chosen(repo, "sync")).toBeUndefined();
  expect(repo.said.filter((line) => line.includes("a repository may not set it"))).toHaveLength(3);
});

test("a config's model goes only with that config's extractor, as editors save it", async () => {
  await userHome("\uFEFFExtractor: OpenRouter\r\n\r\nmodel: mine\r\nkeys:\r\n  OpenRouter: k\r\n");
  expect(await chosen(teamRepo())).toBe("openrouter:mine");
  const repo = teamRepo("extractor: ollama\n");
  expect(await chosen(repo)).toBe("ollama:llama3.2");
  expect(await chosen(repo, "sync", { settings: { model: "asked" } })).toBe("ollama:asked");
});

test("a missing key fails a command that asks for the provider, and only warns a teammate", async () => {
  await userHome();
  const repo = teamRepo("extractor: anthropic\n");
  repo.commit(LOCKS, { "lock.ts": "1\n" });
  expect(repo.cli(["sync"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Warning.*ANTHROPIC_API_KEY/),
  });
  expect(repo.cli(["sync", "--extractor", "anthropic"]).status).toBe(1);
  expect(await repo.items("Postgres")).toHaveLength(1);
});

test("setup stores the key for the user alone, and keeps the rest of the config", async () => {
  const file = join(await userHome("# Mine\nmaxCalls: 5\nkeys:\n"), "config.yaml");
  const answers = ["OpenAI", "", "1234e56", "yes"];
  const repo = teamRepo();
  await repo.run((ws) => setup(ws, async (_, options) => answers.shift() || options.suggested));
  needsPosix("file modes");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readFileSync(file, "utf8")).toMatch(/^# Mine\nmaxCalls: 5\n/);
  expect(await repo.run(async (ws) => ws.settings)).toMatchObject({
    extractor: "openai",
    keys: { openai: "1234e56" },
  });
  expect(repo.cli(["status", "--json"]).stdout).not.toContain("1234e56");
  expect(repo.cli(["setup"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no terminal") });
});

test("an Ollama model that runs on another host is a cloud model under any name", async () => {
  await userHome("allowCloud: false");
  const models = [{ name: "here:latest" }, { name: "Away:latest", remote_host: "https://ollama.example" }];
  vi.stubEnv("CONTEXT_GRAPH_OLLAMA_URL", (await modelServer(() => ({ body: { models } }))).url);
  const repo = teamRepo("extractor: ollama");
  expect(await chosen(repo, "sync", { settings: { model: "here" } })).toBe("ollama:here");
  expect(await chosen(repo, "sync", { settings: { model: "away" } })).toBeUndefined();
  expect(repo.said).toEqual([expect.stringContaining("forbids sending text to ollama")]);
});
