import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../errors.js";
import { findWorkTree } from "../../git/git.js";
import { HOME } from "../../graph/paths.js";

/** Where a graph and its project are. */
export interface Place {
  cwd: string;
  /** The top of the project: the work tree, or outside git the folder that holds the graph's folder. */
  root: string;
  inGit: boolean;
  /** The folder that the graph's paths start from, and the graph's own folder below it. */
  base: string;
  home: string;
  /** The replica's file name in the graph's folder. */
  replicaName: string;
}

function nearestGraph(folder: string): string | undefined {
  if ([".gitignore", "graph.jsonl"].some((name) => existsSync(join(folder, HOME, name)))) return folder;
  return dirname(folder) === folder ? undefined : nearestGraph(dirname(folder));
}

/** @param dbPath The replica of a graph that is kept elsewhere, with its files beside it. */
export function findPlace(folder: string, dbPath?: string): Place {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${folder} is not a folder.`, "Name a folder of the project.");
  }
  // Only the native one gives a folder one spelling: its letter case, its drive letter, and no short name.
  const cwd = realpathSync.native(folder);
  const workTree = findWorkTree(cwd);
  const here = { cwd, root: workTree ?? nearestGraph(cwd) ?? cwd, inGit: workTree !== undefined };
  if (!dbPath) return { ...here, base: here.root, home: HOME, replicaName: "graph.db" };
  const db = resolve(cwd, dbPath);
  const stats = statSync(db, { throwIfNoEntry: false });
  // A replica that cannot be read is replaced, which must not happen to a file that was named by mistake.
  if (stats && (stats.isDirectory() || (stats.size > 0 && !existsSync(`${db}.lock`)))) {
    throw new UserError(
      `${dbPath} exists, and is not a replica that context-graph made.`,
      "Name a new file, such as FOLDER/graph.db.",
    );
  }
  const replicaName = basename(db);
  if (basename(dirname(db)) !== HOME) return { ...here, base: dirname(db), home: "", replicaName };
  const named = dirname(dirname(db));
  const root = existsSync(named) ? realpathSync.native(named) : named;
  const inGit = existsSync(join(root, ".git"));
  return { cwd: root === here.root ? cwd : root, root, inGit, base: root, home: HOME, replicaName };
}
