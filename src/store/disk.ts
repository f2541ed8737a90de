import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { errorCode, UserError } from "../errors.js";
import { isGitFolder } from "../graph/paths.js";

/** Longer than a tick of the clock that stamps files, wherever stamps are finer than a second. */
export const SETTLE_MS = 25;
/** The waits double, so they come to about twice this. */
const LONGEST_WAIT_MS = 1280;

/** Runs a file operation, and gives `undefined` if the file or a folder above it is not there. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Runs a file operation that may be left undone where the disk is read-only or not ours. */
export function unlessReadOnly(operation: () => void): void {
  try {
    operation();
  } catch (error) {
    if (!/^(EROFS|EACCES|EPERM)$/.test(errorCode(error))) throw error;
  }
}

/** On Windows a file cannot be renamed or deleted while another process, such as a virus scanner, has it open. */
function whenClosed(operation: () => void): void {
  for (let waitMs = 10; ; waitMs *= 2) {
    try {
      operation();
      return;
    } catch (error) {
      const busy = process.platform === "win32" && /^(EPERM|EACCES|EBUSY)$/.test(errorCode(error));
      if (!busy || waitMs > LONGEST_WAIT_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
}

export function renameFile(from: string, to: string): void {
  whenClosed(() => fs.renameSync(from, to));
}

export function removeFile(file: string): void {
  whenClosed(() => fs.rmSync(file, { force: true }));
}

/**
 * A folder that reads and writes never leave. Paths are relative with forward slashes; one that climbs out,
 * enters `.git` or passes through a symlink is refused, since a cloned repository can contain any of those.
 */
export class Disk {
  /** @param scratch Where temporary files go: a folder on the same volume that git ignores. */
  constructor(
    readonly root: string,
    private readonly scratch: string,
  ) {}

  /** Why `path` may not be used, if it may not. */
  refusal(path: string): string | undefined {
    let full = this.root;
    for (const part of path.split(process.platform === "win32" ? /[\\/]/ : "/")) {
      if (part === ".." || isGitFolder(part)) return `${path} is outside the work tree`;
      full = join(full, part);
      const stats = unlessMissing(() => fs.lstatSync(full, { throwIfNoEntry: false }));
      if (stats?.isSymbolicLink())
        return `${path} is or lies behind a symlink, which context-graph never follows`;
    }
    return undefined;
  }

  resolve(path: string): string {
    const refusal = this.refusal(path);
    if (refusal) throw new UserError(`${refusal}.`, "Put a real file or folder there, then run this again.");
    return join(this.root, path);
  }

  exists(path: string): boolean {
    return this.stats(path) !== undefined;
  }

  readBytes(path: string): Buffer | undefined {
    return unlessMissing(() => fs.readFileSync(this.resolve(path)));
  }

  read(path: string): string | undefined {
    return this.readBytes(path)?.toString("utf8");
  }

  /** The paths of the files in a folder, or with `deep` below it too; none if it is not there. */
  list(folder: string, deep = false): string[] {
    const entries = unlessMissing(() => fs.readdirSync(this.resolve(folder), { withFileTypes: true })) ?? [];
    return entries.flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      if (!entry.isDirectory()) return [path];
      return deep ? this.list(path, true) : [];
    });
  }

  /**
   * A token that changes whenever the file does; `undefined` if there is no such file. Take it before reading.
   * A file that changed within the last tick of the file system's clock could change again unseen, so it
   * gets a token that never matches.
   */
  fingerprint(path: string): string | undefined {
    const stats = this.stats(path);
    if (!stats || stats.isDirectory()) return undefined;
    const tick = stats.ctimeNs % 1_000_000_000n === 0n ? 2100 : SETTLE_MS;
    if (Date.now() - Number(stats.ctimeMs) < tick) return randomUUID();
    return `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;
  }

  /** Replaces the file in one step, so that a crash leaves the old content or the new. */
  write(path: string, content: string | Uint8Array): void {
    const target = this.resolve(path);
    const temporary = join(this.resolve(this.scratch), randomUUID());
    fs.mkdirSync(dirname(temporary), { recursive: true });
    fs.mkdirSync(dirname(target), { recursive: true });
    try {
      const mode = this.stats(path)?.mode;
      fs.writeFileSync(temporary, content, { flush: true, mode: mode === undefined ? mode : Number(mode) });
      renameFile(temporary, target);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  }

  /** For the file that hides the scratch folder from git, which must be there first. */
  writeInPlace(path: string, content: string): void {
    this.makeFolder(posix.dirname(path));
    fs.writeFileSync(this.resolve(path), content);
  }

  makeFolder(path: string): void {
    fs.mkdirSync(this.resolve(path), { recursive: true });
  }

  /** Makes the renames in a folder durable. Windows cannot open a folder, and orders them itself. */
  flush(folder: string): void {
    if (process.platform === "win32") return;
    const handle = fs.openSync(this.resolve(folder), "r");
    try {
      fs.fsyncSync(handle);
    } finally {
      fs.closeSync(handle);
    }
  }

  remove(path: string): void {
    removeFile(this.resolve(path));
  }

  /** Removes what killed processes left in the scratch folder. Call it while holding the writers' lock. */
  sweep(): void {
    for (const path of this.list(this.scratch)) {
      if (Date.now() - Number(this.stats(path)?.mtimeMs) > 3_600_000) this.remove(path);
    }
  }

  private stats(path: string): fs.BigIntStats | undefined {
    return unlessMissing(() => fs.lstatSync(join(this.root, path), { bigint: true, throwIfNoEntry: false }));
  }
}
