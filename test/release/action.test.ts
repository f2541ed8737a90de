import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { githubWorkflow } from "../../src/ci/github.js";
import { MISTAKE, POOL, REASON } from "../support/lesson.js";
import { Repo } from "../support/repo.js";
import { project, propose, runGithub } from "../support/runner.js";
import { forgeOf, mergePullRequest } from "../support/team.js";

const ACTION = readFileSync("action.yml", "utf8");
const { inputs, runs } = parse(ACTION);
const hasActionlint = !spawnSync("actionlint", ["-version"]).error;

/** Runs the action's steps from this checkout, which is built already. */
function runAction(setup, job, branch = "main", { given = {}, variables = {}, before = undefined } = {}) {
  const values = { strict: "false", protected: "false", branch: "main", token: "job", ...given };
  const context = Object.fromEntries(Object.keys(inputs).map((name) => [`inputs.${name}`, values[name]]));
  const all = { GITHUB_ACTION_PATH: resolve("."), ...variables };
  return runGithub(setup, job, branch, "unused", { steps: runs.steps, context, variables: all, before });
}

test.each([false, true])("the action has every step of the job that `init --ci` writes (%s)", (on) => {
  const { jobs } = githubWorkflow({ strict: on, protected: on, install: [], secrets: [] });
  const essence = (step) => [step.name, step.run, step.uses, step.with, step["continue-on-error"]];
  const written = [...jobs.review.steps, ...jobs.publish.steps].filter(
    ({ name, uses }) => name !== "Install context-graph" && !uses?.includes("checkout"),
  );
  for (const step of written) expect(runs.steps.map(essence)).toContainEqual(essence(step));
});

test("no input or event text is pasted into a script", () => {
  expect(runs.steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
});

test.skipIf(!hasActionlint)(
  "actionlint accepts the manual's workflow, and the action's steps as a job",
  () => {
    const [, manual] = /```yaml\n(name: context-graph\n.*?)```/s.exec(readFileSync("docs/team.md", "utf8"));
    // It checks a local action's metadata and inputs, but reads steps only in a workflow.
    const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }]));
    const repo = Repo.create({
      "action.yml": ACTION,
      ".github/workflows/manual.yml": manual.replace(/OWNER\/context-graph@TAG/g, "./"),
      ".github/workflows/steps.yml": stringify({
        on: { workflow_call: { inputs: declared } },
        jobs: { steps: { "runs-on": "ubuntu-latest", steps: runs.steps } },
      }),
    });
    expect(spawnSync("actionlint", { cwd: repo.root, encoding: "utf8" })).toMatchObject({
      stdout: "",
      status: 0,
    });
  },
);

describe("the action", () => {
  test("reviews a pull request without touching the job's files, and publishes its merge", async () => {
    const setup = await project({ forge: "github" });
    await propose(setup, "topic", "Tokens last 15 minutes.", true);
    const before = (runner) => runner.write("README.md", "Built.\n");
    const { log, summary, runner } = await runAction(setup, "review", "topic", { before });
    expect(log).toMatch(/^::warning file=api\/store\/pool.ts,/m);
    expect(summary).toContain(REASON);
    expect(setup.server.comments).toHaveLength(1);
    expect(runner.dirty()).toBe("M README.md");
    await expect(runAction(setup, "review", "topic", { given: { strict: "true" } })).rejects.toThrow(
      "Annotate failed",
    );

    mergePullRequest(forgeOf(setup.remote), "topic", "squash");
    await runAction(setup, "publish", "main", { given: { protected: "true" } });
    expect(setup.remote.git("show", "context-graph/sync:api/login/KNOWLEDGE.md")).toContain("15 minutes");
    await runAction(setup, "publish");
    expect(setup.remote.git("show", "main:api/login/KNOWLEDGE.md")).toContain("15 minutes");
  });

  test("guards a repository with no graph, and starts none", async () => {
    const setup = await project({ forge: "github" });
    setup.author.git("revert", "--no-edit", "HEAD");
    setup.author.git("push", "-q");
    setup.author.git("checkout", "-qb", "topic");
    setup.author.commit("Simplify the pool", { [POOL]: MISTAKE });
    setup.author.git("push", "-q", "origin", "topic");
    expect((await runAction(setup, "review", "topic")).summary).toContain(REASON);
    expect((await runAction(setup, "publish")).log).toMatch(/^::notice .*no graph to publish.*\n$/);
  });

  test("says in one line why it cannot or need not run", async () => {
    const setup = await project({ forge: "github" });
    const run = (options) => runAction(setup, "publish", "main", options);
    for (const variables of [
      { GITHUB_REF: "refs/heads/topic" },
      { GITHUB_EVENT_NAME: "pull_request_target" },
    ])
      expect((await run({ variables })).log).toMatch(/^::notice .*Nothing to do.*\n$/);
    await expect(run({ given: { strict: "yes" } })).rejects.toThrow("take true or false");
    const before = (runner) => runner.git("fetch", "-q", "--depth=1");
    await expect(run({ before })).rejects.toThrow("fetch-depth: 0");
  });
});
