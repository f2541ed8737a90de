import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import pg from "pg";
import { inject, vi } from "vitest";
import { addressIn, NO_POSTGRES, POSTGRES, startPostgres } from "./postgres-server.js";

/** For `describe.skipIf(!POSTGRES)`. */
export { POSTGRES };

if (!POSTGRES) process.stderr.write(`Skipping the hub's tests. ${NO_POSTGRES}\n`);

async function server(): Promise<string> {
  const folder = inject("postgres");
  // Only the process that makes the folder is given its name.
  if (mkdirSync(folder, { recursive: true })) return startPostgres(folder);
  return vi.waitUntil(() => addressIn(folder), { timeout: 240_000, interval: 100 });
}

/** Runs SQL on a connection of its own, and gives the rows. */
export async function sql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** The address, with a password, of a new and empty database. */
export async function scratchDatabase(): Promise<string> {
  const url = new URL(await server());
  const name = `hub_${randomUUID().replaceAll("-", "")}`;
  await sql(url.href, `CREATE DATABASE ${name}`);
  url.pathname = name;
  return url.href;
}
