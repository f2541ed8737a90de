import { AsyncLocalStorage } from "node:async_hooks";
import { truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, UserError } from "../errors.js";
import { openSqlite } from "./sqlite.js";

const PATIENCE_MS = 10 * 60_000;
const NOTICE_MS = 3000;

const held = new AsyncLocalStorage<ReadonlySet<string>>();
const queues = new Map<string, Promise<unknown>>();

/**
 * Takes the lock, or gives `undefined` if it stays taken for `timeout` milliseconds. Closing releases it.
 * The lock is a write transaction on an empty SQLite file, which the system frees the moment its holder dies.
 */
export function tryLock(file: string, timeout: number): { close(): void } | undefined {
  const db = openSqlite(file, { timeout });
  try {
    db.pragma("journal_mode = MEMORY");
    db.exec("BEGIN IMMEDIATE");
    return db;
  } catch (error) {
    db.close();
    if (errorCode(error).startsWith("SQLITE_BUSY")) return undefined;
    if (errorCode(error) !== "SQLITE_NOTADB") throw error;
    truncateSync(file);
    return tryLock(file, timeout);
  }
}

async function acquire(file: string, onWait: () => void): Promise<{ close(): void }> {
  const began = Date.now();
  let told = false;
  for (let pause = 2; ; pause = Math.min(pause * 2, 50)) {
    const lock = tryLock(file, 0);
    if (lock) return lock;
    const waited = Date.now() - began;
    if (waited > PATIENCE_MS) {
      throw new UserError(
        "Another context-graph process has been writing to this graph for ten minutes.",
        "Wait for it to finish, then run this again.",
      );
    }
    if (waited > NOTICE_MS && !told) {
      told = true;
      onWait();
    }
    await sleep(pause);
  }
}

/** Runs `work` as the only writer, in this process and any other. Calls may nest. */
export function withLock<T>(file: string, onWait: () => void, work: () => Promise<T>): Promise<T> {
  const mine = held.getStore() ?? new Set();
  if (mine.has(file)) return work();
  const turn = (queues.get(file) ?? Promise.resolve()).then(async () => {
    const lock = await acquire(file, onWait);
    const holding = new Set([...mine, file]);
    try {
      return await held.run(holding, work);
    } finally {
      // A callback that `work` left behind keeps this context, and must queue like anyone else.
      holding.delete(file);
      lock.close();
    }
  });
  queues.set(
    file,
    turn.catch(() => undefined),
  );
  return turn;
}
