import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "../../errors.js";
import { DEEPEN, readCompleteness } from "../../git/completeness.js";
import { Git } from "../../git/git.js";
import { isNetworkAddress, nameFrom, withoutCredentials } from "./address.js";
import { chooseBranch, headsOfClone, type Tip } from "./default-branch.js";

/** Where a repository is read from. */
export interface Source {
  /** A folder, or a URL without credentials. It is safe to show, and to remember on this machine. */
  location: string;
  /** The name that it gets if it is given none. */
  name: string;
  /** Its address on a network, without credentials. */
  origin?: string;
  /** What git is to fetch from, which may hold credentials. */
  url?: string;
  /** A clone, which is only ever read. */
  clone?: Git;
}

/** A commit that a clone has with all its history. */
export interface ClonedTip extends Tip {
  objects: string;
}

function atUrl(url: string): Source {
  const location = withoutCredentials(url);
  const origin = isNetworkAddress(location) ? location : undefined;
  if (origin || /^file:\/\/\S/.test(url)) return { location, name: nameFrom(location), origin, url };
  throw new UserError(
    `${location} is neither a folder nor a git URL.`,
    "Give a clone's folder, or a URL such as https://github.com/acme/shop.git or git@github.com:acme/shop.git.",
  );
}

async function inFolder(folder: string): Promise<Source> {
  const found =
    statSync(folder).isDirectory() && (await new Git(folder).ask(["rev-parse", "--git-common-dir"]));
  if (!found)
    throw new UserError(`${folder} is not a git repository.`, "Give a clone's folder, or a git URL.");
  const common = realpathSync(resolve(folder, found));
  const location = /[\\/]\.git$/.test(common) ? dirname(common) : common;
  const clone = new Git(location);
  // `git remote get-url` would give what this machine's `insteadOf` makes of it.
  const given = await clone.ask(["config", "--get", "remote.origin.url"]);
  const address = given && withoutCredentials(given);
  const origin = address && isNetworkAddress(address) ? address : undefined;
  const url = given && (origin || given.startsWith("file://") ? given : resolve(location, given));
  return { location, name: nameFrom(address ?? location), origin, url, clone };
}

/** A folder or a URL, as the user gave it. */
export async function sourceOf(typed: string, cwd: string): Promise<Source> {
  const folder = resolve(cwd, typed);
  return !typed.includes("://") && existsSync(folder) ? inFolder(folder) : atUrl(typed);
}

/** Whoever can write to the database chose this address, so it may name no folder, helper or option. */
export function storedSource(name: string, origin: string | undefined): Source {
  if (origin && isNetworkAddress(origin)) return atUrl(origin);
  throw new UserError(
    origin
      ? "The address that the hub has for it is not an HTTP, SSH or git URL, so it was not used."
      : "It has no origin on a network, and this machine knows of no clone of it.",
    `Run \`context-graph hub add FOLDER --name ${name}\` where it is cloned.`,
  );
}

/** The default branch as a clone has it, or why its origin must be asked instead. */
export async function tipOfClone(
  clone: Git,
  wanted: string | undefined,
  tell: (message: string) => void,
): Promise<ClonedTip | UserError> {
  const { boundary, partial } = await readCompleteness(clone);
  if (boundary.size)
    return new UserError("This clone is shallow, and the hub holds whole histories.", DEEPEN);
  if (partial) return new UserError("This clone is partial, and may lack any file.", "Give a full clone.");
  const { heads, local } = await headsOfClone(clone);
  const tip = await chooseBranch(clone, heads, wanted, async (branch) => heads.shas.get(branch) as string);
  if (tip instanceof UserError) return tip;
  const own = local.get(tip.branch) ?? tip.commit;
  if (own !== tip.commit && (await clone.ask(["rev-list", "-1", `${tip.commit}..${own}`])))
    tell(`The commits on ${tip.branch} that are not pushed are left out.`);
  return {
    ...tip,
    objects: resolve(clone.root, (await clone.ask(["rev-parse", "--git-path", "objects"])) ?? ""),
  };
}
