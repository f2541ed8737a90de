import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stopPostgres } from "./postgres-server.js";

/** Names the folder of this run's one server, which the first test that needs it starts, and stops it at the end. */
export default function setup({ provide }) {
  const folder = join(tmpdir(), `context-graph-postgres-${randomUUID()}`);
  provide("postgres", folder);
  return () => {
    stopPostgres(folder);
    rmSync(folder, { recursive: true, force: true });
  };
}
