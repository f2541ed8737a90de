import { readCompleteness } from "../../git/completeness.js";
import { Git } from "../../git/git.js";
import { modelCacheFolder } from "../../models/model-cache.js";
import { findRuntime, INSTALL_RUNTIME, requireRuntime } from "../../models/runtime.js";
import { sqliteVersion } from "../../replica/open.js";
import { readsPdfs } from "../../sources/document/pdf.js";
import { describeDamage, REPAIR_HINT } from "../../store/graph-file.js";
import { ignoredGraph } from "../workspace/readiness.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Finding, fail, off, ok, warn } from "./finding.js";

export async function checkGit(ws: Workspace): Promise<Finding> {
  const version = (await new Git(ws.place.cwd).run(["--version"])).trim();
  if (!ws.git)
    return warn(`${ws.place.root} is not a git repository.`, "Run this in a clone to mine history.");
  // It fails, with git's own advice, in a repository that belongs to another user.
  await ws.git.run(["rev-parse", "--git-dir"]);
  const branches = await ws.branches();
  if (branches?.head && !branches.tip) {
    return warn(
      `The default branch ${branches.main} is not in this clone.`,
      "Fetch it. If it was renamed, run `context-graph init --branch NAME`.",
    );
  }
  if ((await readCompleteness(ws.git)).boundary.size)
    return warn(
      "This clone is shallow, so older commits cannot be searched.",
      "Run `git fetch --unshallow`.",
    );
  return ok(version);
}

export function checkSqlite(): Finding {
  return ok(`SQLite ${sqliteVersion()} with full-text search, on Node.js ${process.version}`);
}

export function checkPdf(): Finding {
  return readsPdfs() ? ok("PDFs can be read.") : off("PDFs need Node.js 20.16, 22.3 or later.");
}

export function checkRuntime(ws: Workspace): Finding {
  if (ws.settings.embeddings !== "local") return off("Only the local embedding model needs it.");
  const folder = findRuntime(modelCacheFolder());
  if (!folder) return off("It is not installed, so search goes by keywords alone.", INSTALL_RUNTIME);
  requireRuntime(folder);
  return ok(`It loads from ${folder}.`);
}

export async function checkGraph(ws: Workspace): Promise<Finding> {
  if (!ws.store.hasGraph()) return warn("Nothing is published here yet.", "Run `context-graph sync`.");
  const { graph } = ws.refreshed();
  const damage = await graph.damage();
  if (damage.length) return fail(describeDamage(damage), REPAIR_HINT);
  const ignored = await ignoredGraph(ws);
  if (ignored) return warn(ignored.message, ignored.hint);
  const unpublished = counted(ws.store.inboxFiles().length, "unpublished write");
  return ok(`${counted((await graph.counts()).items, "item")}, ${unpublished}`);
}
