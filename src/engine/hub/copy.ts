import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../errors.js";
import { Git } from "../../git/git.js";
import { contentHash } from "../../graph/ids.js";
import { HOME } from "../../graph/paths.js";
import { cacheFolder } from "../../models/model-cache.js";
import { withLock } from "../../store/lock.js";
import { withoutCredentials } from "./address.js";
import { chooseBranch, headsOfRemote, type Tip } from "./default-branch.js";
import type { ClonedTip } from "./source.js";

/** The one branch of a copy. */
export const BRANCH = "context-graph-hub";

/** No hook or monitor runs, and no reflog keeps a fetch's URL. A transfer that stalls ends. */
const CONFIG = `[core]
\thooksPath = .git/no-hooks
\tfsmonitor = false
\tlogAllRefUpdates = false
\tsparseCheckout = false
[gc]
\tautoDetach = false
[http]
\tlowSpeedLimit = 1
\tlowSpeedTime = 60
`;
/** A repository's attributes could otherwise start one of the user's filters, such as Git LFS. */
const ATTRIBUTES = "* -filter -text -ident -working-tree-encoding\n";
const DATABASES = `${HOME}/*.db*`;

/** Where copies are kept, with the vectors that they share. All of it is safe to delete. */
export function hubCache(...parts: string[]): string {
  const { CONTEXT_GRAPH_HOME } = process.env;
  const folder = join(CONTEXT_GRAPH_HOME || cacheFolder(), "hub");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, ...parts);
}

/** A checkout of our own of a repository's default branch, so that nobody's work tree is read or changed. */
export class Copy {
  readonly root: string;
  readonly git: Git;

  constructor(location: string) {
    this.root = hubCache(contentHash(location));
    this.git = new Git(this.root);
  }

  /** Runs `work` as its only user on this machine. */
  locked<T>(onWait: () => void, work: () => Promise<T>): Promise<T> {
    return withLock(`${this.root}.lock`, onWait, work);
  }

  /** Shares a clone's objects, which copies nothing and runs nothing there. */
  async borrow({ objects, commit }: ClonedTip): Promise<void> {
    await this.prepare(commit);
    writeFileSync(this.inGit("objects/info/alternates"), `${objects}\n`);
  }

  async fetch(url: string, wanted: string | undefined): Promise<Tip> {
    // Outside any repository, so that none has a say in how the URL is reached.
    const listing = await reach(new Git(hubCache()), [
      "ls-remote",
      "--symref",
      "--",
      url,
      "HEAD",
      "refs/heads/*",
    ]);
    const heads = headsOfRemote(listing);
    await this.prepare([...heads.shas.values()][0] ?? "");
    const tip = await chooseBranch(this.git, heads, wanted, async (branch) => {
      const ref = `refs/fetched/${contentHash(branch)}`;
      rmSync(this.inGit(`${ref}.lock`), { force: true });
      if ((await this.git.resolve(ref)) !== heads.shas.get(branch)) {
        const quietly = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no"];
        await reach(this.git, ["fetch", ...quietly, "--", url, `+refs/heads/${branch}:${ref}`]);
      }
      const commit = await this.git.resolve(ref);
      if (commit) return commit;
      throw new UserError("Its origin is shallow, and the hub holds whole histories.", "Give a full clone.");
    });
    if (tip instanceof UserError) throw tip;
    return tip;
  }

  /** Leaves the commit's files and our databases, and nothing else. A database that it brings is not believed. */
  async checkOut(commit: string): Promise<void> {
    const { git } = this;
    await git.run(["update-ref", `refs/heads/${BRANCH}`, commit]);
    await git.run(["read-tree", "--reset", commit]);
    const local = [DATABASES, `${HOME}/graph.lock`].map((pattern) => `:(glob,icase)${pattern}`);
    await git.run(["rm", "--cached", "-f", "--ignore-unmatch", "--", ...local]);
    await git.run(["clean", "-ffdx", "-e", `/${DATABASES}`]);
    await git.run(["checkout-index", "-afu"], { offline: true });
  }

  delete(): void {
    rmSync(this.root, { recursive: true, force: true });
  }

  private inGit(path: string): string {
    return join(this.root, ".git", path);
  }

  /** @param sha Any of the repository's, which tells its kind of hash. */
  private async prepare(sha: string): Promise<void> {
    // Whoever left these was killed, since we hold the copy's lock.
    for (const name of ["index", "HEAD", "packed-refs", `refs/heads/${BRANCH}`])
      rmSync(this.inGit(`${name}.lock`), { force: true });
    if (existsSync(this.inGit("info/attributes"))) return;
    this.delete();
    mkdirSync(this.root);
    await this.git.run(["init", "-b", BRANCH, `--object-format=${sha.length === 64 ? "sha256" : "sha1"}`]);
    appendFileSync(this.inGit("config"), CONFIG);
    mkdirSync(this.inGit("info"), { recursive: true });
    writeFileSync(this.inGit("info/attributes"), ATTRIBUTES);
  }
}

async function reach(git: Git, args: string[]): Promise<string> {
  // Git would hand a URL's password to the user's helper for keeping.
  const config = args.some((each) => /^https?:\/\/[^/]*:[^/]*@/.test(each)) ? ["credential.helper="] : [];
  const { code, stdout, stderr } = await git.attempt(args, { config });
  if (code === 0) return stdout;
  const reason = stderr
    .trim()
    .split("\n\n")[0]
    ?.replace(/^fatal: /gm, "")
    .replace(/\s+/g, " ");
  throw new UserError(
    `git could not fetch it: ${withoutCredentials(reason ?? "")}`,
    "Check the address, and that a credential helper or an SSH key lets git read it.",
  );
}
