import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../errors.js";
import { gitNotFound, gitProgram } from "./program.js";

export interface GitResult {
  code: number;
  stdout: string;
  stderr: string;
}

export interface GitOptions {
  input?: string;
  /** `name=value` settings for this call. */
  config?: string[];
  /** In a partial clone, fail where git would download each object that it misses. */
  offline?: boolean;
  /** The index to read, in place of the usual one. */
  indexFile?: string;
  /** Stops git, which then counts as failed. What it had printed is kept. */
  signal?: AbortSignal;
}

/** Undoes the user's settings and replace refs, which change what git prints. */
const PLAIN_OUTPUT = [
  "core.quotePath=false",
  "core.useReplaceRefs=false",
  "color.ui=false",
  "log.showSignature=false",
  "log.follow=false",
  "log.showRoot=true",
  "diff.relative=false",
  "i18n.logOutputEncoding=UTF-8",
];

/**
 * Inside a git hook these name the repository that ran the hook, relative to another folder.
 * Any other variable is the user's own way to sign, authenticate or configure, and is passed on.
 */
const LOCATING = /^GIT_(DIR|WORK_TREE|PREFIX|COMMON_DIR|INDEX_FILE|CONFIG_PARAMETERS|\w+_PATHSPECS)$/;

/** A git that is too old to know the first still tries to fetch, and the second stops that. */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

/** simple-git refuses a call that names these, and nothing that we run opens an editor or a pager. */
const GUARDED = /^(EDITOR|VISUAL|PAGER|PREFIX)$/i;

function environment(offline: boolean): NodeJS.ProcessEnv {
  const passed = Object.entries(process.env).filter(([name]) => !LOCATING.test(name) && !GUARDED.test(name));
  // Grafts are one clone's own, and would give it another history than the team's.
  return { ...Object.fromEntries(passed), GIT_GRAFT_FILE: "", ...(offline && OFFLINE) };
}

/** The top of the work tree that holds `folder`. It looks for `.git` itself, to spare reads a process. */
export function findWorkTree(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : findWorkTree(dirname(folder));
}

/** A path as a pathspec that matches only itself, whatever characters it has. */
export function literal(path: string): string {
  return `:(literal)${path}`;
}

/** Runs git in one work tree. simple-git waits 50 ms after a command that prints nothing: avoid those in reads. */
export class Git {
  constructor(readonly root: string) {}

  /** Gives the exit code, whatever it is. */
  async attempt(
    args: string[],
    { input, config = [], offline = false, indexFile, signal }: GitOptions = {},
  ): Promise<GitResult> {
    const { simpleGit } = await import("simple-git");
    let result: GitResult = { code: -1, stdout: "", stderr: "" };
    const env = environment(offline);
    if (indexFile) env.GIT_INDEX_FILE = indexFile;
    // Into a pipe, git writes each commit by itself. That serves only a caller who may stop it and keep the rest.
    env.GIT_FLUSH = signal ? "1" : "0";
    const usersKeys = Object.keys(env).flatMap((name) => (/^GIT_CONFIG_KEY_/i.test(name) && env[name]) || []);
    await simpleGit({
      baseDir: this.root,
      binary: gitProgram(),
      // Its path on Windows has a space.
      unsafe: { allowUnsafeCustomBinary: true },
      config: [...PLAIN_OUTPUT, ...config],
      allowConfig: [...PLAIN_OUTPUT, ...config, ...usersKeys].map(
        (setting) => setting.split("=")[0] as string,
      ),
      allowEnvironment: Object.keys(env).filter((name) => /^(GIT|SSH)_/i.test(name)),
      input: () => input,
      abort: signal,
      // By default it stops reading 50 ms after git exits, which cuts a long output short on a busy machine.
      completion: { onExit: false },
      errors: (error, { exitCode, stdOut, stdErr }) => {
        const text = (chunks: Buffer[]): string => Buffer.concat(chunks.splice(0)).toString("utf8");
        result = { code: exitCode, stdout: text(stdOut), stderr: text(stdErr) };
        return exitCode === 9901 ? error : undefined;
      },
    })
      .env(env)
      .raw(args);
    if (result.code < 0 && result.stderr.includes("ENOENT")) throw gitNotFound();
    return result;
  }

  /** Gives what git printed, and throws unless it succeeded. */
  async run(args: string[], options?: GitOptions): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(args, options);
    if (code !== 0) {
      const reason = stderr.trim() || stdout.trim() || `exit code ${code}`;
      throw new UserError(`git ${args[0]} failed: ${reason}`, "Mend what git reports, then run this again.");
    }
    return stdout;
  }

  /** Has git print into an open file, which simple-git cannot. Gives whether it succeeded. */
  async runInto(file: number, args: string[], input: string): Promise<boolean> {
    const { spawn } = await import("node:child_process");
    const child = spawn(gitProgram(), [...PLAIN_OUTPUT.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: this.root,
      env: { ...environment(false), GIT_FLUSH: "0" },
      stdio: ["pipe", file, "ignore"],
      windowsHide: true,
    });
    return new Promise((resolve) => {
      child.on("error", () => resolve(false)).on("close", (code) => resolve(code === 0));
      // A git that fails early leaves its input unread, and its exit code tells of that.
      child.stdin?.on("error", () => {}).end(input);
    });
  }

  /** Gives a one-line answer, or `undefined` if git has none. */
  async ask(args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return (code === 0 && stdout.trim()) || undefined;
  }

  /** Gives the fields of a `-z` output. */
  async fields(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.run(args, options)).split("\0").filter(Boolean);
  }

  /** The sha of the commit that `ref` names. */
  resolve(ref: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]);
  }

  /** The content of a file in a commit. */
  async fileAt(commit: string, path: string): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(["cat-file", "blob", `${commit}:${path}`]);
    return code === 0 ? stdout : undefined;
  }

  /** When a commit was made, in milliseconds; with a path, the last one up to it that touched the path. */
  async timeOf(commit: string, path?: string): Promise<number | undefined> {
    const seconds = await this.ask([
      "log",
      "-1",
      "--format=%ct",
      commit,
      "--",
      ...(path ? [literal(path)] : []),
    ]);
    return seconds ? Number(seconds) * 1000 : undefined;
  }

  /** The configured user. Each part is empty if it is not set. */
  async user(): Promise<{ name: string; email: string }> {
    const [, name = "", email = ""] =
      /^(.*) <(.*)>/.exec((await this.ask(["var", "GIT_AUTHOR_IDENT"])) ?? "") ?? [];
    return { name, email };
  }
}
