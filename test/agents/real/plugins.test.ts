import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { connect } from "../../../src/engine/setup/connect.js";
import { CLI } from "../../support/repo.js";
import { FACT, LEDGER, withLessons } from "../lessons.js";
import { manage, obstacle, REAL_AGENTS, runAgent, userOf } from "./agents.js";

/** The commands that the manual gives, after each agent's validator. */
const INSTALLS = {
  claude: [
    ["plugin", "validate", "--strict", resolve(".")],
    ["plugin", "validate", "--strict", resolve("plugins/claude")],
    ["plugin", "marketplace", "add", resolve(".")],
    ["plugin", "install", "context-graph@context-graph"],
  ],
  gemini: [
    ["extensions", "validate", resolve("plugins/gemini")],
    ["extensions", "link", resolve("plugins/gemini"), "--consent"],
  ],
};

const missing = obstacle();
if (missing)
  process.stderr.write(`The tests of the plug-ins in real agents are skipped, since ${missing}.\n`);

describe.skipIf(missing).each(["claude", "gemini"])("the plug-in for %s", { retry: 2 }, (name) => {
  it("is valid, warns at an edit, and says nothing twice beside `connect`", async () => {
    const repo = await withLessons();
    const user = userOf(name, repo);
    mkdirSync(join(user.HOME, "bin"));
    symlinkSync(CLI, join(user.HOME, "bin/context-graph"));
    for (const args of INSTALLS[name]) manage(name, user, ...args);
    const { read, edit } = REAL_AGENTS[name];
    const ledger = join(repo.root, LEDGER.path);
    for (const connected of [false, true]) {
      if (connected) await repo.run((ws) => connect(ws, [name]));
      const calls = [read(ledger), edit(ledger, LEDGER.kept, LEDGER.tried)];
      const { requests, printed } = await runAgent(name, repo, "Go on.", calls, user);
      const firstWith = (text: string) => requests.find(({ body }) => body.includes(text))?.step;
      expect(["context-graph-distill", FACT, LEDGER.reason].map(firstWith), printed).toEqual([0, 1, 2]);
      const { body } = requests.at(-1);
      expect(body.split(LEDGER.reason)).toHaveLength(2);
      expect(body.match(/(?<=\\n|"name":")mcp_[\w-]*context_guard/g), printed).toHaveLength(1);
      repo.git("checkout", "--", LEDGER.path);
    }
  });
});
