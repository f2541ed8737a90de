import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LOCKED as RUNTIME } from "../../src/models/runtime.js";
import { installedCopy, runCopy } from "../support/installed.js";
import { column, japanese, LOCKED, pdfOf } from "../support/pdf.js";
import { Repo, scratch } from "../support/repo.js";

const json = (file) => JSON.parse(readFileSync(file, "utf8"));

test("installing the package fetches no other and runs no script", () => {
  const manifest = json("package.json");
  expect(Object.keys(manifest).filter((key) => /dependencies$/i.test(key))).toEqual(["devDependencies"]);
  expect(Object.keys(manifest.scripts).filter((name) => name.endsWith("install"))).toEqual([]);
});

test("every bundled package loads with no node_modules in reach", () => {
  const program = `globalThis[Symbol.for("context-graph.onnxruntime")] = { env: { wasm: {} } };
    fs.readdirSync(".").filter((file) => !file.startsWith("_") && !Object.keys(require("./" + file)).length).join()`;
  const cwd = join(installedCopy(), "dist/packages");
  expect(execFileSync(process.execPath, ["-p", program], { cwd, encoding: "utf8" })).toBe("\n");
});

test("a Node.js that would crash on the only binary is told what to do", async () => {
  const [install, repo] = [installedCopy(), await Repo.adopted()];
  rmSync(join(install, `dist/sqlite/abi-${process.versions.modules}`), { recursive: true, force: true });
  repo.write("older.cjs", 'Object.defineProperty(process.versions, "napi", { value: "9" });');
  const { status, stderr } = runCopy(install, ["sync"], {
    cwd: repo.root,
    env: { NODE_OPTIONS: "-r ./older.cjs" },
  });
  expect(stderr).toMatch(
    /^Error: This copy of context-graph has no SQLite for .*\nUse Node.js 22.14 or later.*\n$/,
  );
  expect(status).toBe(1);
});

test("a copy that was never built says so, and its hook blocks no agent", () => {
  const install = installedCopy();
  rmSync(join(install, "dist"), { recursive: true });
  expect(runCopy(install, ["sync"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not been built"),
  });
  expect(runCopy(install, ["hook"])).toMatchObject({ status: 0, stdout: "" });
});

test("PDFs are read without a canvas", async () => {
  const [install, repo] = [installedCopy(), await Repo.adopted()];
  const run = (...args) => runCopy(install, args, { cwd: repo.root });
  const arabic = "BT /Arabic 10 Tf 50 700 Td (mLs) Tj ET";
  const pages = [column(["Refunds need a second approver."]), japanese("請求書の番号"), arabic];
  writeFileSync(join(repo.root, "policy.pdf"), pdfOf(pages));
  writeFileSync(join(repo.root, "locked.pdf"), pdfOf(pages, LOCKED));
  const { status, stdout, stderr } = run("ingest", "policy.pdf");
  expect([status, /canvas|polyfill/.test(stdout + stderr)]).toEqual([0, false]);
  for (const words of ["second approver", "請求書の番号", "سلام"])
    expect(run("query", words).stdout).toMatch(new RegExp(`${words}[^]*policy.pdf|policy.pdf[^]*${words}`));
  expect(run("ingest", "locked.pdf").stderr).toContain("locked with a password");
});

test("the library reaches a package that is imported on demand", async () => {
  const [cwd, { root }] = [installedCopy(), await Repo.adopted()];
  writeFileSync(join(root, "policy.pdf"), pdfOf([column(["Refunds need a second approver."])]));
  const program = `import { ContextGraphEngine } from "./dist/index.js";
    const engine = new ContextGraphEngine({ cwd: process.argv[1] });
    await engine.ingestFile(process.argv[1] + "/policy.pdf");
    console.log((await engine.read("refunds")).prompt);
    await engine.close();`;
  const args = ["--input-type=module", "-e", program, root];
  expect(execFileSync(process.execPath, args, { cwd, encoding: "utf8" })).toContain("second approver");
});

/** An install that lacks the ONNX runtime, and whose npm cannot fetch it. */
async function withoutRuntime() {
  const [install, cache, repo] = [
    installedCopy(),
    scratch(),
    await Repo.adopted("Tokens expire after an hour."),
  ];
  const env = {
    CONTEXT_GRAPH_EMBEDDINGS: "local",
    CONTEXT_GRAPH_MODEL_CACHE: cache,
    npm_config_offline: "true",
    npm_config_cache: scratch(),
  };
  return { cache, run: (...args) => runCopy(install, args, { cwd: repo.root, env }) };
}

test("without the ONNX runtime one command says so, and nothing is downloaded", async () => {
  const { cache, run } = await withoutRuntime();
  expect(run("sync").stderr).toMatch(/needs the ONNX runtime.*`context-graph index` installs it/);
  expect(run("query", "tokens")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("an hour"),
  });
  expect(run("query", "tokens", "--strategy", "semantic").stderr).toContain("`context-graph index`");
  expect(run("index")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("could not be installed"),
  });
  expect(readdirSync(cache, { recursive: true })).toEqual([
    "onnxruntime-1.14.0",
    join("onnxruntime-1.14.0", "offered"),
  ]);
});

test("whoever has the model from an earlier release has the runtime installed unasked, in one attempt", async () => {
  const { cache, run } = await withoutRuntime();
  mkdirSync(join(cache, "Xenova/all-MiniLM-L6-v2/onnx"), { recursive: true });
  writeFileSync(join(cache, "Xenova/all-MiniLM-L6-v2/onnx/model_quantized.onnx"), "");
  expect(run("sync")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/could not be installed.*keywords alone/),
  });
  expect(run("sync").stderr).not.toContain("ONNX");
});

test("the runtime that users get is the one that the tests run", () => {
  expect(json("package-lock.json").packages).toMatchObject(RUNTIME);
});
