import { spawnSync } from "node:child_process";
import { needsPosix } from "./platform.js";
import { Repo, scratch } from "./repo.js";

/** A bare remote that has what `repo` has. */
export function remoteOf(repo: Repo) {
  const remote = new Repo(scratch("remote.git"));
  repo.git("clone", "-q", "--bare", repo.root, remote.root);
  return remote;
}

/** A clone that merges as GitHub does: with no regard for `.gitattributes`. */
export function forgeOf(remote: Repo) {
  const forge = remote.clone("forge");
  forge.write(".git/info/attributes", "* merge=text\n");
  return forge;
}

export const MERGE_METHODS = ["merge", "squash", "rebase"] as const;

/** Merges a pushed branch as a pull request, and throws if that conflicts. */
export function mergePullRequest(forge: Repo, branch: string, method: (typeof MERGE_METHODS)[number]) {
  forge.git("fetch", "-q", "--prune");
  forge.git("checkout", "-qB", "main", method === "rebase" ? `origin/${branch}` : "origin/main");
  if (method === "rebase") forge.git("rebase", "-q", "origin/main");
  else forge.git("merge", "-q", "--no-edit", method === "merge" ? "--no-ff" : "--squash", `origin/${branch}`);
  if (method === "squash") forge.commit(`Merge ${branch}`);
  forge.git("push", "-q", "origin", "main", `:${branch}`);
}

/** Whether a git command succeeds. */
export function tryGit(repo: Repo, ...args: string[]) {
  return spawnSync("git", args, { cwd: repo.root, env: { ...process.env, GIT_EDITOR: "true" } }).status === 0;
}

/** Runs the command, killed at its nth change to a file. Gives whether it got that far. */
export function killedAt(repo: Repo, nth: number, args: string[]) {
  needsPosix("signals");
  const env = { KILL_AT: String(nth), NODE_OPTIONS: `--import ${new URL("kill-at.js", import.meta.url)}` };
  const { signal, status, stderr } = repo.cli(args, { env });
  if (!signal && status !== 0) throw new Error(stderr);
  return signal === "SIGKILL";
}
