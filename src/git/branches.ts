import type { Git } from "./git.js";
import { unfinishedOperation } from "./git-folder.js";

export const USUAL_NAMES = ["main", "master", "trunk", "develop"];

export interface Branches {
  /** The checked-out commit; absent before the first one. */
  head?: string;
  /** The checked-out branch; absent when HEAD is detached. */
  current?: string;
  /** The name of the default branch, and its newest commit here. */
  main: string;
  tip?: string;
  /** Its commit on the remote, as last fetched. */
  upstream?: string;
  onMain: boolean;
}

interface Refs {
  shas: Map<string, string>;
  current?: string;
  /** The branches that remotes' HEADs name, origin's first. */
  remoteHeads: string[];
  remotes: string[];
}

async function readRefs(git: Git): Promise<Refs> {
  const format = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(symref)";
  const listed = await git.run(["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const refs: Refs = { shas: new Map(), remoteHeads: [], remotes: [] };
  for (const line of listed.split("\n").filter(Boolean)) {
    const [mark, name = "", sha = "", target = ""] = line.split("\0");
    refs.shas.set(name, sha);
    if (mark === "*") refs.current = name.slice("refs/heads/".length);
    const remote = /^refs\/remotes\/([^/]+)\//.exec(name)?.[1];
    if (!remote) continue;
    const place = remote === "origin" ? "unshift" : "push";
    if (!refs.remotes.includes(remote)) refs.remotes[place](remote);
    if (target) refs.remoteHeads[place](target.slice(`refs/remotes/${remote}/`.length));
  }
  return refs;
}

/**
 * Finds the default branch: `recorded` if given, else the remote's HEAD, else a usual name, else the
 * checked-out branch.
 */
export async function readBranches(git: Git, recorded?: string): Promise<Branches> {
  const refs = await readRefs(git);
  const local = (name: string): string | undefined => refs.shas.get(`refs/heads/${name}`);
  const remote = (name: string): string | undefined =>
    refs.remotes.map((from) => refs.shas.get(`refs/remotes/${from}/${name}`)).find(Boolean);
  const current = refs.current ?? (await git.ask(["symbolic-ref", "--short", "HEAD"]));
  const head = current ? local(current) : await git.resolve("HEAD");
  const known = [...refs.remoteHeads, ...USUAL_NAMES].find((name) => local(name) ?? remote(name));
  const main = recorded ?? known ?? current ?? "main";
  const upstream = remote(main);
  // CI checks out a branch's commit with HEAD detached, and sometimes fetches no branch at all.
  const detachedOnMain = !current && (head === local(main) || head === upstream || refs.shas.size === 0);
  // A rebase that stops at its first commit is detached there too.
  const onMain = current === main || (detachedOnMain && !unfinishedOperation(git.root));
  return { head, current, main, tip: onMain ? head : (local(main) ?? upstream), upstream, onMain };
}
