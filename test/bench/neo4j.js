// Times pushes to a real Neo4j against the Cypher export of the same graph. They have no targets.
// Usage: node test/bench/neo4j.js [ITEMS | CLONE]
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ABSENT, startNeo4j } from "../neo4j/server/start.js";
import { sentence } from "./hybrid-graph.js";
import { judge, scratch } from "./rig.js";

if (ABSENT) throw new Error(ABSENT);
const subject = process.argv[2] ?? "10000";
const server = await startNeo4j(["-Xmx2g"]);
Object.assign(process.env, server.env);
const { root, git, cli } = scratch();

function invent(items) {
  const files = Array.from({ length: 500 }, (_, n) => `module${n}/main.go`);
  git("init", "-q");
  for (const file of files) {
    mkdirSync(join(root, file, ".."));
    writeFileSync(join(root, file), "package main\n");
  }
  git("add", "-A");
  git("commit", "-qm", "Start");
  const note = (_, n) => JSON.stringify({ text: sentence(20), paths: [files[n % files.length]] });
  cli(["contribute", "--from", "-"], Array.from({ length: items }, note).join("\n"));
}

try {
  if (existsSync(subject)) {
    git("clone", "-q", resolve(subject), ".");
    cli(["sync"]);
  } else invent(Number(subject));
  const exported = cli(["export", "--out", ".git/graph.cypher"]);
  console.log(exported.output.trim());
  const floor = { name: "export", ms: exported.ms };
  const time = (name, ...args) => judge(name, [cli(["neo4j", ...args])], floor, undefined, Infinity);
  time("first push", "push");
  time("no change", "push");
  time("no change, as sync", "push", "--if-mirrored");
  cli(["contribute", "Benchmarks run on a quiet machine, because load distorts them."]);
  time("one new item", "push", "--if-mirrored");
  time("pull", "pull");
} finally {
  await server.stop();
}
