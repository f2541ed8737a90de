import { chmodSync, closeSync, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type Database from "better-sqlite3";
import { UserError } from "../errors.js";
import { openSqlite } from "../store/sqlite.js";
import type { StoredEntry } from "./entry.js";

/**
 * Each step takes the store from one format to the next, and `user_version` counts the steps taken. Unlike the
 * replica, the store cannot be rebuilt: add a step, and never change one that has been released.
 */
const FORMATS = [
  `CREATE TABLE entry (
    id TEXT PRIMARY KEY, scope TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,
    weight REAL NOT NULL, mentions INTEGER NOT NULL, created INTEGER NOT NULL, seen INTEGER NOT NULL
  );
  CREATE TABLE vector (
    id TEXT PRIMARY KEY REFERENCES entry ON DELETE CASCADE, model TEXT NOT NULL, floats BLOB NOT NULL
  );
  CREATE TABLE flag (name TEXT PRIMARY KEY);
  INSERT INTO flag VALUES ('enabled')`,
];
const PATIENCE_MS = 30_000;

export type Flag = "enabled" | "paused" | `collect:${string}`;

export function storeFile(folder: string): string {
  return join(folder, "store.db");
}

/** One person's entries, in a SQLite file that only they can read. */
export class PrivateStore {
  private constructor(private readonly db: Database.Database) {}

  /** With no store in the folder and no wish to make one, gives an empty one that is kept nowhere. */
  static open(folder: string, create: boolean): PrivateStore {
    const file = storeFile(folder);
    const exists = existsSync(file);
    if (create && !exists) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      chmodSync(folder, 0o700);
      // Some people keep their home folder in git.
      writeFileSync(join(folder, ".gitignore"), "*\n", { mode: 0o600 });
      closeSync(openSync(file, "a", 0o600));
    }
    const db = openSqlite(create || exists ? file : ":memory:", { timeout: PATIENCE_MS });
    try {
      // What is forgotten must leave the disk. For that reason too the journal is not a write-ahead log.
      db.pragma("secure_delete = ON");
      db.pragma("temp_store = MEMORY");
      upgrade(db, file);
    } catch (error) {
      db.close();
      throw error;
    }
    const store = new PrivateStore(db);
    if (!create && !exists) store.set("enabled", false);
    return store;
  }

  has(flag: Flag): boolean {
    return this.db.prepare("SELECT 1 FROM flag WHERE name = ?").get(flag) !== undefined;
  }

  set(flag: Flag, on: boolean): void {
    this.db
      .prepare(on ? "INSERT OR IGNORE INTO flag VALUES (?)" : "DELETE FROM flag WHERE name = ?")
      .run(flag);
  }

  /** Those of every scope, the last seen first. */
  entries(): StoredEntry[] {
    return this.db.prepare("SELECT * FROM entry ORDER BY seen DESC, rowid DESC").all() as StoredEntry[];
  }

  put(entry: StoredEntry): void {
    this.db.prepare("DELETE FROM entry WHERE id = :id AND text <> :text").run(entry);
    this.db
      .prepare(
        `INSERT INTO entry VALUES (:id, :scope, :kind, :text, :weight, :mentions, :created, :seen)
         ON CONFLICT DO UPDATE SET kind = :kind, weight = :weight, mentions = :mentions, seen = :seen`,
      )
      .run(entry);
  }

  remove(entries: readonly { id: string }[]): void {
    if (entries.length === 0) return;
    const ids = JSON.stringify(entries.map(({ id }) => id));
    this.db.prepare("DELETE FROM entry WHERE id IN (SELECT value FROM json_each(?))").run(ids);
  }

  /** The vectors that this model made for the entries of these scopes, by id. */
  vectors(model: string, scopes: readonly string[]): Map<string, Float32Array> {
    const sql = `SELECT id, floats FROM vector JOIN entry USING (id)
      WHERE model = ? AND scope IN (SELECT value FROM json_each(?))`;
    const rows = this.db.prepare(sql).raw().all(model, JSON.stringify(scopes)) as [string, Buffer][];
    return new Map(rows.map(([id, bytes]) => [id, new Float32Array(new Uint8Array(bytes).buffer)]));
  }

  /** Does nothing if the entry was forgotten or reworded while its vector was being made. */
  putVector({ id, text }: StoredEntry, model: string, vector: Float32Array): void {
    this.db
      .prepare("INSERT OR REPLACE INTO vector SELECT id, ?, ? FROM entry WHERE id = ? AND text = ?")
      .run(model, vector, id, text);
  }

  /** Runs `work` as the only writer, so that what it reads cannot be outdated. */
  write<T>(work: () => T): T {
    return this.db.transaction(work).immediate();
  }

  close(): void {
    this.db.close();
  }
}

function upgrade(db: Database.Database, file: string): void {
  const format = (): number => db.pragma("user_version", { simple: true }) as number;
  if (format() === FORMATS.length) return;
  db.transaction(() => {
    if (format() > FORMATS.length) {
      throw new UserError(
        `${file} has format ${format()}, and this release reads up to ${FORMATS.length}.`,
        "Upgrade context-graph. The store was not changed.",
      );
    }
    for (const step of FORMATS.slice(format())) db.exec(step);
    db.pragma(`user_version = ${FORMATS.length}`);
  }).immediate();
}
