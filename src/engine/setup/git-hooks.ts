import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { UserError } from "../../errors.js";
import { Disk } from "../../store/disk.js";
import type { Workspace } from "../workspace/workspace.js";

const SHEBANG = "#!/bin/sh\n";
const SHELL = /^#!.*\b(ba|da|k|z)?sh\b/;
const OURS = /# context-graph:begin\r?\n.*?# context-graph:end\r?\n/s;
/** Up to version 8, husky's first line runs the whole script a second time, so ours go after it. */
const OPENING = /^(#!.*\n)?(\s*\. .*\/husky\.sh"?\r?\n)?/;

/** What we add to some of git's hooks. */
interface Hook {
  events: string[];
  /** What a hook that we cannot edit should run. */
  command: string;
  lines: string;
}

/** It runs in the background, reads nothing of the hook's input and cannot fail, even under `sh -e`. */
const REFRESH: Hook = {
  events: ["post-checkout", "post-commit", "post-merge", "post-rewrite"],
  command: "context-graph pull --replica-only",
  lines: `( PATH="$PATH:./node_modules/.bin" context-graph pull --replica-only </dev/null >/dev/null 2>&1 & ) || true`,
};

/** It speaks only if there is something to say. A merge stages other people's changes, and a revert is meant. */
function guardHook(strict: boolean): Hook {
  return {
    events: ["pre-commit"],
    command: `context-graph guard --staged${strict ? " --strict" : ""}`,
    lines: `(
  PATH="$PATH:./node_modules/.bin"
  command -v context-graph >/dev/null || exit 0
  for head in MERGE_HEAD REVERT_HEAD; do git rev-parse -q --verify "$head" >/dev/null && exit 0; done
  said=$(context-graph guard --staged --strict </dev/null) && exit 0
  printf '%s\\n' "$said" >&2
  exit 1
) || ${strict ? "exit 1" : "true"}`,
  };
}

export interface HookOptions {
  /** Also run the guard before each commit. */
  guard?: boolean;
  /** Run the guard, and refuse a commit that it warns of. */
  strict?: boolean;
}

export interface HookChanges {
  /** The hook files that changed, from the top of the work tree. */
  files: string[];
}

async function hooksFolder(ws: Workspace): Promise<string> {
  const git = ws.requireGit("A git hook");
  const paths = (await git.run(["rev-parse", "--git-path", "hooks", "--git-common-dir"])).split("\n");
  const [hooks, gitFolder] = paths.map((path) => resolve(git.root, path)) as [string, string];
  if (dirname(hooks) === gitFolder) return hooks;
  // husky generates the folder that git runs, and calls the team's scripts in the one above.
  const folder = basename(hooks) === "_" && basename(dirname(hooks)) === ".husky" ? dirname(hooks) : hooks;
  const inside = relative(git.root, folder).replaceAll("\\", "/");
  if (!isAbsolute(inside) && !new Disk(git.root, "").refusal(inside)) return folder;
  throw new UserError(
    `core.hooksPath is ${hooks}, which is not this repository's own.`,
    "Add `context-graph pull --replica-only &` to its post-merge and post-checkout hooks yourself, and for the guard, `context-graph guard --staged` to pre-commit.",
  );
}

async function changeHooks(
  ws: Workspace,
  hooks: Hook[],
  change: (script: string, hook: Hook, path: string) => string,
): Promise<HookChanges> {
  const folder = await hooksFolder(ws);
  const files: string[] = [];
  const targets = hooks.flatMap((hook) => hook.events.map((event) => ({ hook, path: join(folder, event) })));
  for (const { hook, path } of targets) {
    const name = relative(ws.place.root, path).replaceAll("\\", "/");
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      ws.report.warn(`${name} is a symlink, so it was left alone.`);
      continue;
    }
    const before = existsSync(path) ? readFileSync(path, "latin1") : undefined;
    const after = change(before ?? SHEBANG, hook, name);
    if (after === (before ?? SHEBANG)) continue;
    mkdirSync(folder, { recursive: true });
    if (after === SHEBANG) rmSync(path);
    else writeFileSync(path, after, "latin1");
    // A hook that someone switched off by its mode stays off.
    if (before === undefined) chmodSync(path, 0o755);
    files.push(name);
  }
  return { files };
}

/** Keeps the replica current after git changes the work tree, and if asked, runs the guard before each commit. */
export function installGitHooks(
  ws: Workspace,
  { guard, strict = false }: HookOptions = {},
): Promise<HookChanges> {
  const hooks = guard || strict ? [REFRESH, guardHook(strict)] : [REFRESH];
  return changeHooks(ws, hooks, (script, { command, lines }, name) => {
    const block = `# context-graph:begin\n${lines}\n# context-graph:end\n`;
    if (OURS.test(script)) return script.replace(OURS, () => block);
    if (script.includes("\0") || (script.startsWith("#!") && !SHELL.test(script))) {
      ws.report.warn(`${name} is not a shell script, so it was left alone. Have it run \`${command}\`.`);
      return script;
    }
    // It goes first, since the script may end in `exit` or `exec`.
    return script.replace(OPENING, (opening) => opening + block);
  });
}

export function uninstallGitHooks(ws: Workspace): Promise<HookChanges> {
  return changeHooks(ws, [REFRESH, guardHook(false)], (script) => script.replace(OURS, ""));
}
