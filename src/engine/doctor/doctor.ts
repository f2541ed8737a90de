import { AGENT_NAMES } from "../../connect/agents.js";
import { SILENT } from "../workspace/reporter.js";
import { Workspace } from "../workspace/workspace.js";
import { checkAgent, checkGitHooks, checkPrivate, checkScaffold } from "./agents.js";
import { type Finding, failureOf, ok, warn } from "./finding.js";
import { checkHub } from "./hub.js";
import { checkGit, checkGraph, checkPdf, checkRuntime, checkSqlite } from "./install.js";
import { checkEmbeddings, checkExtractor, checkFallback } from "./models.js";
import { checkNeo4j } from "./neo4j.js";

/** It gives nothing if it does not apply here. */
type Run = (ws: Workspace) => Finding | undefined | Promise<Finding | undefined>;

/** Each check, with the earlier ones whose failure it would only repeat. */
const CHECKS: [name: string, run: Run, needs?: string[]][] = [
  ["config", (ws) => ws.settings && ok("It is valid.")],
  ["git", checkGit, ["config"]],
  ["better-sqlite3", checkSqlite],
  ["pdf-parse", checkPdf],
  ["onnxruntime", checkRuntime, ["config"]],
  ["graph", checkGraph, ["git", "better-sqlite3"]],
  ["embeddings", checkEmbeddings, ["config", "onnxruntime"]],
  ["extractor", checkExtractor, ["config"]],
  ["fallback", checkFallback, ["config"]],
  ["neo4j", checkNeo4j, ["config"]],
  ["hub", checkHub, ["config"]],
  ["pointer", checkScaffold],
  ...AGENT_NAMES.map((agent): [string, Run] => [agent, (ws) => checkAgent(ws, agent)]),
  ["git hooks", checkGitHooks, ["git"]],
  ["private", checkPrivate, ["config", "better-sqlite3"]],
];

export interface Diagnosis {
  /** Whether no check failed. */
  healthy: boolean;
  checks: ({ name: string } & Finding)[];
}

/** Checks the installation and the project. It changes no file that git tracks, and downloads nothing. */
export async function doctor({ options }: Workspace): Promise<Diagnosis> {
  const checks: Diagnosis["checks"] = [];
  const [broken, warnings] = [new Set<string>(), [] as string[]];
  const ws = new Workspace({ ...options, report: { ...SILENT, warn: (message) => warnings.push(message) } });
  for (const [name, run, needs = []] of CHECKS) {
    if (needs.some((need) => broken.has(need))) {
      broken.add(name);
      continue;
    }
    const found = await ws.run(async () => run(ws)).catch(failureOf);
    const said = warnings.splice(0).join(" ");
    if (found) checks.push({ name, ...(said && found.status !== "fail" ? warn(said) : found) });
    if (found?.status === "fail") broken.add(name);
  }
  ws.close();
  return { healthy: broken.size === 0, checks };
}
