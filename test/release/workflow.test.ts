import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { needsPosix } from "../support/platform.js";
import { Repo } from "../support/repo.js";

const { jobs, permissions } = parse(readFileSync(".github/workflows/release.yml", "utf8"));

function run(repo: Repo, step: string, variables: Record<string, string>) {
  needsPosix();
  const script = jobs.pack.steps.find(({ name }) => name?.startsWith(step)).run;
  const env = { ...process.env, ...variables };
  return spawnSync("bash", ["-e", "-c", script], { cwd: repo.root, env, encoding: "utf8" });
}

test("a release needs the version's own tag, and its tarball names the repository", () => {
  const repo = Repo.create({
    "package.json": '{"name": "tool", "version": "1.2.0", "scripts": {"prepare": "exit 1"}}',
  });
  expect(run(repo, "Match", { GITHUB_REF_NAME: "v1.2.0" }).status).toBe(0);
  expect(run(repo, "Match", { GITHUB_REF_NAME: "v1.2" }).status).toBe(1);
  run(repo, "Pack", { GITHUB_SERVER_URL: "https://forge.example", GITHUB_REPOSITORY: "team/tool" });
  const packed = spawnSync("tar", ["xzOf", "tool-1.2.0.tgz", "package/package.json"], { cwd: repo.root });
  expect(JSON.parse(packed.stdout).repository.url).toBe("git+https://forge.example/team/tool.git");
});

test("a job that can publish waits for all the others, and has only the tarball", () => {
  expect(permissions).toEqual({});
  const names = Object.keys(jobs);
  const writing = names.filter((name) => Object.values(jobs[name].permissions).includes("write"));
  expect(writing).toEqual(["npm", "github"]);
  for (const name of writing) {
    expect(jobs[name].needs).toEqual(names.filter((other) => !writing.includes(other)));
    expect(JSON.stringify(jobs[name].steps)).not.toMatch(/checkout|npm (ci|install|pack)/);
  }
});
