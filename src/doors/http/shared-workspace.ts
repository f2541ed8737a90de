import { setImmediate } from "node:timers/promises";
import { Workspace } from "../../engine/workspace/workspace.js";
import { branchFingerprint, headFingerprint } from "../../git/branch-fingerprint.js";
import type { Branches } from "../../git/branches.js";
import { Memory } from "../../replica/memory.js";
import type { ReplicaReader } from "../../replica/reader.js";

/**
 * A workspace for many requests at once, over a long time. Those that arrive together share each check of the files.
 * Every check that a request uses began after it arrived, so no answer is older than its question.
 */
export class SharedWorkspace extends Workspace {
  private readonly gists = new Set<string>();
  private readonly checks = new Map<string, unknown>();
  private arrived?: Promise<void>;
  private writers = 0;
  private known?: { refs: string; branches: Branches | undefined };
  private memory?: Memory;

  /** A warning whose counts change with each write would fill the server's log. */
  override warnOnce(message: string): void {
    const gist = message.replace(/\d[\d,]*/g, "");
    if (!this.gists.has(gist)) this.report.warn(message);
    this.gists.add(gist);
  }

  override async run<T>(operation: (workspace: this) => Promise<T>): Promise<T> {
    this.arrived ??= setImmediate().then(() => {
      this.arrived = undefined;
      this.checks.clear();
    });
    await this.arrived;
    return super.run(() =>
      operation(this).catch((error) => {
        // The replica may be replaced before a second try.
        this.checks.clear();
        throw error;
      }),
    );
  }

  override checked<T>(name: string, check: () => T): T {
    if (this.writers > 0) return check();
    if (!this.checks.has(name)) this.checks.set(name, check());
    return this.checks.get(name) as T;
  }

  override async reader(): Promise<ReplicaReader> {
    if (this.plugins.store || this.writers > 0) return super.reader();
    if (this.memory?.replica !== this.replica) this.memory = new Memory(this.replica);
    return this.memory.reader();
  }

  /** A writer must see what others wrote while it waited, and then what it wrote itself. */
  override async locked<T>(work: () => Promise<T>): Promise<T> {
    this.writers++;
    try {
      return await super.locked(work);
    } finally {
      this.writers--;
      this.checks.clear();
    }
  }

  /** Starting git blocks the server, so its answer stands while the branches do. */
  override branches(): Promise<Branches | undefined> {
    return this.checked("branches", async () => {
      const { branch } = this.settings;
      if (!this.git || !branch) return super.branches();
      const refs = [branch, headFingerprint(this.git), branchFingerprint(this.git, branch)].join();
      if (this.known?.refs !== refs) this.known = { refs, branches: await super.branches() };
      return this.known.branches;
    });
  }
}
