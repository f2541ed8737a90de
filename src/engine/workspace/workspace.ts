import { errorCode, errorMessage, UserError } from "../../errors.js";
import { type Branches, readBranches } from "../../git/branches.js";
import { Git } from "../../git/git.js";
import { IN_MEMORY, isDamage, isUnwritable, openReplica } from "../../replica/open.js";
import type { ReplicaReader } from "../../replica/reader.js";
import type { Replica } from "../../replica/replica.js";
import { readTeamConfig, readUserConfig } from "../../settings/config-files.js";
import { resolveSettings, type Settings } from "../../settings/settings.js";
import type { Disk } from "../../store/disk.js";
import { describeDamage, REPAIR_HINT } from "../../store/graph-file.js";
import { withLock } from "../../store/lock.js";
import { Overlay } from "../../store/overlay.js";
import { Store } from "../../store/store.js";
import { Draft } from "../draft/draft.js";
import { backUp, recoverWrites } from "./backup.js";
import { findPlace, type Place } from "./place.js";
import type { Plugins } from "./plugins.js";
import { type Reporter, SILENT } from "./reporter.js";

export interface WorkspaceOptions {
  /** Any folder of the project. */
  cwd?: string;
  /** The replica of a graph that is kept elsewhere. */
  dbPath?: string;
  /** These outrank the environment and every config file. */
  settings?: Partial<Settings>;
  plugins?: Plugins;
  report?: Reporter;
  /** The clock, in milliseconds. */
  now?: () => number;
}

