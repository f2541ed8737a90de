import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { CLAUDE_HOOKS, GEMINI_HOOKS, type HookFormat } from "../../src/connect/hook-formats.js";
import { hooksPart } from "../../src/connect/hooks.js";
import { launchOf } from "../../src/connect/launch.js";
import { FILE_MARK } from "../../src/connect/parts.js";
import { skillFile } from "../../src/connect/skill-files.js";
import { SKILLS, skillText } from "../../src/connect/skills.js";
import { LEDGER, withLessons } from "../agents/lessons.js";
import { mcpClient } from "../support/mcp.js";
import { needsPosix } from "../support/platform.js";
import { CLI, Repo, scratch } from "../support/repo.js";

const NAME = "context-graph";
const LAUNCHER = "plugins/claude/hooks/run.cjs";
const { version, description, license } = manifest;
const author = { name: "The context-graph authors" };
const mcpServers = { [NAME]: { ...launchOf(false, ["mcp"]), env: { CONTEXT_GRAPH_PLUGIN: "1" } } };

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** @param variable What the agent replaces with the plug-in's folder. */
function hooksAndSkills(agent: string, variable: string, format: HookFormat) {
  const hooks = hooksPart("", `node "\${${variable}}/hooks/run.cjs"`, format).add("");
  return {
    [`plugins/${agent}/hooks/hooks.json`]: json(JSON.parse(hooks)),
    [`plugins/${agent}/hooks/run.cjs`]: readFileSync(LAUNCHER, "utf8"),
    ...Object.fromEntries(
      SKILLS.map((skill) => [
        skillFile(`plugins/${agent}/skills`, skill.name),
        skillText(skill, NAME).replace(`<!-- ${FILE_MARK} -->\n\n`, ""),
      ]),
    ),
  };
}

const FILES = {
  ".claude-plugin/marketplace.json": json({
    name: NAME,
    description,
    owner: author,
    plugins: [{ name: NAME, description, source: "./plugins/claude" }],
  }),
  "plugins/claude/.claude-plugin/plugin.json": json({
    name: NAME,
    version,
    description,
    author,
    license,
    mcpServers,
  }),
  ...hooksAndSkills("claude", "CLAUDE_PLUGIN_ROOT", CLAUDE_HOOKS),
  "plugins/gemini/gemini-extension.json": json({ name: NAME, version, description, mcpServers }),
  ...hooksAndSkills("gemini", "extensionPath", GEMINI_HOOKS),
};

test("the plug-ins hold what `connect` writes, at this version; `-u` writes them", async () => {
  for (const [path, text] of Object.entries(FILES)) await expect(text).toMatchFileSnapshot(resolve(path));
});

test("the plug-ins hold nothing else", () => {
  const skills = ["claude", "gemini"].flatMap((agent) => readdirSync(`plugins/${agent}/skills`));
  expect(new Set(skills)).toEqual(new Set(SKILLS.map(({ name }) => name)));
});

describe("a plug-in's hook", () => {
  function hook(repo: Repo, PATH: string, event: string) {
    const tool_input = { file_path: LEDGER.path, old_string: LEDGER.kept, new_string: LEDGER.tried };
    const { stdout, stderr } = spawnSync(process.execPath, [resolve(LAUNCHER), "hook", event], {
      cwd: repo.root,
      env: { ...process.env, PATH },
      input: JSON.stringify({ session_id: "one", tool_input }),
      encoding: "utf8",
    });
    return stdout + stderr;
  }
  const INSTALLS = {
    "a link, as npm makes": (bin: Repo) => symlinkSync(CLI, join(bin.root, NAME)),
    "a script, as pnpm makes": (bin: Repo) =>
      bin.writeScript(NAME, `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`),
  };

  test.each(Object.keys(INSTALLS))("warns through %s, and is silent with no graph", async (how) => {
    needsPosix();
    const bin = new Repo(scratch("my bin"));
    INSTALLS[how](bin);
    const path = `${bin.root}:${process.env.PATH}`;
    expect(hook(await withLessons(), path, "PreToolUse")).toContain(LEDGER.reason);
    const bare = Repo.create();
    expect(hook(bare, path, "SessionStart") + hook(bare, path, "PreToolUse")).toBe("");
    expect(bare.git("status", "--porcelain", "--ignored")).toBe("");
  });

  test("says once that the command is missing, and does not take the repository's file for it", () => {
    const repo = Repo.create();
    repo.writeScript(NAME, "#!/bin/sh\necho ran\n");
    expect(JSON.parse(hook(repo, ".", "SessionStart")).systemMessage).toMatch(/^[^\n]* on the PATH\.$/);
    expect(hook(repo, ".", "PreToolUse")).toBe("");
  });
});

test("a plug-in's server offers its tools only where there is a graph", async () => {
  vi.stubEnv("CONTEXT_GRAPH_PLUGIN", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const offered = async ({ root }: Repo) => {
    const { client } = await mcpClient(root);
    return {
      tools: (await client.listTools()).tools.map(({ name }) => name),
      told: client.getInstructions(),
    };
  };
  expect(await offered(Repo.create())).toEqual({ tools: ["context_stats"], told: undefined });
  expect((await offered(await Repo.adopted())).tools).toContain("context_guard");
});
