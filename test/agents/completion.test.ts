import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { needsPosix } from "../support/platform.js";
import { CLI } from "../support/repo.js";

const script = (shell: string) =>
  execFileSync(process.execPath, [CLI, "completion", shell], { encoding: "utf8" });
const lacks = (shell: string) => spawnSync(shell, ["--version"]).status !== 0;

function offers(shell: string, flags: string[], code: string) {
  needsPosix();
  const { stdout, stderr } = spawnSync(shell, [...flags, "-c", code], { encoding: "utf8" });
  expect(stderr).toBe("");
  return stdout.trim().split("\n");
}

describe("completion", () => {
  it.skipIf(lacks("bash"))("offers commands, subcommands, flags and their values in bash", () => {
    const code = script("bash");
    const typed = (...words: string[]) =>
      offers(
        "bash",
        [],
        `${code}
        COMP_WORDS=(context-graph ${words.map((word) => `'${word}'`).join(" ")}); COMP_CWORD=${words.length}
        _context_graph; printf '%s\\n' "\${COMPREPLY[@]}"`,
      );
    expect(typed("contr")).toEqual(["contribute"]);
    expect(typed("distill", "")).toEqual(["next", "submit"]);
    expect(typed("connect", "claude", "--re")).toEqual(["--remove"]);
    expect(typed("connect", "cl")).toEqual(["claude"]);
    expect(typed("init", "--ci", "")).toEqual(["github", "gitlab"]);
  });

  it.skipIf(lacks("zsh"))("registers itself in zsh (needs zsh)", () => {
    const code = `autoload -Uz compinit; compinit -D -u\n${script("zsh")}\nprint $_comps[context-graph]`;
    expect(offers("zsh", ["-f"], code)[0]).toContain("_context_graph");
  });

  it.skipIf(lacks("fish"))("offers commands and flags in fish (needs fish)", () => {
    const code = `function context-graph; end\n${script("fish")}
      complete -C 'context-graph contr'; complete -C 'context-graph connect --rem'`;
    const words = offers("fish", ["--no-config"], code).map((line) => line.split("\t")[0]);
    expect(words).toEqual(["contribute", "--remove"]);
  });
});
