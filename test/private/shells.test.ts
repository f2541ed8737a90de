import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needsPosix } from "../support/platform.js";
import { enable, entries, everythingIn, privateHome } from "../support/private.js";
import { Repo } from "../support/repo.js";

const JWT = `eyJ${"hbGciOiJIUzI1NiJ9"}.eyJzdWIiOiIxMjM0NTY3ODkwIn0.dBjftJeZ4CVPmB92K27uhbUJU1p1r`;
const PATIENCE = { timeout: 120_000, interval: 100 };
/** Each prompt shows `$?` as the user's own hook saw it, and as the prompt does. */
const BASH = `PS1='<$seen/$?>ready '\nHISTTIMEFORMAT='%F '\nset -u\nmine() { seen=$?; }\n`;
const ZSH = `PS1='<$seen/%?>ready '\nsetopt prompt_subst no_unset\nmine() { seen=$?; }\nprecmd_functions+=(mine)\n`;

const has = (program) => spawnSync(program, ["--version"]).status === 0;

/** Types lines into an interactive shell on a terminal, each once the prompt is back. Gives the screen. */
async function session(shell, cwd, lines) {
  needsPosix();
  const child = spawn("script", ["-qec", `${shell} -i`, "/dev/null"], {
    cwd,
    env: { ...process.env, TERM: "dumb", SHELL: "/bin/sh", HISTFILE: undefined, PROMPT_COMMAND: undefined },
  });
  onTestFinished(() => void child.kill());
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  for (const [at, line] of [...lines, "exit"].entries()) {
    await vi.waitFor(() => expect(screen.split(">ready ").length, screen).toBeGreaterThan(at + 1), PATIENCE);
    child.stdin.write(`${line}\n`);
  }
  await once(child, "close");
  return screen;
}

describe.each([
  ["bash", "a string of hooks", `${BASH}PROMPT_COMMAND='mine;'\n`],
  [
    "bash",
    "shared history",
    `${BASH}HISTCONTROL=ignoreboth\nPROMPT_COMMAND=('mine; history -a; history -c; history -r')\n`,
  ],
  ["zsh", "hooks", `${ZSH}preexec() { print -r -- "preexec:$1"; }\n`],
])("interactive %s with %s", (shell, _, rc) => {
  const start = async () => {
    const home = privateHome("o'brien home");
    const repo = Repo.create();
    writeFileSync(join(home, `.${shell}rc`), `${rc}tool() { return 7; }\n`);
    writeFileSync(join(home, ".bash_history"), "tool from-yesterday\n");
    await enable(repo, shell);
    return { home, repo };
  };
  const runs = test.skipIf(!has(shell) || !has("script"));

  runs(
    "collects commands without secrets, and keeps $? and the hooks (needs the shell and util-linux's script)",
    async () => {
      const { home, repo } = await start();
      const screen = await session(shell, repo.root, [
        "tool build --fast",
        'echo "status:$? jobs:$(jobs | wc -l)"',
        "",
        " tool hidden",
        "swordfish",
        "cd api",
        "export KEY=swordfish",
        "tool https://me:swordfish@db.internal/app",
        'tool -H "Authorization: Bearer swordfish"',
        `tool decode ${JWT}`,
      ]);
      expect(screen).toContain("<7/7>ready");
      expect(screen).toContain("status:7 jobs:0");
      expect(screen).not.toMatch(/context.graph|\[\d\] +\d+/);
      if (shell === "zsh") expect(screen).toContain("preexec:tool build");

      const expected = [
        'tool -H "Authorization: [redacted]"',
        "tool build --fast",
        "tool decode [redacted]",
        "tool https://me:[redacted]@db.internal/app",
      ].map((text) => ({ text, kind: "command", scope: repo.root, mentions: 1 }));
      const stored = async () => (await entries(repo)).sort((a, b) => (a.text < b.text ? -1 : 1));
      await vi.waitFor(async () => expect(await stored()).toMatchObject(expected), PATIENCE);
      expect(everythingIn(join(home, "ours"))).not.toMatch(/swordfish|hidden|eyJ/);
    },
  );

  runs("does not wait for the collector (needs the shell and util-linux's script)", async () => {
    const { home, repo } = await start();
    const [gate, done] = [join(repo.root, "gate"), join(repo.root, "done")];
    // It ends only once the test opens the gate, which is after the shell has exited.
    const stuck = `#!/bin/sh\nwhile [ -d "${repo.root}" ] && [ ! -e "${gate}" ]; do sleep 0.1; done\necho "$(cat)" >> "${done}"\n`;
    writeFileSync(join(home, "ours/private/context-graph"), stuck);
    await session(shell, repo.root, ["tool build"]);
    writeFileSync(gate, "");
    await vi.waitFor(() => expect(readFileSync(done, "utf8")).toContain("tool build\n"), PATIENCE);
  });
});
