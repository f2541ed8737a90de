import { statSync } from "node:fs";
import type Database from "better-sqlite3";
import { errorCode, UserError } from "../../errors.js";
import { contentHash } from "../../graph/ids.js";
import { removeFile } from "../../store/disk.js";
import { tryLock } from "../../store/lock.js";
import { openSqlite } from "../../store/sqlite.js";

/** How long to wait for another process's refresh. A rebuild of a very large graph takes a small part of it. */
const PATIENCE_MS = 5 * 60_000;

export const IN_MEMORY = ":memory:";

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(errorCode(error));
}

/** Whether SQLite could not write, because the disk is full, failing or read-only. */
export function isUnwritable(error: unknown): boolean {
  return /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|PERM)/.test(errorCode(error));
}

/** Throws if SQLite cannot be loaded, or lacks full-text search. */
export function sqliteVersion(): string | undefined {
  const db = Db.open(IN_MEMORY, "CREATE VIRTUAL TABLE probe USING fts5(text)");
  const version = db.value<string>("SELECT sqlite_version()");
  db.close();
  return version;
}

type Mode = "row" | "pluck" | "raw";

function inodeOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** A connection to a disposable SQLite file, which is made anew when it is missing or not of this schema. */
export class Db {
  private readonly statements: Record<Mode, Map<string, Database.Statement>> = {
    row: new Map(),
    pluck: new Map(),
    raw: new Map(),
  };
  private readonly inode: bigint | undefined;

  private constructor(
    readonly connection: Database.Database,
    readonly file: string,
  ) {
    this.inode = file === IN_MEMORY ? undefined : inodeOf(file);
    connection.pragma("synchronous = NORMAL");
    connection.pragma("cache_size = -65536");
    connection.pragma("trusted_schema = OFF");
    // A small query that sorts, or has a subquery, takes seven times as long if it must be ready to spill.
    connection.pragma("temp_store = MEMORY");
  }

  /** @param timeout How long to wait for other processes, now and in every later write. */
  static open(file: string, schema: string, timeout = PATIENCE_MS): Db {
    const version = Number.parseInt(contentHash(schema).slice(0, 7), 16) + 1;
    const create = (): Db => {
      const connection = openSqlite(file, { timeout });
      connection.pragma("page_size = 16384");
      connection.pragma("journal_mode = WAL");
      connection.exec(`BEGIN; ${schema}; PRAGMA user_version = ${version}; COMMIT`);
      return new Db(connection, file);
    };
    if (file === IN_MEMORY) return create();
    const reuse = (): Db | undefined => {
      if (!statSync(file, { throwIfNoEntry: false })?.size) return undefined;
      let connection: Database.Database | undefined;
      try {
        connection = openSqlite(file, { timeout, fileMustExist: true });
        if (connection.pragma("user_version", { simple: true }) === version) return new Db(connection, file);
      } catch (error) {
        if (!isDamage(error) && inodeOf(file) !== undefined) throw error;
      }
      connection?.close();
      return undefined;
    };
    const replace = (): Db => {
      removeDatabase(file);
      return create();
    };
    return reuse() ?? alone(file, () => reuse() ?? replace(), timeout);
  }

  /** Whether the file was deleted or replaced since it was opened. */
  isOrphaned(): boolean {
    return this.file !== IN_MEMORY && inodeOf(this.file) !== this.inode;
  }

  /** Differs after any write. The first part counts this connection's, and the second changes with any other's. */
  state(): string {
    return `${this.value("SELECT total_changes()")} ${this.value("PRAGMA data_version")}`;
  }

  /** Closes and deletes a damaged database, unless another process has already replaced it. */
  discard(): void {
    if (this.file === IN_MEMORY) {
      this.close();
      return;
    }
    alone(this.file, () => {
      const replaced = this.isOrphaned();
      this.close();
      if (!replaced) removeDatabase(this.file);
    });
  }

  close(): void {
    this.connection.close();
  }

  /** Rewrites the file and its log, so that neither holds what was deleted. */
  scrub(): void {
    this.connection.exec("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY");
    this.connection.pragma("wal_checkpoint(TRUNCATE)");
  }

  private prepared(sql: string, mode: Mode = "row"): Database.Statement {
    let statement = this.statements[mode].get(sql);
    if (!statement) {
      statement = this.connection.prepare(sql);
      if (mode !== "row") statement[mode]();
      this.statements[mode].set(sql, statement);
    }
    return statement;
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.prepared(sql).run(...values);
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  /** Rows as arrays, which is quicker for many. */
  tuples<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql, "raw").all(...values) as Row[];
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.prepared(sql, "pluck").all(...values) as Value[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.prepared(sql, "pluck").get(...values) as Value | undefined;
  }

  /** Runs `work` in a write transaction. It waits for its turn first, so its reads cannot be outdated. */
  write<T>(work: () => T): T {
    return this.connection.transaction(work).immediate();
  }

  /** A small value that is remembered between runs. */
  memo(name: string): string | undefined {
    return this.value<string>("SELECT value FROM memo WHERE name = ?", name);
  }

  remember(name: string, value: string): void {
    if (this.memo(name) !== value) this.run("INSERT OR REPLACE INTO memo VALUES (?, ?)", name, value);
  }
}

function removeDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) removeFile(file + suffix);
}

/** Keeps two processes from creating or deleting the same database at once. */
function alone<T>(file: string, work: () => T, timeout = PATIENCE_MS): T {
  const lock = tryLock(`${file}.lock`, timeout);
  if (!lock) throw new UserError(`Another process is holding ${file}.`, "Wait for it, then run this again.");
  try {
    return work();
  } finally {
    lock.close();
  }
}
