import type { Driver, Session } from "neo4j-driver";
import { errorCode, errorMessage, UserError } from "../../errors.js";
import { isOwnNetwork } from "../../models/providers.js";
import { missingNeo4jVariables } from "../../settings/neo4j.js";
import { cloudBan } from "../workspace/consent.js";
import type { Workspace } from "../workspace/workspace.js";

const CONNECT_MS = 3000;
const ADDRESS = /^(bolt|neo4j)(\+s|\+ssc)?:\/\/[^@\s]+$/;

export interface Connection {
  /** The host and port, for messages. */
  server: string;
  /** Its `run` and `beginTransaction` fail at once, where `executeWrite` would retry for half a minute. */
  session: Session;
}

/** The variables lead to no server that lets us in. */
export class Unreachable extends UserError {}

/** The address is not quoted, since it may hold a password. */
function badAddress(): Unreachable {
  return new Unreachable(
    "NEO4J_URI is not the address of a Bolt server.",
    "Give one such as bolt://localhost:7687 or neo4j+s://HOST, with no user or password in it.",
  );
}

function address(ws: Workspace): { uri: string; server: string } {
  const missing = missingNeo4jVariables();
  if (missing.length) {
    throw new Unreachable(
      `The environment lacks ${missing.join(", ")}.`,
      "Set NEO4J_URI, such as bolt://localhost:7687, with NEO4J_USERNAME and NEO4J_PASSWORD.",
    );
  }
  const uri = process.env.NEO4J_URI?.trim() ?? "";
  if (!ADDRESS.test(uri) || !URL.canParse(uri)) throw badAddress();
  const server = new URL(uri).host;
  const ban = !isOwnNetwork(uri) && cloudBan(ws.settings, `Neo4j at ${server}`);
  if (ban) throw new Unreachable(ban.message, "Use a server on this machine or its private network.");
  return { uri, server };
}

function explained(error: unknown, server: string): unknown {
  if (!(error instanceof Error) || error.name !== "Neo4jError") return error;
  const code = errorCode(error);
  if (/Security\.(Unauthorized|AuthenticationRateLimit|CredentialsExpired)/.test(code))
    return new Unreachable(
      `Neo4j at ${server} refused the login.`,
      "Check NEO4J_USERNAME and NEO4J_PASSWORD.",
    );
  if (code.startsWith("Neo.")) {
    return new UserError(
      `Neo4j at ${server} refused: ${errorMessage(error).replace(/\.?(\n.*)?$/s, ".")}`,
      "Check NEO4J_DATABASE, and that this user may write and create constraints. Then run this again.",
    );
  }
  return new Unreachable(
    `Neo4j at ${server} does not answer.`,
    "Check that it runs, and that NEO4J_URI has its Bolt port, with +s only if it uses TLS.",
  );
}

async function driverFor(uri: string): Promise<Driver> {
  const { NEO4J_USERNAME = "", NEO4J_PASSWORD = "" } = process.env;
  const { auth, driver } = await import("neo4j-driver");
  try {
    return driver(uri, auth.basic(NEO4J_USERNAME, NEO4J_PASSWORD), {
      connectionTimeout: CONNECT_MS,
      connectionAcquisitionTimeout: CONNECT_MS,
      disableLosslessIntegers: true,
      telemetryDisabled: true,
    });
  } catch {
    throw badAddress();
  }
}

/** Connects for as long as `work` takes. Whatever the server or the network does wrong is a `UserError`. */
export async function withNeo4j<T>(ws: Workspace, work: (connection: Connection) => Promise<T>): Promise<T> {
  const { uri, server } = address(ws);
  const driver = await driverFor(uri);
  const session = driver.session({ database: process.env.NEO4J_DATABASE || undefined });
  try {
    return await work({ server, session });
  } catch (error) {
    ws.report.detail(errorMessage(error));
    throw explained(error, server);
  } finally {
    await driver.close();
  }
}

export async function rows<Row>({ session }: Connection, query: string, parameters = {}): Promise<Row[]> {
  return (await session.run(query, parameters)).records.map((record) => record.toObject() as Row);
}
