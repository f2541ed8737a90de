import { appendFileSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NotFoundError, UserError } from "../../errors.js";
import { readCompleteness } from "../../git/completeness.js";
import { Git } from "../../git/git.js";
import { fetchObjects, fetchTrees } from "../../git/objects/missing-objects.js";
import { readTree } from "../../git/tree.js";
import { HOME, isWithin } from "../../graph/paths.js";
import { isTracked } from "../../sources/document/tracked.js";
import { indexDocuments } from "../ingest/documents/indexing.js";
import { indexHistory, RECONNECT } from "../ingest/history.js";
import { Workspace } from "../workspace/workspace.js";
import { followComments } from "./searchable.js";

const BRANCH = "context-graph-snapshot";
const GRAPH_FILES = ["config.yaml", "graph.jsonl", "inbox", "sources"].map((name) => `${HOME}/${name}`);

const outOfReach = (): UserError =>
  new UserError("This partial clone could not download that commit's files.", RECONNECT);

/** What a partial clone lacks is downloaded by `origin`, which has the remote and keeps it for next time. */
async function checkOut(git: Git, origin: Git, paths: readonly string[]): Promise<void> {
  const command = ["checkout-index", "-fz", "--stdin"];
  const options = { input: `${paths.join("\0")}\0`, offline: true };
  if (!paths.length || (await git.attempt(command, options)).code === 0) return;
  const wanted = new Set(paths);
  const blobs = (await git.fields(["ls-files", "-z", "--stage"]))
    .filter((entry) => wanted.has(entry.slice(entry.indexOf("\t") + 1)))
    .map((entry) => entry.split(" ")[1] as string);
  if ((await readCompleteness(origin)).partial && !(await fetchObjects(origin, blobs))) throw outOfReach();
  await git.run(command, options);
}

/** Starts from a copy of today's replica, so that only what differs is read again. */
async function fill(then: Workspace, now: Workspace, git: Git, origin: Git): Promise<void> {
  const tree = await readTree(git);
  const { ours, files } = tree;
  await checkOut(
    git,
    origin,
    [...ours].filter((path) => GRAPH_FILES.some((each) => isWithin(path, each))),
  );
  then.store.prepare();
  await now.replica.copyTo(then.localDatabase(then.place.replicaName));
  const { graph } = await then.read();
  const recorded = new Set((await graph.sources("document")).map(({ ref }) => ref));
  const { documents } = then.settings;
  await checkOut(
    git,
    origin,
    [...files].filter((path) => recorded.has(path) || isTracked(path, documents)),
  );
  const { historyIndex } = then.replica;
  historyIndex.remove(historyIndex.sideShas());
  await indexHistory(then, undefined, true);
  await indexDocuments(then);
  await followComments(then, tree);
}

/** Runs `work` on the graph, history and documents of a commit, in a temporary clone that shares this one's objects. */
export async function withSnapshot<T>(
  ws: Workspace,
  ref: string,
  work: (then: Workspace) => Promise<T>,
): Promise<T> {
  const origin = ws.requireGit("Looking at an earlier commit");
  const commit = await origin.resolve(ref);
  if (!commit)
    throw new NotFoundError(
      `${ref} is not a commit here.`,
      "Check the name; a remote branch needs `git fetch` first.",
    );
  if (!(await fetchTrees(origin, ["--no-walk", commit]))) throw outOfReach();
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "context-graph-at-")));
  let then: Workspace | undefined;
  try {
    await origin.run(["clone", "--shared", "--no-checkout", "--", origin.root, root]);
    const git = new Git(root);
    // Git takes a missing object for damage unless a remote has promised it.
    if ((await readCompleteness(origin)).partial)
      appendFileSync(join(root, ".git/config"), '[remote "origin"]\n\tpromisor = true\n');
    const moves = `update refs/heads/${BRANCH} ${commit}\noption no-deref\nupdate HEAD ${commit}\n`;
    await git.run(["update-ref", "--stdin"], { input: moves });
    await git.run(["read-tree", commit]);
    const settings = { ...ws.options.settings, branch: BRANCH };
    // A store follows the work tree, and must not be taken back to an earlier commit.
    const plugins = { ...ws.plugins, store: undefined };
    then = new Workspace({
      ...ws.options,
      plugins,
      cwd: root,
      dbPath: join(root, HOME, "graph.db"),
      settings,
    });
    await fill(then, ws, git, origin);
    return await work(then);
  } finally {
    then?.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
