// A scratch PostgreSQL with pgvector on loopback, for tests and benchmarks.
import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

const PASSWORD = "scratch-password";
/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

function hasPgvector(bin) {
  if (!["initdb", "pg_config"].every((program) => existsSync(join(bin, program)))) return false;
  const shared = execFileSync(join(bin, "pg_config"), ["--sharedir"], { encoding: "utf8" }).trim();
  return existsSync(join(shared, "extension/vector.control"));
}

/** The folder on PATH that has such a server's programs. */
export const POSTGRES = (process.env.PATH ?? "").split(delimiter).find(hasPgvector);
export const NO_POSTGRES = "No PostgreSQL with pgvector is on PATH. `.ci/run` shows how to install one.";

function run(folder, program, ...args) {
  execFileSync(join(POSTGRES, program), args, { ...NOBODY, cwd: folder, stdio: "pipe" });
}

export async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** The address of the database `postgres` on the server in this folder, once it has started. */
export function addressIn(folder) {
  return existsSync(join(folder, "url")) ? readFileSync(join(folder, "url"), "utf8") : undefined;
}

/** Starts the server whose data is in `folder`, which it makes if need be, and gives its address. */
export async function startPostgres(folder, settings = {}) {
  mkdirSync(folder, { recursive: true });
  if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
  if (!existsSync(join(folder, "data"))) {
    writeFileSync(join(folder, "password"), PASSWORD);
    const access = ["--username=hub", "--pwfile=password", "--auth=scram-sha-256"];
    run(folder, "initdb", "-D", "data", "--no-sync", "--encoding=UTF8", "--locale=C", ...access);
  }
  const port = await freePort();
  const all = { port, listen_addresses: "127.0.0.1", unix_socket_directories: "", fsync: "off", ...settings };
  const lines = Object.entries(all).map(([name, value]) => `${name} = '${value}'\n`);
  writeFileSync(join(folder, "data/postgresql.auto.conf"), lines.join(""));
  run(folder, "pg_ctl", "start", "-D", "data", "--log=log", "--timeout=300");
  writeFileSync(join(folder, "url.new"), `postgres://hub:${PASSWORD}@127.0.0.1:${port}/postgres`);
  renameSync(join(folder, "url.new"), join(folder, "url"));
  return addressIn(folder);
}

export function stopPostgres(folder) {
  if (existsSync(join(folder, "data/postmaster.pid")))
    run(folder, "pg_ctl", "stop", "-D", "data", "--mode=fast", "--timeout=300");
}
