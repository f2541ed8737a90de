import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { collect } from "../../src/engine/private/collect.js";
import { disablePrivate, pausePrivate, privateStatus } from "../../src/engine/private/switches.js";
import { masked } from "../../src/private/masking.js";
import { isNoise } from "../../src/private/noise.js";
import { needsPosix } from "../support/platform.js";
import { enable, entries, everythingIn, privateHome, texts } from "../support/private.js";
import { Repo } from "../support/repo.js";

const send = (repo, collector, input) => repo.run((ws) => collect(ws, collector, input));
const disable = (repo, ...collectors) => repo.run((ws) => disablePrivate(ws, collectors));

test("a collector stores nothing before it is on, while paused, or after it is removed", async () => {
  privateHome();
  const repo = Repo.create();
  await enable(repo, "zsh");
  await send(repo, "bash", "make before");
  await enable(repo, "bash");
  await repo.run((ws) => pausePrivate(ws, true));
  await send(repo, "bash", "make paused");
  await repo.run((ws) => pausePrivate(ws, false));
  await send(repo, "bash", "make resumed");
  await disable(repo, "bash");
  await send(repo, "bash", "make after");
  expect(await texts(repo)).toEqual(["make resumed"]);
});

test.each([
  "export KEY=swordfish && make",
  "export stripe='sword fish swordfish'; make",
  "DB_PASSWORD=swordfish npm start",
  "docker run -e STRIPE=swordfish app",
  "psql postgres://app:swordfish@db/app",
  "psql postgres://app:sw/or@d#swordfish@db/app",
  'curl -H "Authorization: Bearer swordfish" localhost',
  "curl -H 'X-Api-Key: swordfish' localhost",
  "curl -H 'Cookie: session=swordfish' localhost",
  `curl -d '{"password": "swordfish"}' localhost`,
  "curl 'localhost/x?access_token=swordfish'",
  "curl -u me:swordfish localhost",
  "mysql -u root -pswordfish",
  "tool login --password swordfish",
  "sshpass -p swordfish ssh build",
  "redis-cli -h cache -a swordfish",
  "docker login -u me -p swordfish",
  "the staging password is swordfish, can you log in with it?",
  "tool login \\\n  --api-key swordfish",
  "echo swordfish | docker login --password-stdin",
  "sudo -S make install <<< swordfish",
  "aws configure set aws_secret_access_key swordfish",
  "gh secret set DEPLOY --body swordfish",
  "kubectl create secret generic db --from-literal=x=swordfish",
  "tee settings.ini <<END\nswordfish\nEND",
  "tool use 9f8a7b6c5d4e3f2a1b0cswordfish",
])("%j is kept without its secret", async (line) => {
  const home = privateHome();
  const repo = new Repo(home);
  await enable(repo, "bash");
  expect(await send(repo, "bash", line)).toEqual({ collected: 1 });
  expect(everythingIn(home)).not.toContain("swordfish");
});

test.each([
  "NODE_ENV=test DEBUG=app:* npm test -- --reporter=dot",
  "git push --force-with-lease origin feature/1234-login-v2",
  "curl http://localhost:3000/users/me@example.com",
  "why is the bearer token rejected by the auth middleware?",
])("%j holds no secret, and stays whole", (text) => {
  expect(masked(text)).toBe(text);
});

test.each([
  [
    "command",
    ["ls -la", "cd src && ls | wc -l", "git status", " make deploy", "A=b", "context-graph me add x && make"],
    true,
  ],
  ["command", ["cd api && make", "lsof -i", "git commit", "cat a.json | jq ."], false],
  ["prompt", ["yes, go on", "/compact keep the plan please", " keep this prompt out of the store"], true],
  ["prompt", ["/usr/bin/env is missing in the image", "ログイン画面を直して"], false],
  ["file", ["node_modules/a/index.js", ".git/COMMIT_EDITMSG"], true],
])("as a %s, each of %j is noise: %s", (kind, all, expected) => {
  expect(all.filter((text) => isNoise(kind, text) !== expected)).toEqual([]);
});

