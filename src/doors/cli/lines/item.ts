import { relative, resolve, sep } from "node:path";
import type { Curated } from "../../../engine/curate/curate.js";
import type { Workspace } from "../../../engine/workspace/workspace.js";
import { shortened } from "../../../graph/qualified.js";
import { changeOf, type Item, pathsAndGlobs } from "../../../graph/standing.js";
import { shortCitation } from "../../../views/bullet.js";
import type { Lines } from "../base.js";

/** Enough of an id to be unique in any real graph, for typing into another command. */
export function shortId(id: string): string {
  return shortened(id, 10);
}

/** One of the graph's files, as a path from the current folder. */
export function fromHere(ws: Workspace, path: string): string {
  return relative(ws.place.cwd, resolve(ws.place.base, path)).replaceAll(sep, "/") || ".";
}

/** An item's status and, if the code is the cause, what changed. */
function statusLine(item: Item): string {
  const outdated = item.status === "stale" || (item.status === "withdrawn" && item.broken);
  return outdated ? `${item.status}: ${changeOf(item)}` : item.status;
}

/** An item as its text, and below it what is known of it. */
export function itemLines(item: Item): string {
  const sources = item.sources.slice(0, 3).map((source) => shortCitation(source));
  const facts = [
    item.status !== "active" && statusLine(item),
    item.pinned && "pinned",
    item.category,
    pathsAndGlobs(item).join(", "),
    sources.length && `source: ${sources.join("; ")}`,
  ];
  return `${shortId(item.id)}  ${item.text}\n${" ".repeat(12)}${facts.filter(Boolean).join(" | ")}`;
}

export function commitHint(ws: Workspace, file: string | undefined): string | false {
  return (
    file !== undefined && ws.git !== undefined && !ws.external && `Commit ${fromHere(ws, file)} to share it.`
  );
}

export function curatedLines(done: string, { item, file }: Curated, ws: Workspace): Lines {
  return [file ? done : "Nothing changed.", itemLines(item), commitHint(ws, file)];
}
