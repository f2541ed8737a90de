import { generateKeyPairSync } from "node:crypto";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { why } from "../../src/engine/read/why.js";
import { sync } from "../../src/engine/sync/sync.js";
import { POOL, REASON, teachLesson } from "../support/lesson.js";
import { shared } from "../support/lifetime.js";
import { Repo, scratch } from "../support/repo.js";
import { LIMITS, serve, staleRepo } from "../support/web.js";

const PASSWORD = ["hunter", "2Xq9", "Lm4vB7"].join("");
const ODD = "docs & notes/50% #1 [é]?.txt";
const at = (path) => `code?${new URLSearchParams({ path })}`;

describe.skipIf(process.platform === "win32")("a file's text", () => {
  const site = shared(async () => {
    const repo = await Repo.adopted();
    const outside = new Repo(scratch("outside"));
    outside.write("pool.ts", "outside\n");
    const key = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({
      type: "pkcs8",
      format: "pem",
    });
    symlinkSync(join(outside.root, "pool.ts"), join(repo.root, "link.ts"));
    repo.commit("Add all sorts", {
      ".gitignore": "ignored.ts\n",
      "ignored.ts": "ignored\n",
      ".env": "MODE=outside\n",
      "logo.bin": "a\0b",
      "large.txt": "x".repeat(2 ** 20 + 1),
      "windows.ts": "\uFEFFone\r\n\r\nthree\r\n",
      "keys.ts": `const password = "${PASSWORD}";\nconst pem = \`${key}\`;\nconst last = 1;\n`,
      "swapped.ts": "inside\n",
      "deleted.ts": "inside\n",
      [ODD]: "odd\n",
    });
    repo.write("untracked.ts", "untracked\n");
    for (const path of ["swapped.ts", "deleted.ts"]) rmSync(join(repo.root, path));
    symlinkSync(join(outside.root, "pool.ts"), join(repo.root, "swapped.ts"));
    renameSync(join(repo.root, "api/store"), join(outside.root, "store"));
    symlinkSync(outside.root, join(repo.root, "api/store"));
    return { repo, outside, ...(await serve(repo)) };
  });

  test("is given only for what git tracks", async () => {
    const outside = join(site.outside.root, "pool.ts");
    const paths = [
      "untracked.ts",
      "ignored.ts",
      ".git/config",
      "../outside/pool.ts",
      "api/../README.md",
      "*.ts",
      "a\0b",
      outside,
    ];
    for (const path of paths) {
      expect(await site.api(at(path))).toMatchObject({ status: 404 });
      expect(await site.api(at(path).replace("?", "/lessons?"))).toMatchObject({ status: 404 });
    }
  });

  test.each([
    ["link.ts", "symlink"],
    ["swapped.ts", "symlink"],
    ["api/store/pool.ts", "symlink"],
    [".env", "secrets"],
    ["logo.bin", "binary"],
    ["large.txt", "limit of 1 MB"],
    ["deleted.ts", "not in the work tree"],
  ])("of %s is withheld, with the reason", async (path, reason) => {
    expect(await site.api(at(path))).toMatchObject({ lines: [], withheld: expect.stringContaining(reason) });
    expect(await site.api(`code/lessons?path=${path}`)).toEqual({ lessons: [] });
  });

  test("loses its secrets, and no line its number", async () => {
    const { lines, redacted } = await site.api(at("keys.ts"));
    expect(redacted).toBe(2);
    expect(lines.filter(Boolean)).toEqual([
      'const password = "[redacted]";',
      "const pem = `[redacted]",
      "`;",
      "const last = 1;",
    ]);
    expect(lines.indexOf("const last = 1;")).toBe(
      site.repo.read("keys.ts").split("\n").indexOf("const last = 1;"),
    );
  });

  test("is the same with a BOM, CRLF or an odd name, and a folder lists what is tracked", async () => {
    expect((await site.api(at("windows.ts"))).lines).toEqual(["one", "", "three"]);
    expect((await site.api(at(ODD))).lines).toEqual(["odd"]);
    const root = await site.api("code");
    expect(root.folders).toEqual(["api", "docs & notes"]);
    expect(root.files).toContain("README.md");
    expect(root.files).not.toContain("untracked.ts");
  });
});

test("a file's lessons are those that `why` gives for each of its lines", async () => {
  const repo = await Repo.adopted();
  const sha = teachLesson(repo);
  const { lessons } = await (await serve(repo)).api(`code/lessons?path=${POOL}`);
  expect(lessons).toMatchObject([{ sha, kind: "purpose", reason: REASON, lines: [4, 5] }]);
  for (const line of [1, 3, 4, 5]) {
    const given = lessons.filter(({ lines }) => lines.includes(line)).map(({ lines, ...lesson }) => lesson);
    expect(given).toEqual((await repo.run((ws) => why(ws, `${POOL}:${line}`))).lessons);
  }
});

test("evidence follows its line, and tells of an edit before `sync` has seen it", async () => {
  const repo = await Repo.adopted();
  repo.commit("Add a limit", { [LIMITS]: "export const MAX_PARTS = 64;\n" });
  const id = await repo.contribute("The store refuses more parts.", `${LIMITS}:1`);
  const loose = await repo.contribute("We deploy on Tuesdays, when everyone is in.");
  await repo.run(sync);
  const { api } = await serve(repo);
  repo.change(LIMITS, (text) => `// Limits\n\n${text}`);
  expect((await api(at(LIMITS))).items).toMatchObject([{ id, lines: [3] }]);
  const holding = await api(`graph/nodes/${id}/evidence`);
  expect(holding).toMatchObject({ verdict: "holds", excerpts: [{ path: LIMITS }] });
  expect(holding.change).toBeUndefined();
  expect(holding.excerpts[0].lines.filter(({ marked }) => marked)).toMatchObject([{ number: 3 }]);
  repo.change(LIMITS, (text) => text.replace("64", "9"));
  expect(await api(`graph/nodes/${id}/evidence`)).toMatchObject({
    verdict: "holds",
    change: "`MAX_PARTS` was 64 and is now 9",
  });
  expect(await api(`graph/nodes/${loose}/evidence`)).toMatchObject({ verdict: "unchecked", excerpts: [] });
});

test("a stale item comes with the change that broke it, without secrets, where the clone has that commit", async () => {
  const { repo, id, sha } = await staleRepo(`const password = "${PASSWORD}";\n`);
  const grounds = await (await serve(repo)).api(`graph/nodes/${id}/evidence`);
  expect(grounds).toMatchObject({ verdict: "broken", commit: { sha, subject: "Raise it" } });
  expect(grounds.commit.diff.lines.map(({ change, text }) => [change, text])).toEqual([
    ["removed", "export const MAX_PARTS = 64;"],
    ["added", "export const MAX_PARTS = 128;"],
    [undefined, 'const password = "[redacted]";'],
  ]);
  expect(JSON.stringify(grounds)).not.toContain(PASSWORD);
  await repo.publish();
  const shallow = await (await serve(repo.clone("shallow", "--depth=1"))).api(`graph/nodes/${id}/evidence`);
  expect(shallow).toEqual({ ...grounds, commit: undefined });
});
