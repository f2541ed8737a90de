// What Windows, and in part macOS, does otherwise, as far as any system can show it.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { folderOf } from "../../src/doors/hooks/payload.js";
import { guard } from "../../src/engine/guard/guard.js";
import { connect } from "../../src/engine/setup/connect.js";
import { uninstall } from "../../src/engine/setup/uninstall.js";
import { init, sync } from "../../src/engine/sync/sync.js";
import { projectPath } from "../../src/engine/workspace/project-paths.js";
import { Git } from "../../src/git/git.js";
import { Disk } from "../../src/store/disk.js";
import { MISTAKE, POOL, REASON, teachLesson } from "../support/lesson.js";
import { needsPosix } from "../support/platform.js";
import { Repo, scratch } from "../support/repo.js";

const GIT_FOR_WINDOWS = ["-c", "core.autocrlf=true", "-c", "core.symlinks=false"];
const withCrlf = (text: string) => text.replaceAll("\n", "\r\n");

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test("a link that git checked out as a plain file is followed, and never written to", async () => {
  const origin = Repo.create({
    "AGENTS.md": "# Shop\n",
    rules: "Be brief.\n",
    ".agents/skills/a": "",
    ".claude/a": "",
  });
  origin.git("config", "core.symlinks", "true");
  const links = { "CLAUDE.md": "AGENTS.md", "GEMINI.md": "rules", ".claude/skills": "../.agents/skills" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(origin.root, path));
  origin.commit("Share the instructions");
  const repo = origin.clone("windows", ...GIT_FOR_WINDOWS);
  await repo.run(init);
  await repo.run((ws) => connect(ws, ["claude"]));
  await expect(repo.run((ws) => connect(ws, ["gemini"]))).rejects.toThrow("GEMINI.md cannot be edited");
  expect(repo.git("diff", "--name-only")).toBe("AGENTS.md");
  expect(repo.has(".agents/skills/context-graph-record/SKILL.md")).toBe(true);
});

test("a checkout with CRLF has nothing to publish or connect, is guarded, and is left clean", async () => {
  const origin = await Repo.adopted("Tokens last 15 minutes.");
  teachLesson(origin);
  await origin.run(sync);
  await origin.run((ws) => connect(ws, ["claude", "codex", "cursor"]));
  await origin.contribute("Totals are in cents.");
  origin.commit("Connect the agents");
  const repo = origin.clone("windows", ...GIT_FOR_WINDOWS);
  expect(repo.read(POOL)).toContain("\r\n");
  await repo.run((ws) => connect(ws, ["claude", "codex", "cursor"]));
  expect(repo.dirty()).toBe("");
  for (const each of [origin, repo]) await each.run(sync);
  for (const each of [origin, repo]) each.commit("Publish");
  expect(repo.git("rev-parse", "HEAD^{tree}")).toBe(origin.git("rev-parse", "HEAD^{tree}"));

  repo.write(POOL, withCrlf(MISTAKE));
  expect((await repo.run(guard)).warnings[0].message).toContain(REASON);
  for (const each of [origin, repo]) {
    each.write(POOL, MISTAKE);
    await each.run((ws) => uninstall(ws, { yes: true }));
    each.commit("Leave");
  }
  expect(repo.git("rev-parse", "HEAD^{tree}")).toBe(origin.git("rev-parse", "HEAD^{tree}"));
});

test("a patch that PowerShell saved, as UTF-16 with CRLF, is read", () => {
  const repo = Repo.create();
  const lesson = teachLesson(repo);
  const patch = `${repo.git("diff", lesson, `${lesson}~`)}\n`;
  repo.write("change.patch", Buffer.from(`\uFEFF${withCrlf(patch)}`, "utf16le"));
  expect(repo.cli(["guard", "--patch", "change.patch"]).stdout).toContain(REASON);
});

test("a path in another letter case is the one that git knows", () => {
  const repo = Repo.create();
  // Where case matters, a link plays the other spelling.
  if (!repo.has("API")) symlinkSync("api", join(repo.root, "API"));
  const place = { root: repo.root, cwd: repo.root };
  expect(projectPath({ place }, "API\\store\\pool.ts")).toBe(POOL);
  expect(projectPath({ place }, "API/New.ts")).toBe("api/New.ts");
});

test.each(["GIT~1/hooks/pre-commit", ".git::$INDEX_ALLOCATION/config", ".Git. /config"])(
  "%s is in the git folder",
  (path) => expect(new Disk(scratch(), "tmp").refusal(path)).toContain("outside the work tree"),
);

test("Cursor's way to name a drive is understood", () => {
  expect(folderOf({ workspace_roots: ["/c:/shop"] })).toBe("c:/shop");
  expect(folderOf({ cwd: "/c/shop" })).toBe("/c/shop");
});

test("git is the one on the PATH, not a git.exe of the repository", async () => {
  needsPosix();
  const repo = Repo.create();
  repo.writeScript("git.exe", "#!/bin/sh\necho planted\n");
  const programs = scratch("Program Files");
  symlinkSync(
    execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim(),
    join(programs, "git.exe"),
  );
  const head = repo.git("rev-parse", "HEAD");
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  vi.stubEnv("PATH", [".", `"${programs}"`].join(delimiter));
  expect(await new Git(repo.root).resolve("HEAD")).toBe(head);
  vi.stubEnv("PATH", ".");
  await expect(new Git(repo.root).resolve("HEAD")).rejects.toThrow("git was not found");
});
