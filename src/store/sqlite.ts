import { createRequire } from "node:module";
import type Database from "better-sqlite3";
import { errorCode, errorMessage, UserError } from "../errors.js";

/** The package carries better-sqlite3 and its binaries: see bin/sqlite/driver.cjs. */
interface Drivers {
  choose(): Driver | undefined;
}

interface Driver {
  Database: typeof Database;
  binary: string;
}

let driver: Driver | undefined;

function missing(): UserError {
  const here = `Node.js ${process.version} on ${process.platform}-${process.arch}`;
  return new UserError(
    `This copy of context-graph has no SQLite for ${here}.`,
    Number(process.versions.napi) < 10
      ? "Use Node.js 22.14 or later, or install again with this Node.js: from a release's tarball, or from git with a C++ compiler."
      : "Install it from git, with a C++ compiler.",
  );
}

/** The one way to a SQLite database. */
export function openSqlite(file: string, options: Database.Options = {}): Database.Database {
  driver ??= (createRequire(import.meta.url)("#sqlite") as Drivers).choose();
  if (!driver) throw missing();
  try {
    return new driver.Database(file, { ...options, nativeBinding: driver.binary });
  } catch (error) {
    if (errorCode(error) !== "ERR_DLOPEN_FAILED") throw error;
    throw new UserError(
      `SQLite does not load on this system: ${errorMessage(error)}`,
      "Install context-graph from git, which downloads or compiles one that does.",
    );
  }
}
