import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import type { Remote } from "./remote.js";

type Environment = Record<string, string | undefined>;

/** A forge that the user's own environment vouches for. */
export interface Server {
  software: "github" | "gitlab";
  /** Its web address, with no slash at the end. */
  url: string;
  /** The token that the environment holds for it, and for no other. */
  token?: string;
}

const CLI_TIMEOUT_MS = 5000;
const GITHUB = "https://github.com";
const GITLAB = "https://gitlab.com";

export const HOW_TO_SIGN_IN = {
  github: "Run `gh auth login`, or set GH_TOKEN (GH_ENTERPRISE_TOKEN for an Enterprise Server).",
  gitlab: "Run `glab auth login`, or set GITLAB_TOKEN to a token with the scope read_api.",
};

function addressOf(named: string): string {
  return (named.includes("://") ? named : `https://${named}`).replace(/\/+$/, "");
}

/** Each token belongs to one server, by the rules of `gh` and `glab`. In a job, that is the server that runs it. */
function serversIn(env: Environment): Server[] {
  const named = env.GH_HOST ? addressOf(env.GH_HOST) : GITHUB;
  const home = addressOf(env.GITHUB_SERVER_URL || (named.endsWith(".ghe.com") ? named : GITHUB));
  const gitlab = addressOf(env.GITLAB_HOST || env.GITLAB_URI || env.GL_HOST || env.CI_SERVER_URL || GITLAB);
  const enterprise = env.GH_ENTERPRISE_TOKEN || env.GITHUB_ENTERPRISE_TOKEN;
  return [
    { software: "github", url: home, token: env.GH_TOKEN || env.GITHUB_TOKEN },
    { software: "github", url: GITHUB },
    { software: "github", url: named, token: enterprise },
    { software: "gitlab", url: gitlab, token: env.GITLAB_TOKEN || env.GITLAB_ACCESS_TOKEN },
    { software: "gitlab", url: GITLAB },
  ];
}

/** The server that a remote is on. The remote only picks among them: no address is ever made from it. */
export function serverOf({ host }: Remote, env: Environment = process.env): Server | undefined {
  return serversIn(env).find(({ url }) => URL.canParse(url) && new URL(url).hostname === host);
}

/** The environment's token, or else the one with which the user signed in to `gh` or `glab`. */
export async function tokenFor({ software, url, token }: Server): Promise<string | undefined> {
  if (token?.trim()) return token.trim();
  const { host } = new URL(url);
  const [program, ...args] =
    software === "github"
      ? (["gh", "auth", "token", "--hostname", host] as const)
      : (["glab", "config", "get", "token", "--host", host] as const);
  // Both would answer with a variable's token whatever the host, and glab reads a config in the repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_TOKEN$/i.test(name)));
  const asked = promisify(execFile)(program, args, {
    env,
    cwd: homedir(),
    timeout: CLI_TIMEOUT_MS,
    windowsHide: true,
  });
  const { stdout } = await asked.catch(() => ({ stdout: "" }));
  return /^\S+$/.exec(stdout.trim())?.[0];
}
