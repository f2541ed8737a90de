import { NotFoundError, UserError } from "../../errors.js";
import type { Hub, HubReader, HubRepository } from "../../replica/hub.js";
import type { Settings } from "../../settings/settings.js";
import { ownSettings } from "./consent.js";
import type { Plugins } from "./plugins.js";
import { type Reporter, SILENT } from "./reporter.js";
import type { WorkspaceOptions } from "./workspace.js";

export interface HubOptions extends Omit<WorkspaceOptions, "dbPath"> {
  /** The only repositories that exist for this caller, as patterns. */
  visible?: readonly string[];
}

function matching<R extends { name: string }>(all: readonly R[], patterns: readonly string[]): R[] {
  const fits = (name: string, pattern: string): boolean =>
    /(^|\/)\*$/.test(pattern) ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  const lowered = patterns.map((pattern) => pattern.trim().toLowerCase());
  return all.filter(({ name }) => lowered.some((pattern) => fits(name, pattern)));
}

export function notInHub(typed: string): NotFoundError {
  return new NotFoundError(
    `The hub has no repository ${JSON.stringify(typed.slice(0, 200))}.`,
    "`context-graph hub list` shows those that it has.",
  );
}

/** The hub as one caller may see it: what its operations take first. No repository's config has a say in it. */
export class HubSession {
  readonly settings: Settings;
  readonly report: Reporter;
  readonly plugins: Plugins;
  readonly now: () => number;
  private readonly warned = new Set<string>();

  /** @param pool Shared with the session that this one was narrowed from. */
  constructor(
    readonly options: HubOptions = {},
    private readonly pool: { hub?: Promise<Hub> } = {},
  ) {
    this.settings = ownSettings(this);
    this.report = options.report ?? SILENT;
    this.plugins = options.plugins ?? {};
    this.now = options.now ?? Date.now;
  }

  /** A session for one request, on the same connections. */
  narrowed(changes: Pick<HubOptions, "visible" | "report">): HubSession {
    return new HubSession({ ...this.options, ...changes }, this.pool);
  }

  warnOnce(message: string): void {
    if (!this.warned.has(message)) this.report.warn(message);
    this.warned.add(message);
  }

  address(): string {
    const url = this.settings.hubUrl?.trim();
    if (url) return url;
    throw new UserError(
      "No hub is set up.",
      "Run `context-graph hub start`, or set CONTEXT_GRAPH_HUB_URL to a PostgreSQL database that has pgvector, such as postgres://USER@HOST/DATABASE.",
    );
  }

  hub(): Promise<Hub> {
    const url = this.address();
    this.pool.hub ??= import("../../replica/open-hub.js").then(({ openHub }) => openHub(url));
    return this.pool.hub;
  }

  /** Whoever may see them. Only a pattern with a `*` takes a list of the whole hub. */
  async matching(patterns: readonly string[]): Promise<HubRepository[]> {
    const names = patterns.some((each) => each.endsWith("*"))
      ? undefined
      : patterns.map((each) => each.toLowerCase());
    return (await this.hub()).read(names, async ({ repositories }) => matching(repositories, patterns));
  }

  /**
   * Those that the caller may see, or some of them. One that is hidden is refused like one that does not exist.
   * @param asked Patterns. The end of a name, such as `shop` for `acme/shop`, will do if only one ends so.
   */
  async repositories(asked: readonly string[] = []): Promise<HubRepository[]> {
    const { visible = ["*"] } = this.options;
    const seen = await this.matching(visible);
    if (!asked.length) return seen;
    const chosen = asked.flatMap((typed) => {
      const named = matching(seen, [typed]);
      if (named.length) return named;
      const ending = seen.filter(({ name }) => name.endsWith(`/${typed.trim().toLowerCase()}`));
      if (ending.length === 1) return ending;
      if (!ending.length) throw notInHub(typed);
      const names = ending.slice(0, 5).map(({ name }) => name);
      throw new UserError(`"${typed}" could be ${names.join(" or ")}.`, "Give the whole name.");
    });
    return [...new Set(chosen)];
  }

  /** Reads these repositories, or all that the caller may see, in one state. */
  async read<T>(asked: readonly string[] | undefined, work: (reader: HubReader) => Promise<T>): Promise<T> {
    const limited = asked?.length || !(this.options.visible?.includes("*") ?? true);
    const names = limited ? (await this.repositories(asked)).map(({ name }) => name) : undefined;
    return (await this.hub()).read(names, work);
  }

  async close(): Promise<void> {
    const { hub } = this.pool;
    this.pool.hub = undefined;
    await (await hub?.catch(() => undefined))?.close();
  }
}
