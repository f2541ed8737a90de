import manifest from "../../../package.json" with { type: "json" };
import { UserError } from "../../errors.js";
import { hostingAt } from "../../forge/hosting.js";
import { isAncestor } from "../../git/log.js";
import type { HubRepository, Origin } from "../../replica/hub.js";
import { isoTime } from "../draft/note.js";
import { type HubSession, notInHub } from "../workspace/hub-session.js";
import { type About, aboutOf } from "./about.js";
import { identityOf, withoutCredentials } from "./address.js";
import { Copy } from "./copy.js";
import type { Tip } from "./default-branch.js";
import { embedMissing, lacksVectors, withCache } from "./embedding.js";
import { withReading } from "./reading.js";
import { remember } from "./remembered.js";
import { type Source, tipOfClone } from "./source.js";

export interface Target {
  name: string;
  source: Source;
  /** Whether it may be new to the hub. */
  adds: boolean;
  branch?: string;
  /** Take a clone's commit even if it does not follow from the hub's. */
  force?: boolean;
}

export interface Update {
  /** `behind` means that the hub has a commit that the source lacks, and keeps it. */
  outcome: "added" | "updated" | "unchanged" | "behind";
  repository: HubRepository;
}

/** @returns With `fetched` if the origin itself has just named the commit. */
async function obtain(
  session: HubSession,
  copy: Copy,
  source: Source,
  branch?: string,
): Promise<Tip & { fetched: boolean }> {
  const local = source.clone && (await tipOfClone(source.clone, branch, session.report.info));
  if (local && !(local instanceof UserError)) {
    await copy.borrow(local);
    return { ...local, fetched: false };
  }
  if (!source.url) throw local;
  try {
    return { ...(await copy.fetch(source.url, branch)), fetched: true };
  } catch (error) {
    if (!local || !(error instanceof UserError)) throw error;
    throw new UserError(`${local.message} Its origin was tried instead. ${error.message}`, local.hint);
  }
}

function refuseClash({ name, source }: Target, previous: HubRepository, root: string): void {
  const { url } = previous;
  const [held = "", given = ""] = [url, source.origin].map((address) => address && identityOf(address));
  // A host with no dot is someone's own alias, which could stand for any.
  const same = [held, given].every((each) => /^[^/]*\./.test(each))
    ? held === given
    : aboutOf(previous).root === root;
  if (same) return;
  throw new UserError(
    `The name ${name} is taken by another repository${url ? `, ${withoutCredentials(url)}` : ""}.`,
    "Add this one under another name, with --name.",
  );
}

/** Whether the commit has all the history of the hub's. */
async function follows(
  { git }: Copy,
  commit: string,
  { commit: held = "" }: HubRepository,
): Promise<boolean> {
  return held === commit || (/^[0-9a-f]{40,64}$/.test(held) && (await isAncestor(git, held, commit)));
}

function originOf(
  { source }: Target,
  previous: HubRepository | undefined,
  commit: string,
  about: About,
): Origin {
  // How one person's clone spells the address says nothing of how the hub's other machines reach it.
  const url = source.clone ? (previous?.url ?? source.origin) : (source.origin ?? previous?.url);
  const { forge, software } = hostingAt(url ?? "");
  const kept = aboutOf(previous);
  // Only a machine whose environment names a forge of the organisation's own knows it for one.
  return {
    url,
    commit,
    web: forge ?? previous?.web,
    about: { ...kept, ...about, software: software ?? kept.software },
  };
}

/** Gives nothing if another update came first. */
async function store(
  session: HubSession,
  copy: Copy,
  name: string,
  origin: Origin,
  previous: HubRepository | undefined,
): Promise<Update | undefined> {
  const hub = await session.hub();
  const over = (seen?: Origin) => (now?: Origin) => now?.commit === seen?.commit && now?.url === seen?.url;
  const current =
    previous && previous.commit === origin.commit && aboutOf(previous).release === manifest.version;
  if (current && !lacksVectors(session, previous)) {
    const noted = await hub.update({ name, ...origin, accept: over(previous) });
    return noted && { outcome: "unchanged", repository: noted.repository };
  }
  return withReading(session, copy, { name, commit: origin.commit as string }, ({ ws, graph, aftermaths }) =>
    withCache(session, ws, async (vectors) => {
      const about = { ...(origin.about as About), graph };
      const whole = { name, ...origin, about, replica: ws.replica, vectors, notes: aftermaths };
      let stored = await hub.update({ ...whole, accept: over(previous) });
      if (!stored) return undefined;
      if (vectors && lacksVectors(session, stored.repository)) {
        await embedMissing(session, name, vectors);
        stored = (await hub.update({ ...whole, accept: over(origin) })) ?? stored;
      }
      return { outcome: previous ? "updated" : "added", repository: stored.repository };
    }),
  );
}

/**
 * Brings one repository's part of the hub up to its default branch. The hub only moves forward, unless the origin
 * itself has gone back: so a job that finishes late changes nothing, and no clock is compared.
 */
export async function updateRepository(session: HubSession, target: Target): Promise<Update> {
  const { name, source } = target;
  const held = async (): Promise<HubRepository | undefined> => {
    const [found] = await session.matching([name]);
    if (!found && !target.adds) throw notInHub(name);
    return found;
  };
  const copy = new Copy(source.location);
  const waiting = (): void => session.report.info("Waiting for another context-graph process…");
  return copy.locked(waiting, async () => {
    let previous = await held();
    const chosenBranch = target.branch ?? aboutOf(previous).chosenBranch;
    const { branch, commit, fetched } = await obtain(session, copy, source, chosenBranch);
    const root = (await copy.git.run(["rev-list", "--max-parents=0", "--first-parent", commit, "--"])).trim();
    const committedAt = isoTime((await copy.git.timeOf(commit)) ?? 0);
    const about = {
      branch,
      chosenBranch,
      root,
      committedAt,
      syncedAt: isoTime(session.now()),
      release: manifest.version,
    };
    // After a lost race, the hub's commit may have been fetched later than ours.
    for (let latest = fetched; ; latest = false) {
      if (previous) refuseClash(target, previous, root);
      if (previous && !latest && !target.force && !(await follows(copy, commit, previous)))
        return { outcome: "behind", repository: previous };
      const update = await store(session, copy, name, originOf(target, previous, commit, about), previous);
      if (update) {
        remember(update.repository, source.location);
        return update;
      }
      previous = await held();
    }
  });
}
