import { bearsOn } from "../../graph/globs.js";
import { isWithin } from "../../graph/paths.js";
import type { SourceRecord } from "../../graph/records.js";
import { type Item, isShown } from "../../graph/standing.js";
import type { LineLesson } from "../../guard/history/line-lessons.js";
import type { ReplicaReader } from "../../replica/reader.js";
import type { CodeComment } from "../../sources/comment/comments.js";
import { existsInProject, projectPlace } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";
import { fileComments } from "./file-comments.js";
import { readGraph } from "./inspect.js";
import type { LineCommit } from "./line-history.js";

const DEFAULT_LIMIT = 15;
/** Enough of the best items on a path to choose the closest from, however many it has. */
const MOST_CANDIDATES = 500;
/** Whoever opens the file sees its comments anyway, so they get less room than items. */
const ITEMS_TO_A_COMMENT = 3;
/** A commit that changed many files is anchored to their folder, and says little about any one file there. */
const MOST_MINED_ABOVE = 3;
/** The least `closeness` of an item that is about more than a folder above the path. */
const BY_GLOB = 100;

export interface Why {
  path: string;
  line?: number;
  /** Those that rest on the line or come from its commits first, then those about the file itself, then about its folders. */
  items: Item[];
  /** Whether the limit left items or comments out. */
  more: boolean;
  /** The commits that changed the line, the newest first. */
  commits: LineCommit[];
  /** The comments that give a reason in the file, or near the line. */
  comments: CodeComment[];
  /** The commits that put the line there on purpose, and those that took out what was tried there. */
  lessons: LineLesson[];
}

/** `sync` moves items along with their files, so this finds only the renames that it has not seen yet. */
async function formerNames(
  ws: Workspace,
  { graph, history }: ReplicaReader,
  path: string,
): Promise<string[]> {
  const addition = await history.last("A", path);
  if (!ws.git || !path || (addition && !addition.changes.some(({ status }) => status === "D"))) return [];
  if ((await graph.anchors()).every((anchor) => existsInProject(ws, anchor))) return [];
  await (await import("../ingest/history.js")).indexHistory(ws, undefined, true);
  const { RenameTrail } = await import("../verify/renames.js");
  return new RenameTrail(ws, ws.git, true).formerNames(path);
}

/** Higher for an item about the very path, then for one about something in it, then by glob, then the nearer the folder above. */
export function closeness({ paths, globs, pinned }: Item, path: string): number {
  const of = (anchor: string): number => {
    if (anchor === path) return 1000;
    return isWithin(anchor, path) ? 500 : isWithin(path, anchor) ? anchor.split("/").length : 0;
  };
  return Math.max(globs && bearsOn(globs, path) ? BY_GLOB : 0, ...paths.map(of)) + (pinned ? 2000 : 0);
}

/** What to know before changing a file, a folder or, as `PATH:LINE`, one line. */
export async function why(ws: Workspace, target: string, asked?: number): Promise<Why> {
  const limit = asked ?? DEFAULT_LIMIT;
  const { path, line } = projectPlace(ws, target);
  const reader = await readGraph(ws);
  const { graph } = reader;
  if (!existsInProject(ws, path)) ws.report.warn(`${path} does not exist here.`);

  const commits =
    line === undefined ? [] : await (await import("./line-history.js")).lineHistory(ws, path, line);
  const lessons =
    line === undefined ? [] : await (await import("../guard/line.js")).lineLessons(ws, path, line);
  const found = new Map<string, [Item, number]>();
  for (const commit of commits) {
    const { marked, rulingsOn } = await import("../../retrieve/passage-standing.js");
    const rulings = await rulingsOn(reader.search, { id: commit.id, kind: "commit" });
    commit.message = marked({ text: commit.message }, rulings, true);
    for (const id of Object.keys((await graph.record<SourceRecord>("source", commit.id))?.saw ?? {})) {
      const item = await graph.item(id);
      if (item && isShown(item.status)) found.set(id, [item, Number.MAX_SAFE_INTEGER]);
    }
  }
  for (const name of [path, ...(await formerNames(ws, reader, path))]) {
    for (const item of await graph.items({ path: name, limit: Math.max(MOST_CANDIDATES, limit + 1) })) {
      // Of a former name's folders, only the file itself came along.
      if (!found.has(item.id) && (name === path || item.paths.includes(name)))
        found.set(item.id, [item, closeness(item, name)]);
    }
  }
  if (line !== undefined) {
    const { restingOn } = await import("../verify/grounds.js");
    const candidates = [...found.values()].map(([item]) => item);
    for (const item of await restingOn(ws, candidates, path, line))
      found.set(item.id, [item, Number.MAX_VALUE]);
  }
  const ranked = [...found.values()].sort((a, b) => b[1] - a[1]);
  const minedAbove = ranked.filter(
    ([{ sources }, close]) => close < BY_GLOB && sources.every(({ kind }) => kind === "commit"),
  );
  const passedOver = new Set(asked === undefined ? minedAbove.slice(MOST_MINED_ABOVE) : []);
  const items = ranked.filter((each) => !passedOver.has(each)).map(([item]) => item);
  const all = await fileComments(ws, reader.history, path, line);
  const comments = all.slice(0, Math.ceil(limit / ITEMS_TO_A_COMMENT));
  const more = passedOver.size > 0 || items.length > limit || all.length > comments.length;
  return { path, line, items: items.slice(0, limit), more, commits, lessons, comments };
}
