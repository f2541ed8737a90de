import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { MISTAKE, POOL, REASON, teachLesson } from "../support/lesson.js";
import { Repo } from "../support/repo.js";

// check.sh has pre-commit itself install and run the hook.
const [{ entry }] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));

test("the pre-commit hook speaks only to warn, and passes over a revert and a merge", () => {
  const repo = Repo.create();
  const lesson = teachLesson(repo);
  const run = (...args: string[]) => repo.cli([...entry.split(" ").slice(1), ...args]);
  const silent = { status: 0, stdout: "", stderr: "" };
  expect(run("--strict")).toMatchObject(silent);

  repo.git("revert", "--no-commit", lesson);
  expect(run("--strict")).toMatchObject(silent);
  repo.git("revert", "--quit");
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining(REASON) });
  expect(run("--strict").status).toBe(1);

  repo.git("checkout", "-qb", "topic");
  repo.commit("Simplify the pool", { [POOL]: MISTAKE });
  repo.git("checkout", "-q", "main");
  repo.git("merge", "--no-ff", "--no-commit", "topic");
  expect(run("--strict")).toMatchObject(silent);
});
