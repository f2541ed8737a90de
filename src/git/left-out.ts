import { execFileSync } from "node:child_process";
import type { Git } from "./git.js";
import { gitProgram } from "./program.js";

/**
 * The tracked files whose absence git does not take for a deletion: those outside a sparse checkout, or with
 * the skip-worktree or assume-unchanged bit. It is synchronous, as reading a file is.
 */
export function unwatchedFiles(git: Git, pathspecs: readonly string[]): Set<string> {
  // Inside a git hook, git's other variables name the repository that ran the hook.
  const variables = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG|TRACE)/.test(name));
  const listed = execFileSync(gitProgram(), ["ls-files", "-z", "-v", "--", ...pathspecs], {
    cwd: git.root,
    env: Object.fromEntries(variables),
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: "pipe",
    windowsHide: true,
  });
  return new Set(listed.split("\0").flatMap((entry) => (/^[Sa-z] /.test(entry) ? entry.slice(2) : [])));
}
