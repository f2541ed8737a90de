import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { errorMessage, UserError } from "../../errors.js";
import { isRepositoryPattern } from "../../graph/qualified.js";
import { type HubRepository, HubUnavailable } from "../../replica/hub.js";
import { type HubSession, notInHub } from "../workspace/hub-session.js";
import type { Reporter } from "../workspace/reporter.js";
import { checkName, identityOf, withoutCredentials } from "./address.js";
import { Copy } from "./copy.js";
import { type Held, heldOf } from "./inspect.js";
import { remember, remembered } from "./remembered.js";
import { type Source, sourceOf, storedSource } from "./source.js";
import { type Target, type Update, updateRepository } from "./update.js";

export interface HubSyncOptions {
  force?: boolean;
}

export interface HubAddOptions extends HubSyncOptions {
  name?: string;
  branch?: string;
}

export interface HubSynced {
  /** Each as the hub now holds it. */
  repositories: (Held & Pick<Update, "outcome"> & { from: string })[];
  failed: { name: string; message: string; hint?: string }[];
}

type Job = [label: string, plan: (session: HubSession) => Promise<Target>];

function labelled(report: Reporter, label: string): Reporter {
  return {
    ...report,
    info: (message) => report.info(`${label}: ${message}`),
    warn: (message) => report.warn(`${label}: ${message}`),
    progress: (task, done, total) => report.progress(`${label}: ${task}`, done, total),
  };
}

/** One that fails does not stop the others. */
async function runEach(session: HubSession, jobs: readonly Job[]): Promise<HubSynced> {
  const synced: HubSynced = { repositories: [], failed: [] };
  for (const [at, [name, plan]] of jobs.entries()) {
    if (jobs.length > 1) session.report.info(`[${at + 1}/${jobs.length}] ${name}`);
    const own = session.narrowed({ report: labelled(session.report, name) });
    try {
      const target = await plan(own);
      const { outcome, repository } = await updateRepository(own, target);
      synced.repositories.push({ ...heldOf(repository), outcome, from: target.source.location });
    } catch (error) {
      // Every other job would fail alike.
      if (error instanceof HubUnavailable) throw error;
      const message = withoutCredentials(errorMessage(error));
      const hint = error instanceof UserError ? error.hint : undefined;
      if (!hint) own.report.detail(withoutCredentials(String((error as Error).stack)));
      synced.failed.push({ name, message, hint });
      session.report.fail([`${name}: ${message}`, hint].filter(Boolean).join("\n"));
    }
  }
  return synced;
}

const cwdOf = ({ options }: HubSession): string => resolve(options.cwd ?? ".");

/** The hub's entry for a clone or a URL, under whatever name it was given. */
async function entryOf(
  session: HubSession,
  { origin, location }: Source,
): Promise<HubRepository | undefined> {
  return (await session.repositories()).find((each) =>
    origin ? each.url && identityOf(each.url) === identityOf(origin) : remembered(each) === location,
  );
}

/** Where this machine last read it from if that is still there, and else its origin. */
async function usualSource(session: HubSession, repository: HubRepository): Promise<Source> {
  const last = remembered(repository);
  const usable = last && (!isAbsolute(last) || existsSync(last));
  return usable ? sourceOf(last, cwdOf(session)) : storedSource(repository.name, repository.url);
}

/** What someone means by a name, a pattern, a folder or a URL. A name outranks a folder. */
async function meant(
  session: HubSession,
  typed: string,
): Promise<{ repository: HubRepository; source?: Source }[]> {
  const named = isRepositoryPattern(typed);
  const exact = (await session.repositories()).some(({ name }) => name === typed.toLowerCase());
  if (exact || (named && !existsSync(resolve(cwdOf(session), typed))))
    return (await session.repositories([typed])).map((repository) => ({ repository }));
  const source = await sourceOf(typed, cwdOf(session));
  const repository =
    (await entryOf(session, source)) ??
    (await session.repositories()).find(({ name }) => name === source.name);
  if (repository) return [{ repository, source }];
  throw notInHub(source.name);
}

/** Puts clones or URLs into the hub. One that is there already is brought up to date. */
export async function add(
  session: HubSession,
  sources: readonly string[],
  options: HubAddOptions = {},
): Promise<HubSynced> {
  const wanted = options.name === undefined ? undefined : checkName(options.name);
  if (wanted && sources.length > 1)
    throw new UserError("One name cannot go to several repositories.", "Add them one at a time.");
  await session.hub();
  const plan = async (typed: string): Promise<Target> => {
    const source = await sourceOf(typed, cwdOf(session));
    const known = (await entryOf(session, source))?.name;
    if (wanted && known && wanted !== known)
      throw new UserError(
        `It is in the hub already, as ${known}.`,
        "Leave out --name to bring it up to date.",
      );
    return { ...options, name: known ?? wanted ?? checkName(source.name), source, adds: true };
  };
  return runEach(
    session,
    sources.map((typed): Job => [withoutCredentials(typed), () => plan(typed)]),
  );
}

/** Brings these repositories up to date, or all that the hub has. */
export async function sync(
  session: HubSession,
  given: readonly string[] = [],
  { force }: HubSyncOptions = {},
): Promise<HubSynced> {
  const jobOf = ({ repository, source }: { repository: HubRepository; source?: Source }): Job => [
    repository.name,
    async () => ({
      name: repository.name,
      source: source ?? (await usualSource(session, repository)),
      adds: false,
      force,
    }),
  ];
  const all = await session.repositories();
  const jobs = given.length ? [] : all.map((repository) => jobOf({ repository }));
  for (const typed of given) {
    const failing = (error: unknown): Job[] => [[withoutCredentials(typed), () => Promise.reject(error)]];
    jobs.push(...(await meant(session, typed).then((found) => found.map(jobOf), failing)));
  }
  return runEach(session, jobs);
}

/** Takes repositories out of the hub, and this machine's copies of them. If one is unknown, none is taken. */
export async function remove(session: HubSession, given: readonly string[]): Promise<{ removed: string[] }> {
  const chosen = new Map<string, HubRepository>();
  for (const typed of given) {
    for (const { repository, source } of await meant(session, typed)) {
      const { name, url } = repository;
      if (url && source?.origin && identityOf(url) !== identityOf(source.origin))
        throw notInHub(source.location);
      chosen.set(name, repository);
    }
  }
  for (const repository of chosen.values()) {
    await (await session.hub()).remove(repository.name);
    const location = remembered(repository);
    remember(repository, undefined);
    const copy = location && new Copy(location);
    if (copy)
      await copy.locked(
        () => undefined,
        async () => copy.delete(),
      );
  }
  return { removed: [...chosen.keys()] };
}