const FULL = /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/;
const READ_ONLY = /^(EROFS|EACCES|EPERM|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/;

/** One project with its graph: what every operation takes as its first argument. It holds no lock while idle. */
export class Workspace {
  readonly place: Place;
  readonly store: Store;
  /** Absent outside a git repository. */
  readonly git?: Git;
  readonly report: Reporter;
  readonly plugins: Plugins;
  readonly now: () => number;
  private opened?: Replica;
  private resolved?: { texts: string; settings: Settings };
  private unwritable = false;
  private readonly warned = new Set<string>();

  /** @param Kind Stands in for the disk in a dry run. */
  constructor(
    readonly options: WorkspaceOptions = {},
    Kind?: typeof Disk,
  ) {
    this.place = findPlace(options.cwd ?? process.cwd(), options.dbPath ?? process.env.CONTEXT_GRAPH_DB);
    this.store = new Store(this.place.base, this.place.home, Kind);
    this.git = this.place.inGit ? new Git(this.place.root) : undefined;
    this.report = options.report ?? SILENT;
    this.plugins = options.plugins ?? {};
    this.now = options.now ?? Date.now;
  }

  /** Whether the graph's files are outside the project, which then gets no views or pointer. */
  get external(): boolean {
    return this.place.home === "";
  }

  /** Read afresh each time, so that a long-lived process follows edits and checkouts. Keep it out of loops. */
  get settings(): Settings {
    return this.checked("settings", () => this.readSettings());
  }

  private readSettings(): Settings {
    const files = [readTeamConfig(this.store), readUserConfig()] as const;
    const texts = JSON.stringify(files);
    if (this.resolved?.texts !== texts) {
      const settings = resolveSettings(this.options.settings ?? {}, ...files, (message) =>
        this.warnOnce(message),
      );
      this.resolved = { texts, settings };
    }
    return this.resolved.settings;
  }

  /** Runs a check of the files that a read depends on. A server lets requests that arrive together share it. */
  checked<T>(_name: string, check: () => T): T {
    return check();
  }

  /** The replica as of the last `read`. */
  get replica(): Replica {
    return this.opened ?? this.reopen();
  }

  canKeepFiles(): boolean {
    return !this.unwritable && this.store.isPrepared();
  }

  /** The full path for a local database in the graph's folder, or SQLite's name for memory if none can be kept. */
  localDatabase(name: string): string {
    if (!this.canKeepFiles()) return IN_MEMORY;
    return this.store.database(name);
  }

  private reopen(): Replica {
    const file = this.localDatabase(this.place.replicaName);
    if (!this.opened?.isAt(file)) this.opened = openReplica(file, this.store);
    return this.opened;
  }

  /** @param purpose What needs git, for the error message. */
  requireGit(purpose: string): Git {
    if (this.git && !this.external) return this.git;
    throw new UserError(
      `${purpose} needs a graph that is kept in a git repository.`,
      "Run this in a clone, without --db.",
    );
  }

  warnOnce(message: string): void {
    if (!this.warned.has(message)) this.report.warn(message);
    this.warned.add(message);
  }

  async branches(): Promise<Branches | undefined> {
    return this.git && readBranches(this.git, this.settings.branch);
  }

  /** Checks the replica against the files, and gives it. Damaged lines are passed over with a warning. */
  async read(): Promise<ReplicaReader> {
    await this.checked("backups", () => recoverWrites(this));
    const replica = this.refreshed();
    const damage = await replica.graph.damage();
    if (damage.length) this.warnOnce(`${describeDamage(damage)} ${REPAIR_HINT}`);
    return replica;
  }

  /** What answers a read, after `read`: the plugged-in store, or else the replica. Writes never ask it. */
  async reader(): Promise<ReplicaReader> {
    const { store } = this.plugins;
    // What a dry run pretends must not reach a store, which could not take it back.
    if (!store || this.store.disk instanceof Overlay) return this.replica;
    const { graph, history, network, passages, search, vectors } = this.replica;
    return store.read({ graph, history, network, passages, search, vectors });
  }

  /** As `read`, without the warning, for a caller that deals with damage itself. */
  refreshed(): Replica {
    return this.checked("graph", () => {
      const replica = this.reopen();
      replica.refresh();
      return replica;
    });
  }

  /** Runs `work` as the graph's only writer. Calls may nest. */
  locked<T>(work: () => Promise<T>): Promise<T> {
    this.store.prepare();
    // A dry run changes no file, so it can do without a lock that it cannot take.
    if (!this.store.isPrepared() || (this.unwritable && this.store.disk instanceof Overlay)) return work();
    const file = this.store.disk.resolve(this.store.path("graph.lock"));
    return withLock(file, () => this.report.info("Waiting for another context-graph process…"), work);
  }

  /** One write: under the lock, `fill` reads the current graph and drafts records, which become one inbox file. */
  write<T>(fill: (draft: Draft) => Promise<T>): Promise<{ result: T; file?: string }> {
    return this.locked(async () => {
      const draft = new Draft((await this.read()).graph);
      const result = await fill(draft);
      const records = await draft.news();
      const file = records.length ? this.store.writeInbox(records) : undefined;
      if (file) await backUp(this, [file]);
      return { result, file };
    });
  }

  /** Every door runs operations through this. It gets over a damaged or unwritable replica, and explains the disk's faults. */
  async run<T>(operation: (workspace: this) => Promise<T>): Promise<T> {
    try {
      return await operation(this);
    } catch (error) {
      if (isDamage(error)) this.opened?.discard();
      else if (isUnwritable(error)) this.unwritable = true;
      else throw this.explain(error);
      this.report.detail(`Rebuilding the replica: ${errorMessage(error)}`);
      this.opened = undefined;
      return await operation(this).catch((again) => Promise.reject(this.explain(again)));
    }
  }

  private explain(error: unknown): unknown {
    const code = errorCode(error);
    const kept = "Every file is whole, and nothing that was stored before is lost.";
    if (FULL.test(code)) {
      return new UserError(
        `The disk is full or failing: ${errorMessage(error)}`,
        `${kept} Free some space, then run this again.`,
      );
    }
    if (!READ_ONLY.test(code)) return error;
    return new UserError(
      `A file in ${this.place.base} is read-only or not yours to use: ${errorMessage(error)}`,
      `${kept} Check the permissions and the mount, then run this again.`,
    );
  }

  close(): void {
    this.opened?.close();
    this.opened = undefined;
  }
}
