// A real Neo4j on loopback, for the tests and the benchmark.
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import neo4j from "neo4j-driver";

const JARS = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "context-graph-neo4j");
const SOURCE = fileURLToPath(new URL("Server.java", import.meta.url));

export const ABSENT =
  (!existsSync(join(JARS, "pom.xml")) || spawnSync("javac", ["-version"]).status !== 0) &&
  "Neo4j is not installed: test/neo4j/server/install.sh installs it, given Maven and a JDK.";

async function addressOf(child) {
  for await (const line of createInterface(child.stdout)) if (line.startsWith("bolt://")) return line;
  throw new Error("Neo4j ended before it listened.");
}

/** @param flags For Java. By default it compiles little, as suits a short run. */
export async function startNeo4j(flags = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"]) {
  const folder = mkdtempSync(join(tmpdir(), "context-graph-neo4j-"));
  const child = spawn("java", [...flags, "-cp", join(JARS, "*"), SOURCE, folder], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const uri = await addressOf(child);
  const password = randomBytes(12).toString("hex");
  const login = (secret) =>
    neo4j.driver(uri, neo4j.auth.basic("neo4j", secret), { disableLosslessIntegers: true });
  const first = login("neo4j");
  await first
    .session({ database: "system" })
    .run("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password", { password });
  await first.close();
  const driver = login(password);
  return {
    env: { NEO4J_URI: uri, NEO4J_USERNAME: "neo4j", NEO4J_PASSWORD: password },
    /** The first column of each row. */
    async cypher(query, parameters = {}) {
      return (await driver.executeQuery(query, parameters)).records.map((record) => record.get(0));
    },
    async stop() {
      await driver.close();
      child.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
