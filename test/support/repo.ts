import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { contribute } from "../../src/engine/curate/contribute.js";
import { list } from "../../src/engine/read/inspect.js";
import { push } from "../../src/engine/sync/pull.js";
import { init } from "../../src/engine/sync/sync.js";
import { Workspace, type WorkspaceOptions } from "../../src/engine/workspace/workspace.js";
import { whenDone } from "./lifetime.js";
import { needsPosix } from "./platform.js";

export const CLI = fileURLToPath(new URL("../../bin/run.js", import.meta.url));
export const GRAPH = ".context-graph/graph.jsonl";

const SERVICE = Object.fromEntries(
  ["README.md", "api/login/session.ts", "api/orders/total.ts", "api/store/pool.ts"].map((path) => [
    path,
    `// ${path}\n`,
  ]),
);

/** A folder that is deleted when the test ends. */
export function scratch(name = "scratch") {
  const parent = realpathSync.native(mkdtempSync(join(tmpdir(), "context-graph-")));
  // A command that a hook started in the background may still be writing.
  whenDone(() => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }));
  mkdirSync(join(parent, name));
  return join(parent, name);
}

/** A real repository, driven in process through `run` or as a user would through `cli`. */
export class Repo {
  /** Everything that operations given to `run` have reported. */
  said: string[] = [];

  constructor(readonly root: string) {}

  /** A repository whose first commit has these files; with none, it has no commit. */
  static create(files: Record<string, string> = SERVICE, branch = "main") {
    const repo = new Repo(scratch("origin"));
    repo.git("init", "-q", "-b", branch);
    repo.identify();
    if (Object.keys(files).length) repo.commit("Start", files);
    return repo;
  }

  /** The sample service with a committed graph that holds these facts about api/login. */
  static async adopted(...facts: string[]) {
    const repo = Repo.create();
    await repo.run(init);
    for (const fact of facts) await repo.contribute(fact);
    await repo.publish();
    return repo;
  }

  identify() {
    this.git("config", "user.name", basename(this.root));
    this.git("config", "user.email", `${basename(this.root)}@example.com`);
  }

  clone(name: string, ...flags: string[]) {
    const clone = new Repo(scratch(name));
    this.git("clone", "-q", ...flags, pathToFileURL(this.root).href, clone.root);
    clone.identify();
    return clone;
  }

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.root, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Runs the built command. */
  cli(args: string[], options: { input?: string; cwd?: string; env?: Record<string, string> } = {}) {
    const cwd = join(this.root, options.cwd ?? ".");
    const env = { ...process.env, ...options.env };
    return spawnSync(process.execPath, [CLI, ...args], {
      cwd,
      env,
      input: options.input ?? "",
      encoding: "utf8",
    });
  }

  /** Runs an operation in a workspace of its own, as one command does. */
  async run<T>(operation: (ws: Workspace) => Promise<T>, options: WorkspaceOptions = {}) {
    const say = (message: string) => void this.said.push(message);
    const report = { info: say, warn: say, fail: say, detail() {}, progress() {} };
    const ws = new Workspace({ cwd: this.root, report, ...options });
    try {
      return await ws.run(operation);
    } finally {
      ws.close();
    }
  }

  async contribute(text: string, path = "api/login", agent = "tester") {
    return (await this.run((ws) => contribute(ws, [{ text, paths: [path] }], agent))).items[0].id;
  }

  async items(word = "", all = false) {
    return (await this.run((ws) => list(ws, { all }))).items.filter((item) => item.text.includes(word));
  }

  async publish() {
    await this.run(push);
    return this.commit("Update the context graph");
  }

  has(path: string) {
    return existsSync(join(this.root, path));
  }

  read(path: string) {
    return readFileSync(join(this.root, path), "utf8");
  }

  write(path: string, content: string | Buffer) {
    if (/[<>:"|?*\\\p{Cc}]/u.test(path)) needsPosix("a file name that Windows forbids");
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
  }

  writeScript(path: string, content: string) {
    needsPosix();
    this.write(path, content);
    chmodSync(join(this.root, path), 0o755);
  }

  change(path: string, change: (text: string) => string) {
    this.write(path, change(this.read(path)));
  }

  /** Writes the files, commits everything, and gives the sha. */
  commit(message: string, files: Record<string, string> = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }

  dirty() {
    return this.git("status", "--porcelain", "-uall");
  }

  dropReplica() {
    this.git("clean", "-qfdX");
  }

  /** Every file of ours that git would commit, by path. */
  published() {
    const paths = this.git("ls-files", "-zco", "--exclude-standard").split("\0").sort();
    const ours = paths.filter((path) => /^\.context-graph\/|KNOWLEDGE\.md$/.test(path) && this.has(path));
    return Object.fromEntries(ours.map((path) => [path, this.read(path)]));
  }
}