test("Claude Code's hook runs in the background, prints nothing, and keeps the prompt without its paste", async () => {
  needsPosix();
  const home = privateHome("o'brien $HOME é");
  const repo = Repo.create();
  await enable(repo, "claude");
  const [{ hooks }] = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8")).hooks
    .UserPromptSubmit;
  expect(hooks).toMatchObject([{ type: "command", async: true }]);
  const prompt = "Move the session cache to Postgres\r\n```\r\npasted code\r\n```";
  const input = `\uFEFF${JSON.stringify({ hook_event_name: "UserPromptSubmit", cwd: join(repo.root, "api"), prompt })}`;
  const env = { ...process.env, CONTEXT_GRAPH_HOME: join(home, "elsewhere") };
  for (const each of [input, "not JSON"]) {
    const ran = spawnSync("sh", ["-c", hooks[0].command], { input: each, cwd: home, env, encoding: "utf8" });
    expect(ran).toMatchObject({ status: 0, stdout: "", stderr: "" });
  }
  expect(await entries(repo)).toMatchObject([
    { kind: "prompt", scope: repo.root, text: "Move the session cache to Postgres …" },
  ]);
});

const SETTINGS = `{\r\n\t// Mine\r\n\t"hooks": {\r\n\t\t"UserPromptSubmit": [\r\n\t\t\t{"hooks": [{"type": "command", "command": "context-graph hook UserPromptSubmit"}]}\r\n\t\t]\r\n\t}\r\n}\r\n`;

test.each([
  ["bash", ".bashrc", Buffer.from("alias ll='ls -l' # no line end")],
  ["zsh", ".zshrc", Buffer.from("# caf\xe9\n\n", "latin1")],
  ["zsh", ".zshrc", Buffer.from("")],
  ["claude", ".claude/settings.json", Buffer.from(`\uFEFF${SETTINGS}`)],
])(
  "%s is added once to a linked %s, with a backup, and removed to the byte",
  async (collector, name, bytes) => {
    const home = privateHome();
    const [repo, file, real] = [new Repo(home), join(home, name), join(home, "dotfile")];
    mkdirSync(join(home, ".claude"));
    writeFileSync(real, bytes);
    needsPosix("file modes");
    chmodSync(real, 0o640);
    symlinkSync(real, file);
    const { files } = await enable(repo, collector);
    expect(readFileSync(files[0].backup)).toEqual(bytes);
    expect(readFileSync(real, "latin1")).toContain("collect");
    expect((await enable(repo, collector)).files).toEqual([]);
    expect(await disable(repo)).toMatchObject({ enabled: false, collectors: [] });
    expect(readFileSync(real)).toEqual(bytes);
    expect([lstatSync(file).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  },
);

test("lines added after ours stay, a file that we made goes, and a lost hook is reported", async () => {
  const home = privateHome();
  const repo = new Repo(home);
  repo.write(".bashrc", "first");
  await enable(repo, "bash", "zsh", "claude");
  repo.change(".bashrc", (text) => `${text}last\n`);
  repo.write(".claude/settings.json", "{}");
  await repo.run(privateStatus);
  expect(repo.said).toEqual([expect.stringContaining("me enable claude")]);
  await disable(repo, "bash", "zsh");
  expect(repo.read(".bashrc")).toBe("first\nlast\n");
  expect(existsSync(join(home, ".zshrc"))).toBe(false);
});

test("settings that are not valid JSON are left alone, and the collector stays off", async () => {
  const repo = new Repo(privateHome());
  repo.write(".claude/settings.json", '{"hooks": ');
  await expect(enable(repo, "claude")).rejects.toThrow(/settings\.json is not valid JSON/);
  expect(repo.read(".claude/settings.json")).toBe('{"hooks": ');
  expect((await repo.run(privateStatus)).collectors).toEqual([]);
});
