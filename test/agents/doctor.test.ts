import { readdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { doctor } from "../../src/engine/doctor/doctor.js";
import { connect } from "../../src/engine/setup/connect.js";
import { installGitHooks } from "../../src/engine/setup/git-hooks.js";
import { installedCopy, runCopy } from "../support/installed.js";
import { modelServer } from "../support/model-server.js";
import { GRAPH, Repo, scratch } from "../support/repo.js";

afterEach(() => vi.unstubAllEnvs());

/** Each check as `status: message hint`, by name. */
async function diagnosed(repo, settings = {}) {
  const { checks } = await repo.run(doctor, { settings });
  return Object.fromEntries(
    checks.map(({ name, status, message, hint }) => [name, `${status}: ${message} ${hint}`]),
  );
}

async function connected() {
  const [repo, bin] = [await Repo.adopted("Money is kept in cents."), new Repo(scratch())];
  bin.writeScript("context-graph", "#!/bin/sh\n");
  vi.stubEnv("PATH", bin.root + delimiter + process.env.PATH);
  await repo.run((ws) => connect(ws, ["claude", "codex"]));
  repo.commit("Connect agents");
  return repo;
}

test("a healthy project passes, and is left as it was", async () => {
  const repo = await connected();
  await repo.run(installGitHooks);
  const { status, stdout } = repo.cli(["doctor", "--json"]);
  const passed = JSON.parse(stdout).checks.filter((check) => check.status !== "off");
  expect(passed.map((check) => `${check.status} ${check.name}`)).toEqual(
    ["config", "git", "better-sqlite3", "pdf-parse", "graph", "pointer", "claude", "codex", "git hooks"].map(
      (name) => `ok ${name}`,
    ),
  );
  expect([status, repo.dirty()]).toEqual([0, ""]);
});

test("each fault in a project is named with its mend, and one does not hide another", async () => {
  const repo = (await connected()).clone("shallow", "--depth", "1");
  repo.change(GRAPH, (text) => `${text}{"kind":\n`);
  repo.write("CLAUDE.md", "# Ours\n");
  repo.write(".codex/config.toml", "[broken");
  repo.write(".context-graph/config.yaml", "chunkSise: 500\n");
  expect(await diagnosed(repo)).toMatchObject({
    config: expect.stringMatching(/^warn.*chunkSise/),
    git: expect.stringMatching(/^warn.*--unshallow/),
    graph: expect.stringMatching(/^fail.*graph.jsonl:\d+.*--repair/s),
    pointer: expect.stringMatching(/^warn.*CLAUDE.md.*init/),
    claude: expect.stringMatching(/^warn.*pointer.*connect claude/),
    codex: expect.stringMatching(/^fail.*config.toml/),
  });
  expect(repo.cli(["doctor"]).status).toBe(1);
});

test("a config that cannot be read is one failure", async () => {
  const repo = await Repo.adopted();
  repo.write(".context-graph/config.yaml", "chunkSize: [");
  const failed = Object.values(await diagnosed(repo)).filter((line) => line.startsWith("fail"));
  expect(failed).toEqual([expect.stringContaining("not valid YAML")]);
});

test("models are checked without a download or a paid call", async () => {
  const server = await modelServer(() => ({ body: { models: [{ name: "small:latest" }] } }));
  const [repo, cache] = [Repo.create(), scratch()];
  for (const name of ["CONTEXT_GRAPH_OLLAMA_URL", "OPENAI_BASE_URL", "HF_ENDPOINT"])
    vi.stubEnv(name, server.url);
  vi.stubEnv("CONTEXT_GRAPH_MODEL_CACHE", cache);
  expect(
    await diagnosed(repo, { extractor: "ollama", fallback: "openai", embeddings: "local" }),
  ).toMatchObject({
    onnxruntime: expect.stringMatching(/^ok/),
    embeddings: expect.stringMatching(/^warn.*context-graph index/),
    extractor: expect.stringMatching(/^fail.*ollama pull llama3.2/),
    fallback: expect.stringMatching(/^fail.*OPENAI_API_KEY/),
  });
  const ready = { extractor: "auto", model: "small", fallback: "openai", keys: { openai: "key" } };
  expect(await diagnosed(repo, ready)).toMatchObject({
    extractor: expect.stringMatching(/^ok: ollama:small/),
    fallback: expect.stringMatching(/^ok/),
  });
  expect(new Set(server.requests.map(({ path }) => path))).toEqual(new Set(["/api/tags"]));
  expect(readdirSync(cache)).toEqual([]);
});

test("it runs without git, SQLite or the ONNX runtime", () => {
  const install = installedCopy();
  for (const name of ["prebuilds", `abi-${process.versions.modules}`])
    rmSync(join(install, "dist/sqlite", name), { recursive: true, force: true });
  const env = { PATH: install, CONTEXT_GRAPH_EMBEDDINGS: "local", CONTEXT_GRAPH_MODEL_CACHE: scratch() };
  const { status, stdout } = runCopy(install, ["doctor"], { cwd: Repo.create().root, env });
  expect(stdout).toMatch(/fail +git .*\n +Install git/);
  expect(stdout).toMatch(/fail +better-sqlite3 .*no SQLite for Node.js v.*\n.*from git/);
  expect(stdout).toMatch(/off +onnxruntime .*\n.*context-graph index/);
  expect(status).toBe(1);
});
