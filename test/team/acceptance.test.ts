import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { edit } from "../../src/engine/curate/curate.js";
import { accept, reviewQueue } from "../../src/engine/curate/review.js";
import { check } from "../../src/engine/sync/check.js";
import { CLI, Repo } from "../support/repo.js";

const FILE = "api/login/session.ts";
const FACTS = [
  "Session ids are random.",
  "Cookies last one day.",
  "Passwords are hashed.",
  "Logins are audited.",
];

const waiting = async (repo) => (await repo.run((ws) => reviewQueue(ws))).waiting.map(({ text }) => text);
const views = (repo) => repo.git("grep", "-h", "--untracked", "", "--", "*KNOWLEDGE.md");
const requireReview = (repo) =>
  repo.change(".context-graph/config.yaml", (text) => `${text}requireReview: true\n`);

describe("requireReview", () => {
  test("views leave out an agent's item until a person accepts it, and nothing is forgotten", async () => {
    const repo = await Repo.adopted();
    const id = await repo.contribute(FACTS[0]);
    await repo.contribute(FACTS[1], "api/login", "");
    await repo.publish();
    requireReview(repo);
    await repo.publish();
    expect(views(repo)).not.toContain(FACTS[0]);
    expect(views(repo)).toContain(FACTS[1]);
    expect(await repo.run(check)).toMatchObject({ unpublished: [] });

    // An edit of a view is no deletion of what it leaves out.
    repo.change("api/login/KNOWLEDGE.md", (text) => text.replace("one day", "two days"));
    await repo.publish();
    expect(await waiting(repo)).toEqual([FACTS[0]]);

    await repo.run((ws) => accept(ws, [id]));
    await repo.publish();
    expect(views(repo)).toContain(FACTS[0]);
  });

  test("hooks leave it out too, and again once an agent rewords it", async () => {
    const repo = await Repo.adopted();
    requireReview(repo);
    const id = await repo.contribute(FACTS[0], FILE);
    const told = (session_id) =>
      [
        ["PreToolUse", { tool_name: "Read", tool_input: { file_path: `${repo.root}/${FILE}` } }],
        ["UserPromptSubmit", { prompt: "Are session ids random?" }],
      ].map(([event, rest]) => {
        const input = JSON.stringify({ session_id: session_id + event, cwd: repo.root, ...rest });
        return repo.cli(["hook", event], { input }).stdout.includes(FACTS[0]);
      });
    expect(told("a")).toEqual([false, false]);
    await repo.run((ws) => accept(ws, [id]));
    expect(told("b")).toEqual([true, true]);
    await repo.run((ws) => edit(ws, id, { text: "Session ids count up." }, "tester"));
    expect(await waiting(repo)).toEqual(["Session ids count up."]);
  });
});

test("an acceptance and an edit on two branches both survive their merge", async () => {
  const repo = await Repo.adopted(FACTS[0]);
  const [{ id }] = await repo.items(FACTS[0]);
  repo.git("checkout", "-qb", "side");
  await repo.run((ws) => accept(ws, [id]));
  repo.commit("Accept");
  repo.git("checkout", "-q", "main");
  await repo.run((ws) => edit(ws, id, { pinned: true }));
  repo.commit("Pin");
  expect(await waiting(repo)).toEqual([FACTS[0]]);
  repo.git("merge", "-q", "--no-edit", "side");
  expect(await waiting(repo)).toEqual([]);
  expect(await repo.items(FACTS[0])).toMatchObject([{ pinned: true }]);
});

test("with no terminal, review lists the items and changes nothing", async () => {
  const repo = await Repo.adopted(FACTS[0]);
  expect(repo.cli(["review"], { input: "d\n" }).stdout).toContain(FACTS[0]);
  expect(repo.dirty()).toBeFalsy();
  expect(JSON.parse(repo.cli(["review", "--accept-all", "--json"]).stdout).ids).toHaveLength(1);
  expect(await waiting(repo)).toEqual([]);
});

// The flags of `script` differ elsewhere.
describe.runIf(process.platform === "linux")("on a terminal", () => {
  /** Types each answer when the next question has been asked. */
  async function converse(repo, command, answers, status = 0) {
    const child = spawn("script", ["-qec", `"${process.execPath}" "${CLI}" ${command}`, "/dev/null"], {
      cwd: repo.root,
      env: { ...process.env, CI: "", TERM: "xterm" },
    });
    let [screen, typed] = ["", 0];
    child.stdout.on("data", (chunk) => {
      screen += chunk;
      if ((screen.match(/uit\? |Text: |\[y\/N\] /g)?.length ?? 0) > typed)
        child.stdin.write(answers[typed++] ?? "q\r");
    });
    const [code] = await once(child, "close");
    expect(code, screen).toBe(status);
    return screen;
  }

  test("Ctrl-D answers a question with no, and Ctrl-C ends the command", async () => {
    const repo = Repo.create({ ".cursorrules": "Be brief.\n" });
    expect(await converse(repo, "init", ["\x03"], 130)).toMatch(/Connect it\? \[y\/N\] \S*\s*$/);
    expect(await converse(repo, "init", ["\x04"])).toContain("context-graph connect cursor");
    expect(repo.has(".cursor")).toBe(false);
  });

  test("review keeps, drops and edits, and goes on after Ctrl-C", async () => {
    const repo = await Repo.adopted(...FACTS);
    const [kept, dropped, edited, left] = await waiting(repo);
    const screen = await converse(repo, "review", ["what\r", "k\r", "d\r", "e\r", " Always.\r", "\x03"]);
    expect(screen).toContain("1 kept, 1 edited, 1 dropped.");
    expect((await repo.items()).map(({ text }) => text).sort()).toEqual(
      [kept, `${edited} Always.`, left].sort(),
    );
    const again = await converse(repo, "review", ["\x04"]);
    expect(again).toContain("1 of 1");
    expect(again).not.toContain(dropped);
  });

  test("init offers a review, in which a stale item is confirmed", async () => {
    const repo = await Repo.adopted();
    repo.commit("Set a size", { "pool.ts": "export const POOL_SIZE = 9;\n" });
    await repo.contribute("`POOL_SIZE` is 9, because of the licence.", "pool.ts");
    await repo.publish();
    repo.commit("Grow", { "pool.ts": "export const POOL_SIZE = 12;\n" });
    const screen = await converse(repo, "init", ["y\r", "c\r"]);
    expect(screen).toContain("stale: ");
    expect(await repo.items("licence")).toMatchObject([{ status: "active" }]);
  });
});
