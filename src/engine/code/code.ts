import { NotFoundError } from "../../errors.js";
import { linesToShow } from "../../evidence/lines.js";
import { Search } from "../../evidence/search.js";
import { judge } from "../../evidence/verdict.js";
import { readTree, type Tree } from "../../git/tree.js";
import { holds, nameOf, parentOf } from "../../graph/paths.js";
import type { Evidence, ItemRecord } from "../../graph/records.js";
import type { Item } from "../../graph/standing.js";
import type { FileLesson } from "../../guard/history/line-lessons.js";
import { fileLessons } from "../guard/line.js";
import { readGraph } from "../read/inspect.js";
import { redacted } from "../workspace/redaction.js";
import type { Workspace } from "../workspace/workspace.js";
import { readShown, shownLines } from "./shown-text.js";

export interface PlacedItem extends Item {
  /** Where its evidence stands in the file. Empty if it is about the whole file, or a folder above. */
  lines: number[];
}

export interface CodeFile {
  kind: "file";
  path: string;
  /** Empty if it is withheld. */
  lines: string[];
  /** Why its text is not given. */
  withheld?: string;
  /** How many secrets were taken out. */
  redacted: number;
  /** The best first. */
  items: PlacedItem[];
}

export interface CodeFolder {
  kind: "folder";
  path: string;
  folders: string[];
  files: string[];
}

/** Only a name in git's own list passes, so no path that a client makes up reaches the disk. */
async function treeWith(ws: Workspace, path: string): Promise<Tree> {
  const tree = ws.git && (await readTree(ws.git));
  if (tree && (!path || holds(tree, path))) return tree;
  throw new NotFoundError(
    tree
      ? `Git tracks no ${JSON.stringify(path.slice(0, 200))} here.`
      : "This project is not a git repository.",
    "Only tracked files and their folders are shown, by their path from the root.",
  );
}

async function placedItems(ws: Workspace, path: string, text: string): Promise<PlacedItem[]> {
  const { graph } = await readGraph(ws);
  const items = await graph.items({ path });
  const evidence = new Map<Item, Evidence>();
  for (const item of text ? items : []) {
    const record = await graph.record<ItemRecord>("item", item.id);
    if (record?.evidence) evidence.set(item, record.evidence);
  }
  // Any file may share a word with the evidence of an item about its folder.
  const sightings = new Search(evidence).in(text);
  for (const [item, each] of evidence) {
    const sighting = sightings.get(item);
    const upheld =
      sighting && (each.code || !each.absent) && !judge(each, new Map([[path, sighting]])).change;
    if (!upheld && !item.paths.includes(path)) evidence.delete(item);
  }
  const lines = linesToShow(evidence, text);
  return items.map((item) => ({ ...item, lines: lines.get(item) ?? [] }));
}

/** A tracked file as it is in the work tree, with the items about it; or what a folder holds. */
export async function code(ws: Workspace, path = ""): Promise<CodeFile | CodeFolder> {
  const tree = await treeWith(ws, path);
  if (!path || tree.folders.has(path)) {
    const inside = (all: Set<string>): string[] =>
      [...all].filter((each) => parentOf(each) === path).map(nameOf);
    return { kind: "folder", path, folders: inside(tree.folders), files: inside(tree.files) };
  }
  const { text = "", withheld } = readShown(ws, tree, path);
  return {
    kind: "file",
    path,
    withheld,
    ...(await shownLines(text)),
    items: await placedItems(ws, path, text),
  };
}

/** The commits that `why FILE:LINE` gives as lessons, for every line of a tracked file. */
export async function codeLessons(
  ws: Workspace,
  path: string,
): Promise<{ lessons: FileLesson[]; tracedTo?: number }> {
  const { text } = readShown(ws, await treeWith(ws, path), path);
  if (!text) return { lessons: [] };
  const { lessons, tracedTo } = await fileLessons(ws, path, text);
  const words = lessons.flatMap(({ subject, reason = "" }) => [subject, reason]);
  const clean = await redacted(ws, words, (at) => `commit ${lessons[at >> 1]?.sha.slice(0, 7)}`);
  return {
    lessons: lessons.map((each, at) => ({
      ...each,
      subject: clean[2 * at] ?? "",
      reason: clean[2 * at + 1] || undefined,
    })),
    tracedTo,
  };
}
