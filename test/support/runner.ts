import { execFile } from "node:child_process";
import { join } from "node:path";
import { parse } from "yaml";
import { init } from "../../src/engine/sync/sync.js";
import { forgeServer } from "./forge-server.js";
import { MISTAKE, POOL, teachLesson } from "./lesson.js";
import { needsPosix } from "./platform.js";
import { CLI, Repo, scratch } from "./repo.js";
import { remoteOf } from "./team.js";

export const WORKFLOW = ".github/workflows/context-graph.yml";
export const GITLAB_JOBS = ".gitlab/context-graph.yml";

/** Keeps the state of one pull request in a file, and logs what it is asked. */
const GH = `#!/bin/sh
echo "$*" >> "$HOME/gh.log"
case "$2" in
  list) cat "$HOME/open" 2>/dev/null || true ;;
  create) echo https://forge.example/pull/1 | tee "$HOME/open" ;;
  close) rm "$HOME/open" ;;
esac
`;

/** A project whose devDependency is this checkout's command, with a lesson and its job committed, a forge and a runner's home. */
export async function project(ci, files = {}) {
  const dependency = (name, rest) => JSON.stringify({ name, version: "1.0.0", ...rest });
  const repo = Repo.create();
  teachLesson(repo);
  repo.commit("Depend on context-graph", {
    ".gitignore": "node_modules\n",
    "package.json": dependency("app", { devDependencies: { "context-graph-engine": "file:tool" } }),
    "tool/package.json": dependency("context-graph-engine", { bin: { "context-graph": "run" } }),
    ...files,
  });
  repo.writeScript("tool/run", `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`);
  await repo.run((ws) => init(ws, { ci }));
  repo.commit("Adopt context-graph");
  const remote = remoteOf(repo);
  const home = new Repo(scratch("home"));
  home.writeScript("bin/gh", GH);
  home.write("path", "");
  return { repo, remote, home, author: remote.clone("author"), server: await forgeServer(remote) };
}

/** Pushes a branch that contributes `text` and, if asked, undoes the lesson. */
export async function propose({ author }, branch, text, undo = false) {
  author.git("fetch", "-q");
  author.git("checkout", "-qb", branch, "origin/main");
  if (text) await author.contribute(text);
  author.commit(`Work on ${branch}`, undo ? { [POOL]: MISTAKE } : { [`${branch}.txt`]: "Work.\n" });
  author.git("push", "-q", "origin", branch);
}

/** A fresh clone that has no git identity, as a runner's has none. */
export function checkOut({ remote }, branch) {
  const runner = remote.clone("runner", "-b", branch);
  runner.git("config", "--remove-section", "user");
  return runner;
}

/** Runs one shell step. It sees nothing of the CI job that may be running these tests. */
function runStep({ home }, runner, step, variables, shell = ["-e"]) {
  needsPosix();
  const inherited = Object.entries(process.env).filter(([name]) => !/^(GITHUB|GH|CI)_|_proxy$/i.test(name));
  const added = home.read("path").split("\n").filter(Boolean).slice(-1);
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home.root,
    npm_config_offline: "true",
    GIT_TERMINAL_PROMPT: "0",
    PATH: [...added, join(home.root, "bin"), process.env.PATH].join(":"),
    ...variables,
  };
  return new Promise((done) => {
    execFile("bash", [...shell, "-c", step], { cwd: runner.root, env }, (error, stdout, stderr) =>
      done({ failed: error !== null, log: stdout + stderr }),
    );
  });
}

/** Evaluates as much of GitHub's expressions as our steps use. */
function evaluate(expression, context) {
  return expression.split(" && ").reduce((value, term) => {
    const [, name, sign, literal] = /^(\S+)(?: ([=!])= '(.*)')?$/.exec(term);
    return value && (sign ? (context[name] === literal) === (sign === "=") : context[name]);
  }, true);
}

/**
 * Runs a job of the workflow, and throws with its log if it fails. A review starts on a trial merge.
 *
 * @param action In place of the workflow's: `steps`, with more `context` and `variables`, and what to do `before` them.
 */
export async function runGithub(setup, job, branch = "main", token = "job", action = {}) {
  const { repo, home, server } = setup;
  const runner = checkOut(setup, branch);
  const context = {
    ...action.context,
    "github.token": token,
    "github.event.pull_request.head.sha": runner.git("rev-parse", "HEAD"),
  };
  if (job === "review") {
    runner.git("checkout", "-q", "--detach", "origin/main");
    runner.git(
      "-c",
      "user.name=Forge",
      "-c",
      "user.email=forge@example.com",
      "merge",
      "-q",
      "--no-ff",
      "--no-edit",
      branch,
    );
  }
  home.write("summary", "");
  const variables = {
    GITHUB_PATH: join(home.root, "path"),
    GITHUB_STEP_SUMMARY: join(home.root, "summary"),
    GITHUB_API_URL: server.url,
    GITHUB_REPOSITORY: "team/app",
    GITHUB_REF: job === "review" ? "refs/pull/7/merge" : "refs/heads/main",
    GITHUB_REF_NAME: "main",
    GITHUB_BASE_REF: "main",
    GITHUB_SHA: runner.git("rev-parse", "HEAD"),
    GITHUB_EVENT_NAME: job === "review" ? "pull_request" : "push",
    GITHUB_OUTPUT: join(home.root, "output"),
    RUNNER_TEMP: scratch("runner temp"),
    ...action.variables,
  };
  const filled = (text) => text.replace(/\$\{\{ (.*?) \}\}/g, (_, each) => evaluate(each, context) ?? "");
  action.before?.(runner);
  let log = "";
  for (const step of action.steps ?? parse(repo.read(WORKFLOW)).jobs[job].steps) {
    if (!step.run || (step.if && !evaluate(step.if, context))) continue;
    const env = Object.fromEntries(
      Object.entries(step.env ?? {}).map(([name, text]) => [name, filled(text)]),
    );
    const folder = { root: filled(step["working-directory"] ?? "") || runner.root };
    home.write("output", "");
    const ran = await runStep(
      setup,
      folder,
      step.run,
      { ...variables, ...env },
      step.shell && ["-eo", "pipefail"],
    );
    for (const [, name, value] of home.read("output").matchAll(/^(\w+)=(.*)$/gm))
      context[`steps.${step.id}.outputs.${name}`] = value;
    log += ran.log;
    if (ran.failed && !step["continue-on-error"]) throw new Error(`${step.name} failed:\n${log}`);
  }
  return { log, summary: home.read("summary"), runner };
}

/** A GitLab job as the one script that its runner makes of it. */
export function gitlabScript({ repo }, job) {
  const jobs = parse(repo.read(GITLAB_JOBS));
  return [...jobs[".context-graph"].before_script, ...jobs[`context-graph:${job}`].script].join("\n");
}

/** Runs a GitLab job in a clone, and throws with its log if it fails. */
export async function runGitlab(setup, job, runner, variables = {}) {
  const { failed, log } = await runStep(setup, runner, gitlabScript(setup, job), {
    CI_API_V4_URL: setup.server.url,
    CI_PROJECT_URL: `${setup.server.url}/remote`,
    CI_COMMIT_SHA: runner.git("rev-parse", "HEAD"),
    ...variables,
  });
  if (failed) throw new Error(`${job} failed:\n${log}`);
  return log;
}
