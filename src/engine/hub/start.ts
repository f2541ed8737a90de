import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { errorCode, errorMessage, UserError } from "../../errors.js";
import { configureUser } from "../../settings/user-files.js";
import type { HubSession } from "../workspace/hub-session.js";
import { hubCache } from "./copy.js";

/** PostgreSQL refuses to run as root. It runs as `nobody`, who cannot enter root's home. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
const ROOTS_FOLDER = "/var/lib/context-graph-hub";
const LAST_LINES = 5;

export interface Database {
  folder: string;
  port: number;
  /** The user's config, if the address was written there. */
  config?: string;
  /** The file that holds the address, with its password. */
  addressFile: string;
  /** Settles when the server has ended, for whatever reason. */
  ended: Promise<unknown>;
  stop(): void;
}

const run = promisify(execFile);

async function hasPgvector(bin: string): Promise<boolean> {
  const asked = await run(join(bin, "pg_config"), ["--sharedir"]).catch(() => undefined);
  return asked !== undefined && existsSync(join(asked.stdout.trim(), "extension/vector.control"));
}

/** The folder with the server's programs: one on the PATH, or else our own from conda-forge. */
async function programs({ report }: HubSession, folder: string): Promise<string> {
  const prefix = join(folder, "postgresql");
  const own = join(prefix, process.platform === "win32" ? "Library/bin" : "bin");
  for (const bin of [own, ...(process.env.PATH ?? "").split(delimiter).filter(Boolean)])
    if (await hasPgvector(bin)) return resolve(bin);
  report.info(`Installing PostgreSQL and pgvector from conda-forge in ${prefix} (first use only)`);
  const packages = ["--override-channels", "-c", "conda-forge", "postgresql", "pgvector"];
  await run("micromamba", ["create", "-yq", "-p", prefix, ...packages]).catch((error) => {
    throw new UserError(
      errorCode(error) === "ENOENT"
        ? "Neither micromamba nor a PostgreSQL with pgvector is on the PATH."
        : errorMessage(error),
      "Install one of them, or set CONTEXT_GRAPH_HUB_URL to a database that you have.",
    );
  });
  return own;
}

async function initialise(bin: string, folder: string): Promise<void> {
  const password = join(folder, "password");
  writeFileSync(password, randomBytes(24).toString("hex"), { mode: 0o600 });
  mkdirSync(join(folder, "data"), { recursive: true, mode: 0o700 });
  // The folder itself stays root's, since root runs a program from it.
  if (NOBODY) for (const path of [join(folder, "data"), password]) chownSync(path, NOBODY.uid, NOBODY.gid);
  const access = ["--username=hub", "--pwfile=password", "--auth=scram-sha-256"];
  await run(join(bin, "initdb"), ["-D", "data", "--encoding=UTF8", "--locale=C", ...access], {
    ...NOBODY,
    cwd: folder,
  }).catch((error) => {
    throw new UserError(
      `The database could not be made in ${folder}: ${errorMessage(error).trim()}`,
      NOBODY
        ? "Under root it runs as `nobody`, who must be able to reach that folder."
        : "Name another with --data.",
    );
  });
}

/** Starts a database for the hub on loopback, and makes it the user's hub if they have none. */
export async function start(
  session: HubSession,
  { data, port }: { data?: string; port: number },
): Promise<Database> {
  const folder = resolve(session.options.cwd ?? ".", data ?? (NOBODY ? ROOTS_FOLDER : hubCache("database")));
  mkdirSync(folder, { recursive: true });
  const bin = await programs(session, folder);
  if (!existsSync(join(folder, "data/PG_VERSION"))) await initialise(bin, folder);
  const settings = [
    "listen_addresses=127.0.0.1",
    `port=${port}`,
    "unix_socket_directories=",
    "lc_messages=C",
  ];
  const server = spawn(join(bin, "postgres"), ["-D", "data", ...settings.flatMap((each) => ["-c", each])], {
    ...NOBODY,
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(server, "close");
  let said: string[] = [];
  await new Promise<void>((ready, refuse) => {
    createInterface(server.stderr).on("line", (line) => {
      session.report.detail(line);
      said = [...said, line.replace(/^.*?[A-Z]+: {2}/, "")].slice(-LAST_LINES);
      if (line.includes("ready to accept connections")) ready();
    });
    const hint = "If it is not running already, choose another port with --port.";
    ended.then(() => refuse(new UserError(`PostgreSQL did not start: ${said.join("; ")}`, hint)), refuse);
  });
  const credentials = `postgres://hub:${readFileSync(join(folder, "password"), "utf8")}@`;
  const url = `${credentials}127.0.0.1:${port}/postgres`;
  const addressFile = join(folder, "url");
  writeFileSync(addressFile, url, { mode: 0o600 });
  const { hubUrl = credentials } = session.settings;
  const config = hubUrl.startsWith(credentials) ? configureUser([[["hubUrl"], url]]) : undefined;
  return { folder, port, config, addressFile, ended, stop: () => void server.kill("SIGINT") };
}
