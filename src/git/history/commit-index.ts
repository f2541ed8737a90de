import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Git } from "../git.js";

/**
 * Inside a pre-commit hook of this repository, the index that is about to be committed.
 * `git commit --all` and `git commit FILE` stage into one of their own.
 */
export async function indexBeingCommitted(git: Git): Promise<string | undefined> {
  const named = process.env.GIT_INDEX_FILE;
  if (!named) return undefined;
  const file = resolve(git.root, named);
  const folder = await git.ask(["rev-parse", "--absolute-git-dir"]);
  return folder && existsSync(file) && realpathSync.native(dirname(file)) === realpathSync.native(folder)
    ? file
    : undefined;
}
