import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { SharedWorkspace } from "../../src/doors/http/shared-workspace.js";
import { operations } from "../../src/operations/table.js";
import { Repo } from "../support/repo.js";
import { EXPIRY, PATIENCE, STORAGE, serve } from "../support/web.js";

const APART = { oneProcess: false };
const onWindows = process.platform === "win32";

/** The side processes that this test has started. */
function sidePids() {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).split("\n");
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, parent, ...args]) => Number(parent) === process.pid && args.join().includes("web-side"))
    .map(([pid]) => Number(pid));
}

test("writes, uploads, searches and their refusals cross to the side processes and back", async () => {
  const { api, follow } = await serve(await Repo.adopted(EXPIRY), APART);
  const { saw } = await follow();
  const { id } = await api("contribute", { learning: EXPIRY.replace("15", "30") });
  expect((await api(`graph/nodes/${id}`)).node.text).toContain("30 minutes");
  await saw("node:added", { id });
  expect((await api("review/conflicts")).total).toBe(1);
  const form = new FormData();
  form.append("files", new File([`# Storage\n\n${STORAGE}\n`], "storage.md"));
  expect(await api("upload", form)).toMatchObject({ documents: 1, failed: [] });
  expect((await api("kb/search?q=failover")).chunks[0].text).toContain(STORAGE);
  expect(await api("graph/nodes/ffffffff/forget", {})).toMatchObject({
    status: 404,
    hint: expect.any(String),
  });
});

test.skipIf(onWindows)(
  "reads and writes go on while a search stands still, and its death is told (needs ps)",
  async () => {
    const { api, close } = await serve(await Repo.adopted(EXPIRY), APART);
    await api("review/conflicts");
    const [searcher] = sidePids();
    process.kill(searcher, "SIGSTOP");
    const search = api("review/conflicts");
    await api("contribute", { learning: STORAGE });
    expect((await api("graph/stats")).items).toBe(2);
    process.kill(searcher, "SIGKILL");
    expect(await search).toMatchObject({ status: 503, message: expect.stringContaining("ended") });
    expect((await api("review/conflicts")).total).toBe(0);
    await close();
    expect(sidePids()).toEqual([]);
  },
);

test.skipIf(onWindows)(
  "a client misses nothing when the process that follows the graph dies (needs ps)",
  async () => {
    const repo = await Repo.adopted(EXPIRY);
    const { events } = await (await serve(repo, APART)).follow();
    process.kill(sidePids()[0], "SIGKILL");
    repo.cli(["contribute", STORAGE]);
    // It hears a new snapshot, or the error that makes it connect again.
    await expect.poll(() => JSON.stringify(events.slice(1)), PATIENCE).toMatch(/PostgreSQL|graph:error/);
  },
);

test("requests that share a check of the files still see what was done just before each", async () => {
  const repo = await Repo.adopted();
  const ws = new SharedWorkspace({ cwd: repo.root });
  const found = async (text) => (await ws.run(() => operations.query(ws, text))).prompt;
  for (const word of ["walrus", "heron", "otter"]) {
    const earlier = found(word);
    repo.cli(["contribute", `The ${word} queue is drained at night.`]);
    repo.write(`${word}.txt`, word);
    repo.commit(`Feed the ${word}\n\nThe ${word} starves otherwise.`);
    const later = await found(word);
    expect(later).toContain(`${word} queue`);
    expect(later).toContain(`${word} starves`);
    await earlier;
  }
  ws.close();
});

test("what the server remembers of one question is not given after another process has changed it", async () => {
  const repo = await Repo.adopted();
  const id = await repo.contribute(EXPIRY, "api/orders");
  const { api } = await serve(repo);
  const seen = async () => ({
    found: (await api("graph/search?q=sessions+expire")).nodes.map(({ text }) => text),
    prompt: (await api("assemble", { query: "when do sessions expire?" })).prompt,
    items: (await api("graph/stats")).items,
    files: (await api("graph/nodes?type=file")).total,
  });
  const first = await seen();
  expect(await seen()).toEqual(first);
  expect(first).toMatchObject({ found: [EXPIRY], items: 1, files: 1 });

  const edited = EXPIRY.replace("15", "20");
  repo.cli(["edit", id, "--text", edited]);
  expect(await seen()).toMatchObject({ found: [edited], prompt: expect.stringContaining("20 minutes") });
  repo.cli(["forget", id]);
  expect(await seen()).toMatchObject({
    found: [],
    prompt: expect.not.stringContaining("minutes"),
    items: 0,
    files: 0,
  });
});
