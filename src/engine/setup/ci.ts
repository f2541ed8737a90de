import { stringify } from "yaml";
import { GITHUB_WORKFLOW, githubWorkflow } from "../../ci/github.js";
import { GITLAB_JOBS, GITLAB_PIPELINE, gitlabJobs, withInclude } from "../../ci/gitlab.js";
import { hasMergeRequestPipelines } from "../../ci/gitlab-pipeline.js";
import { choicesIn, isUnedited, type Job, signed, TOKEN } from "../../ci/job.js";
import { UserError } from "../../errors.js";
import { equipJob } from "../ingest/model/ci-secrets.js";
import { readShared } from "../publish/view-files.js";
import type { Workspace } from "../workspace/workspace.js";
import { amend } from "./scaffold.js";

/** A choice that is left out stays as the existing job has it. */
export interface CiOptions {
  forge: "github" | "gitlab";
  /** The default branch refuses direct pushes. */
  protected?: boolean;
  /** A warning of the guard fails the review. */
  strict?: boolean;
  /** A git URL or tarball to install from, in place of the repository's devDependency. */
  installFrom?: string;
}

const PACKAGE = "context-graph-engine";
/** A bare name would fetch whatever the registry has under it. */
const INSTALL_SPEC =
  /^((git\+(https?|ssh|file)|git|https?):\/\/|(github|gitlab|bitbucket):)[^\s$`"'\\]+$|^[^\s$`"'\\-][^$`"'\\\n]*\.(tgz|tar\.gz)$/;
const INSTALLERS: [lockFile: string, command: string][] = [
  ["pnpm-lock.yaml", "corepack pnpm install --frozen-lockfile"],
  ["yarn.lock", "corepack yarn install"],
  ["package-lock.json", "npm ci --include=dev"],
];

function isDependency(ws: Workspace): boolean {
  return readShared(ws, "package.json")?.includes(`"${PACKAGE}"`) ?? false;
}

function installation(ws: Workspace, from: string | undefined): Pick<Job, "install" | "bin"> {
  if (from !== undefined) {
    if (!INSTALL_SPEC.test(from) || /^(git\+)?https?:\/\/[^/]*@/.test(from)) {
      throw new UserError(
        "--install-from must be a git URL or a tarball, with no password in it.",
        "Give one such as git+https://HOST/OWNER/context-graph.git#TAG.",
      );
    }
    // npm would read `vendor/tool.tgz` as a GitHub repository.
    const spec = /^[\w+]+:|^\.{0,2}\//.test(from) ? from : `./${from}`;
    // npm 12 fetches from nowhere but the registry unless it is told to. Earlier ones pass over the flags.
    const allow = "--allow-git=root --allow-remote=root";
    return {
      install: [
        `npm install --global --install-links ${allow} --prefix "$HOME/.context-graph-cli" '${spec}'`,
      ],
      bin: "$HOME/.context-graph-cli/bin",
    };
  }
  if (!isDependency(ws)) {
    ws.report.warn(
      `The job will fail until ${PACKAGE} is a devDependency here. Add it, or run this again with --install-from SPEC.`,
    );
  }
  const install =
    INSTALLERS.find(([lockFile]) => ws.store.disk.exists(lockFile))?.[1] ??
    "npm install --include=dev --no-package-lock";
  const present = `test -x node_modules/.bin/context-graph || { echo "${PACKAGE} is not a devDependency of this repository." >&2; exit 1; }`;
  return { install: [install, present], bin: "$PWD/node_modules/.bin" };
}

function gitlabDefinition(ws: Workspace, job: Job): object {
  const pipeline = readShared(ws, GITLAB_PIPELINE) ?? "";
  const read = (path: string): string => (ws.store.disk.refusal(path) ? "" : (readShared(ws, path) ?? ""));
  const forMergeRequests = hasMergeRequestPipelines(pipeline, read);
  if (!forMergeRequests)
    ws.report.info(
      `${GITLAB_PIPELINE} asks for no merge request pipelines, so the review runs in each branch's pipeline. If that changes, run this again.`,
    );
  return gitlabJobs(job, pipeline, forMergeRequests);
}

/** Writes the job that publishes on each push to the default branch and reviews pull requests. Gives the files that changed. */
export function writeCiJob(ws: Workspace, branch: string | undefined, options: CiOptions): string[] {
  ws.requireGit("A CI job");
  if (!branch || /[$"`\\]/.test(branch))
    throw new UserError(`A CI job cannot name the branch ${branch}.`, "Choose another with --branch.");
  const github = options.forge === "github";
  const path = github ? GITHUB_WORKFLOW : GITLAB_JOBS;
  const earlier = readShared(ws, path);
  const kept = choicesIn(earlier && isUnedited(earlier) ? earlier : "");
  const installFrom = options.installFrom ?? (isDependency(ws) ? undefined : kept.installFrom);
  if (installFrom !== options.installFrom)
    ws.report.warn(
      `The job still installs ${installFrom}. If that is an older release, name this one with --install-from.`,
    );
  const job: Job = {
    branch,
    protected: options.protected ?? kept.protected,
    strict: options.strict ?? kept.strict,
    ...installation(ws, installFrom),
    // Vectors are never committed, so the job has no use for them.
    variables: { CONTEXT_GRAPH_EMBEDDINGS: "off" },
    secrets: equipJob(ws),
  };
  const definition = github ? githubWorkflow(job) : gitlabDefinition(ws, job);
  const content = signed(stringify(definition, { lineWidth: 0, aliasDuplicateObjects: false }));
  const written = amend(ws, path, (existing) => {
    if (!existing || isUnedited(existing)) return content;
    ws.report.warn(
      `${path} has been edited, so it was left alone. Move it aside and run this again for a new one.`,
    );
    return existing;
  });
  const needed = [...(job.protected || !github ? [TOKEN] : []), ...job.secrets];
  if (needed.length)
    ws.report.info(
      `The job needs these secrets: ${needed.join(", ")}. The team guide lists their permissions.`,
    );
  return [
    ...(written ? [path] : []),
    ...(!github && amend(ws, GITLAB_PIPELINE, withInclude) ? [GITLAB_PIPELINE] : []),
  ];
}
