import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LOCK_ITEM, LOCKS } from "../support/model-repo.js";
import { privateHome } from "../support/private.js";
import { Repo } from "../support/repo.js";
import { keysOf, pin, sortedLines } from "./pin.js";

const NOT_RUN = {
  ...Object.fromEntries(
    ["add", "sync", "list", "remove", "start"].map((name) => [
      `hub:${name}`,
      "it needs PostgreSQL, and the hub's keys are pinned apart",
    ]),
  ),
  hook: "its output is each agent's own format",
  mcp: "it speaks the protocol, which is pinned apart",
  "neo4j:pull": "it needs a server, and the tests that have one read its keys",
  "neo4j:push": "it needs a server, and the tests that have one read its keys",
  setup: "it needs a terminal",
  web: "it runs until it is stopped, and the API's tests read its keys",
};
const RECORD = `# 1. Keep orders in PostgreSQL

## Status

Accepted

## Decision

We will keep orders in PostgreSQL, because an order must commit with its payment.
`;

test("each command's JSON keys are as pinned", async () => {
  privateHome();
  const repo = Repo.create();
  const keys = [];
  const ran = new Set();
  const run = (command: string, args: string[] = [], input = "") => {
    const { stdout, stderr } = repo.cli([...command.split(" "), ...args, "--json"], { input });
    const result = JSON.parse(stdout);
    expect(result.error, `${command}: ${stderr}`).toBeUndefined();
    keys.push(...keysOf(result, `${command} `));
    ran.add(command.split(" --")[0].replace(" ", ":"));
    return result;
  };
  const note = (text: string, ...args: string[]) =>
    run("contribute", [text, "--path", "api/login", "--agent", "bot", ...args]).id;

  repo.commit("Pool per tenant\n\nDecision: each tenant has a pool, because a slow one starved the rest.", {
    "api/store/pool.ts": "export const poolPerTenant = true;\n",
    "docs/adr/0001-orders.md": RECORD,
    "handbook/releases.md": "# Releases\n\nNever release on a Friday, because nobody is on call.\n",
  });
  run("init");
  const adopted = repo.commit("Adopt the graph");
  const old = note("Sessions expire after 15 minutes because the auditors require it.");
  const expiry = note("Sessions expire after 5 minutes since the audit.", "--supersedes", old);
  const billing = note("`Billing` depends on `Ledger`, because every invoice is booked there.");
  const stored = note("Sessions are stored in Redis.");
  const opposed = note("Sessions are not stored in Redis.");
  run(
    "contribute --from",
    ["-"],
    '{"text":"Totals are in cents, since floats round.","paths":["api/orders"]}',
  );
  run("conflicts");
  run("conflicts dismiss", [stored, opposed]);
  run("merge", [stored, opposed]);
  run("merge --undo", [opposed]);
  run("edit", [billing, "--pin"]);
  run("forget", [stored]);
  run("restore", [stored]);
  run("confirm", [stored]);
  run("review", []);
  run("review --accept", [stored]);
  run("forget --purge", [opposed]);
  run("ingest-text", ["We decided to keep one region because of the cost.", "--title", "Planning call"]);
  run("ingest-text", ["We decided to keep one region because of the high cost.", "--title", "Planning call"]);
  run("documents");
  run("documents restore", [run("documents remove", ["Planning call"]).id]);
  run("ingest", ["handbook/releases.md"]);
  run("ingest-dir", ["handbook"]);
  run("status");
  run("push");
  repo.commit(LOCKS, { "api/store/lock.ts": "lock();\n" });
  const [unit] = run("distill next").units;
  run("distill submit", ["-"], JSON.stringify({ unit: unit.id, items: [LOCK_ITEM] }));
  run("ingest");
  repo.change("api/login/KNOWLEDGE.md", (view) => view.replace("5 minutes", "6 minutes"));
  run("sync --dry-run");
  run("sync");
  run("sync --commit");
  run("sync --check");
  run("pull", [adopted]);
  run("diff", [adopted, "HEAD"]);
  repo.git("rm", "-q", "api/store/pool.ts");
  repo.commit("Drop the pool");
  run("validate --dry-run");
  run("validate");
  run("rebalance");

  run("list", ["--all"]);
  run("show", [expiry]);
  run("show", [old]);
  run("show", [note("`lock` is taken first, since jobs race.", "--path", "api/store/lock.ts:1")]);
  run("query", ["where are orders kept, and what does Billing depend on?"]);
  run("ask", ["when do sessions expire?"]);
  run("why", ["api/login/session.ts"]);
  run("why", ["api/store/lock.ts:1"]);
  const unpooled = repo.commit("Stop locking\n\nIt deadlocks under load.", {
    "api/store/lock.ts": "yieldTurn();\n",
  });
  run("why", ["api/store/lock.ts:1"]);
  repo.write("api/store/lock.ts", "lock();\n");
  run("guard");
  run("summary");
  run("guard dismiss", [unpooled, "The lock is re-entrant now."]);
  repo.commit("Lock again");
  run("precedents", ["Redis locks"]);
  run("traverse", ["Billing"]);
  run("path", ["Billing", "Ledger"]);
  for (const command of ["timeline", "entities", "analyze", "stats", "export", "doctor"]) run(command);
  run("export --out", ["graph.graphml"]);
  run("index");
  run("completion", ["bash"]);
  run("connect", ["claude"]);
  run("connect --remove", ["claude"]);
  run("hooks install", ["git"]);
  run("hooks uninstall", ["git"]);

  run("me enable", ["bash"]);
  run("me collect", ["bash"], "make integration-tests");
  run("me add", ["I prefer small commits"]);
  run("me search", ["small commits"]);
  const [fact] = run("me list", ["--kind", "fact"]).entries;
  for (const command of ["me export", "me pause", "me resume", "me status"]) run(command);
  run("me promote", [fact.id]);
  run("me forget", [run("me list", ["--kind", "command"]).entries[0].id]);
  run("me clear", ["--all", "--yes"]);
  run("me disable");
  run("uninstall", ["--yes"]);
  keys.push(...keysOf(JSON.parse(repo.cli(["show", "ffffff", "--json"]).stdout), "a failure "));

  const { commands } = JSON.parse(readFileSync("dist/oclif.manifest.json", "utf8"));
  const names = Object.values(commands).map(({ id }) => id);
  expect(names.filter((name) => !ran.has(name) && !NOT_RUN[name])).toEqual([]);
  await pin("json-keys.txt", sortedLines(keys));
});
