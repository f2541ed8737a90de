import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Repo, scratch } from "../../support/repo.js";

const FOLDER = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "context-graph-agents");
const SESSION = fileURLToPath(new URL("session.js", import.meta.url));
/** Only loopback, and whatever the agent leaves running ends with it. */
const APART = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
const PORT = 8080;
const MODEL = `http://127.0.0.1:${PORT}`;
const CLAUDE = "claude-sonnet-4-5";

export interface Call {
  name: string;
  namespace?: string;
  input: object | string;
}

interface RealAgent {
  args(prompt: string): string[];
  /** The arguments of a server that has to run first. */
  server?: string[];
  env: Record<string, string>;
  /** The user's own settings, by their path in the home folder. */
  home?(root: string): Record<string, string>;
  read(file: string): Call;
  edit(file: string, old: string, replacement: string): Call;
  shell(command: string): Call;
}

export const REAL_AGENTS: Record<string, RealAgent> = {
  claude: {
    args: (prompt) => ["-p", prompt, "--model", CLAUDE, "--allowedTools", "Read,Edit,Bash"],
    env: {
      ANTHROPIC_BASE_URL: MODEL,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
    read: (file) => ({ name: "Read", input: { file_path: file } }),
    edit: (file, old, replacement) => ({
      name: "Edit",
      input: { file_path: file, old_string: old, new_string: replacement },
    }),
    shell: (command) => ({ name: "Bash", input: { command } }),
  },
  codex: {
    // The flag stands in for the user's approval under /hooks.
    args: (prompt) => ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", prompt],
    env: {},
    home: (root) => ({
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${MODEL}/v1"
[projects.${JSON.stringify(root)}]
trust_level = "trusted"
`,
    }),
    read: (file) => ({ name: "exec_command", input: { cmd: `sed -n '1,200p' ${file}`, login: false } }),
    edit: (file, old, replacement) => ({
      name: "apply_patch",
      input: `*** Begin Patch\n*** Update File: ${file}\n@@\n-${old}\n+${replacement}\n*** End Patch\n`,
    }),
    shell: (cmd) => ({ name: "exec_command", input: { cmd, login: false } }),
  },
  gemini: {
    args: (prompt) => ["-p", prompt, "--model", "gemini-2.5-pro", "--approval-mode", "yolo"],
    env: { GOOGLE_GEMINI_BASE_URL: MODEL, GEMINI_API_KEY: "none", GEMINI_CLI_TRUST_WORKSPACE: "true" },
    home: () => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    read: (file) => ({ name: "read_file", input: { file_path: file } }),
    edit: (file, old, replacement) => ({
      name: "replace",
      input: { file_path: file, instruction: "Edit it.", old_string: old, new_string: replacement },
    }),
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
  },
  copilot: {
    args: (prompt) => ["-p", prompt, "--allow-all-paths"],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_ALLOW_ALL: "true",
      COPILOT_PROVIDER_BASE_URL: MODEL,
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_API_KEY: "none",
      COPILOT_MODEL: "claude-sonnet-4.5",
    },
    read: (path) => ({ name: "view", input: { path } }),
    edit: (path, old, replacement) => ({ name: "edit", input: { path, old_str: old, new_str: replacement } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
  },
  opencode: {
    // By itself `run` ends the moment that the model does. The terminal interface stays, as this server does.
    server: ["serve", "--hostname", "127.0.0.1", "--port", "4096"],
    args: (prompt) => ["run", "--attach", "http://127.0.0.1:4096", "--model", `anthropic/${CLAUDE}`, prompt],
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" },
    home: () => ({
      ".config/opencode/opencode.json": JSON.stringify({
        provider: { anthropic: { options: { baseURL: `${MODEL}/v1`, apiKey: "none" } } },
      }),
    }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
  },
};

/** Why the agents cannot be run here, if they cannot. */
export function obstacle() {
  if (!existsSync(join(FOLDER, "installed")))
    return "they are not installed: run test/agents/real/install.sh";
  if (spawnSync("unshare", [...APART, "ip", "link", "set", "lo", "up"]).status !== 0)
    return "`unshare` and `ip` cannot make a network namespace here";
  return undefined;
}

/** The environment of a new user of the agent. Their own commands are in `bin` in their home. */
export function userOf(name: string, repo: Repo) {
  const agent = REAL_AGENTS[name];
  const home = new Repo(scratch("home"));
  for (const [path, text] of Object.entries(agent.home?.(repo.root) ?? {})) home.write(path, text);
  return {
    HOME: home.root,
    TMPDIR: scratch("tmp"),
    PATH: `${home.root}/bin:${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
    CONTEXT_GRAPH_EMBEDDINGS: "off",
    CONTEXT_GRAPH_EXTRACTOR: "rules",
    ...agent.env,
  };
}

/** Runs one of the agent's own commands, with no network. Gives what it printed, and throws if it fails. */
export function manage(name: string, env: ReturnType<typeof userOf>, ...args: string[]) {
  const command = [...APART, join(FOLDER, "node_modules/.bin", name), ...args];
  const { status, stdout, stderr } = spawnSync("unshare", command, { cwd: env.HOME, env, encoding: "utf8" });
  if (status !== 0) throw new Error(stdout + stderr);
  return stdout + stderr;
}

/** Gives the requests that the model got, each with the number of calls that it had made by then. */
export async function runAgent(
  name: string,
  repo: Repo,
  prompt: string,
  calls: Call[],
  env = userOf(name, repo),
) {
  const agent = REAL_AGENTS[name];
  const command = [join(FOLDER, "node_modules/.bin", name), ...agent.args(prompt)];
  const session = promisify(execFile)("unshare", [...APART, process.execPath, SESSION], {
    maxBuffer: 2 ** 28,
    timeout: 280_000,
    killSignal: "SIGKILL",
  });
  const { server } = agent;
  session.child.stdin?.end(JSON.stringify({ command, server, env, cwd: repo.root, calls, port: PORT }));
  const { stdout, stderr } = await session;
  return { requests: JSON.parse(stdout) as { step: number; body: string }[], printed: stderr };
}
