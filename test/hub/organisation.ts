import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { HUB_ROUTES } from "../../src/doors/http/hub/routes.js";
import { startHubServer } from "../../src/doors/http/hub/server.js";
import { HubSession } from "../../src/engine/workspace/hub-session.js";
import { hubOperations } from "../../src/operations/hub-table.js";
import { scratchDatabase } from "../support/postgres.js";
import { Repo, scratch } from "../support/repo.js";

export const SHOP = "https://github.com/Acme/Shop.git";
export const LEDGER = "https://gitlab.com/acme/money/ledger.git";
export const SECRET = "https://github.com/labs/takeover.git";

export const LOCKS = "Decision: job locks live in PostgreSQL, because Redis lost them on failover.";
export const CACHE = "Decision: rates are cached in Redis, because the bank limits our calls.";
export const HIDDEN = "Decision: the Zanzibar bid is kept in Redis, because PostgreSQL is audited.";

/** Sets variables for the length of one test. */
export function environment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** An empty hub, and forges whose addresses git resolves to folders, so that nothing leaves this machine. */
export async function organisation() {
  const [forges, url] = [scratch("forges"), await scratchDatabase()];
  const sites = ["https://github.com/", "git@github.com:", "https://gitlab.com/"];
  const folderOf = (address) => join(forges, /git(hub|lab)/.exec(address)[0]);
  environment({
    CONTEXT_GRAPH_HUB_URL: url,
    CONTEXT_GRAPH_HOME: scratch("home"),
    GIT_ALLOW_PROTOCOL: "file",
    GIT_CONFIG_COUNT: String(sites.length),
    ...Object.fromEntries(
      sites.flatMap((site, at) => [
        [`GIT_CONFIG_KEY_${at}`, `url.${pathToFileURL(folderOf(site))}/.insteadOf`],
        [`GIT_CONFIG_VALUE_${at}`, site],
      ]),
    ),
  });
  const said = [];
  const say = (message) => void said.push(message);

  /** Runs one of the hub's operations in a session of its own, as one command does. */
  const runner = (options = {}) =>
    Object.fromEntries(
      Object.entries(hubOperations).map(([name, operation]) => [
        name,
        async (...input) => {
          const report = { info: say, warn: say, fail: say, detail() {}, progress() {} };
          const session = new HubSession({ report, ...options });
          return operation(session, ...input).finally(() => session.close());
        },
      ]),
    );

  /** A clone of a new repository at this address, with a commit for each message. */
  const project = (address, ...messages) => {
    const repo = Repo.create({ "README.md": `# ${address}\n` });
    for (const [at, message] of messages.entries())
      repo.commit(`Add part ${at}\n\n${message}`, {
        [`src/part${at}.ts`]: `export const part${at} = start(${at});\n`,
      });
    const bare = join(folderOf(address), address.replace(/^.*?\.com[/:]/, ""));
    mkdirSync(dirname(bare), { recursive: true });
    repo.git("init", "-q", "--bare", "-b", "main", bare);
    repo.git("remote", "add", "origin", address);
    repo.git("push", "-qu", "origin", "main");
    return repo;
  };
  const otherMachine = () => environment({ CONTEXT_GRAPH_HOME: scratch("home") });
  return { url, said, hub: runner(), runner, project, otherMachine };
}

export const outcomes = ({ repositories, failed }) => [
  ...repositories.map(({ name, outcome }) => `${name} ${outcome}`),
  ...failed.map(({ name, message }) => `${name} failed: ${message}`),
];

/** The hub's server on a free port of 127.0.0.1, for the length of one test. */
export async function serveHub(options = {}) {
  const server = await startHubServer({ host: "127.0.0.1", port: 0, ...options });
  onTestFinished(server.close);
  const api = async (path, body?, token?) => {
    const response = await fetch(`${server.url}/api/context/${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    const answer = await response.json();
    if (!response.ok) return { status: response.status, ...answer.error };
    HUB_ROUTES.find((route) => route.path === `/${path.split("?")[0]}`)?.output.parse(answer);
    return answer;
  };
  return { ...server, api };
}

/** A model that counts words, and keeps a list of the texts that it was given. */
export function wordEmbedder() {
  const asked = [];
  const embed = async (texts) =>
    texts.map((text) => {
      asked.push(text);
      const vector = new Array(32).fill(0.01);
      for (const word of text.toLowerCase().match(/[a-z]{4,}/g) ?? [])
        vector[[...word].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 32]++;
      return vector;
    });
  return { asked, plugins: { embedder: { model: "words", embed } } };
}
