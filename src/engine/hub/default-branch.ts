import { UserError } from "../../errors.js";
import { USUAL_NAMES } from "../../git/branches.js";
import type { Git } from "../../git/git.js";
import { HOME } from "../../graph/paths.js";
import { resolveSettings } from "../../settings/settings.js";

/** The branches that a repository shares with its team. */
export interface Heads {
  shas: Map<string, string>;
  /** The one that its HEAD names. */
  main?: string;
}

export interface Tip {
  branch: string;
  commit: string;
}

function below(prefix: string, listing: string): Map<string, string> {
  const refs = [...listing.matchAll(/^([0-9a-f]{40,64})\t(\S+)$/gm)];
  return new Map(
    refs.flatMap(([, sha = "", ref = ""]) =>
      ref.startsWith(prefix) ? [[ref.slice(prefix.length), sha]] : [],
    ),
  );
}

/** Reads what `git ls-remote --symref` prints. */
export function headsOfRemote(listing: string): Heads {
  return { shas: below("refs/heads/", listing), main: /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(listing)?.[1] };
}

/** The branches of its origin as last fetched or, if it has none, its own. */
export async function headsOfClone(clone: Git): Promise<{ heads: Heads; local: Map<string, string> }> {
  const listing = await clone.run([
    "for-each-ref",
    "--format=%(objectname)%09%(refname)",
    "refs/heads",
    "refs/remotes/origin",
  ]);
  const [local, fetched] = [below("refs/heads/", listing), below("refs/remotes/origin/", listing)];
  const named = async (head: string): Promise<string | undefined> =>
    (await clone.ask(["symbolic-ref", head]))?.replace(/^refs\/(?:heads|remotes\/origin)\//, "");
  if (fetched.size) return { heads: { shas: fetched, main: await named("refs/remotes/origin/HEAD") }, local };
  // In a work tree, HEAD only tells what someone is working on.
  const telling = local.size === 1 || (await clone.ask(["rev-parse", "--is-bare-repository"])) === "true";
  return { heads: { shas: local, main: telling ? await named("HEAD") : undefined }, local };
}

async function configuredIn(git: Git, commit: string): Promise<string | undefined> {
  const name = `${HOME}/config.yaml`;
  const team = { name, text: await git.fileAt(commit, name) };
  return resolveSettings({}, team, { name: "", text: undefined }, () => undefined, {}).branch;
}

/**
 * The branch that the user wants, else the one that the committed config names, else the repository's own default.
 * A clone and its URL thus agree. Gives an error if there is no such branch.
 * @param obtain Makes a branch's commit readable with `git`, and gives it.
 */
export async function chooseBranch(
  git: Git,
  { shas, main }: Heads,
  wanted: string | undefined,
  obtain: (branch: string) => Promise<string>,
): Promise<Tip | UserError> {
  const hint = "`context-graph hub add --branch NAME` names the default branch.";
  const branch = (wanted ? [wanted] : [main ?? "", ...USUAL_NAMES]).find((name) => shas.has(name));
  if (!shas.size) return new UserError("It has no branch with a commit.", "Push one, then run this again.");
  if (!branch)
    return new UserError(wanted ? `It has no branch ${wanted}.` : "Its default branch is not known.", hint);
  const commit = await obtain(branch);
  const configured = wanted ?? (await configuredIn(git, commit)) ?? branch;
  // A config may still name a branch that has been renamed.
  if (configured === branch || !shas.has(configured)) return { branch, commit };
  return { branch: configured, commit: await obtain(configured) };
}
