import { isTestable } from "../../evidence/evidence.js";
import { linesToShow } from "../../evidence/lines.js";
import { Search } from "../../evidence/search.js";
import { judge } from "../../evidence/verdict.js";
import type { Tree } from "../../git/tree.js";
import type { Evidence, ItemRecord } from "../../graph/records.js";
import type { Item } from "../../graph/standing.js";
import type { Sighting } from "../../replica/local/sighting-index.js";
import { show } from "../read/inspect.js";
import { isOwn } from "../verify/tracked-files.js";
import { projectTree } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";
import { type BreakingChange, breakingChange } from "./breaking-change.js";
import { type Excerpt, excerptOf } from "./excerpt.js";
import { readShown, shownLines } from "./shown-text.js";

const MOST_FILES = 20;
const MOST_EXCERPTS = 3;

/** What an item rests on, as the code is today. */
export interface Grounds {
  /** As of the last `sync`. An item with no evidence is `unchecked` while its files exist. */
  verdict: "holds" | "broken" | "unchecked";
  /** Its evidence, in words. */
  restsOn: string[];
  /** What changed. With `holds`, it changed in the work tree since the last `sync`. */
  change?: string;
  commit?: BreakingChange;
  excerpts: Excerpt[];
  /** The other files that have some of it. */
  elsewhere: string[];
}

/** Its own files, and those in its folders where `sync` saw the most of its evidence. */
function filesOf(ws: Workspace, tree: Tree, { id, paths }: Item): string[] {
  const sighted = [...ws.replica.sightingIndex.sightings(id)]
    .filter(([path]) => isOwn(paths, path))
    .sort(([, a], [, b]) => b.prints.length - a.prints.length)
    .map(([path]) => path);
  return [...new Set([...paths.filter((path) => !tree.folders.has(path)), ...sighted])].slice(0, MOST_FILES);
}

/** Only an item whose every file can be read is judged, so that what is not seen is never called gone. */
function changeInWorkTree(
  ws: Workspace,
  { id, paths }: Item,
  evidence: Evidence,
  texts: Map<string, string>,
): string | undefined {
  if (!paths.length || !paths.every((path) => texts.has(path))) return undefined;
  const search = new Search(new Map([[0, evidence]]));
  const home = new Map<string, Sighting>();
  for (const [path, text] of texts) {
    const sighting = search.in(text).get(0);
    if (sighting) home.set(path, sighting);
  }
  const others = [...ws.replica.sightingIndex.sightings(id)].filter(([path]) => !paths.includes(path));
  return judge(evidence, home, new Map(others)).change;
}

export async function groundsOf(ws: Workspace, prefix: string): Promise<Grounds> {
  const item = await show(ws, prefix);
  const record = (await ws.replica.graph.record("item", item.id)) as ItemRecord;
  const evidence = record.evidence || {};
  const stored = item.broken?.change ?? (record.stale ? "its files are gone" : undefined);
  const verdict = stored ? "broken" : isTestable(evidence) ? "holds" : "unchecked";
  const tree = await projectTree(ws);
  const files = isTestable(evidence) ? filesOf(ws, tree, item) : [];
  const texts = new Map<string, string>();
  const excerpts: Excerpt[] = [];
  const elsewhere: string[] = [];
  for (const path of files) {
    const { text } = readShown(ws, tree, path);
    if (text === undefined) continue;
    texts.set(path, text);
    const marked = linesToShow(new Map([[0, evidence]]), text).get(0) ?? [];
    if (!marked.length) continue;
    if (excerpts.length === MOST_EXCERPTS) {
      elsewhere.push(path);
      continue;
    }
    const { lines } = await shownLines(text);
    const rows = lines.map((text, at) => ({ number: at + 1, text, marked: marked.includes(at + 1) }));
    excerpts.push(excerptOf(path, rows, marked.length > 2 ? 1 : 2));
  }
  const sha = item.broken?.commit;
  return {
    verdict,
    restsOn: item.restsOn ?? [],
    change: verdict === "holds" ? changeInWorkTree(ws, item, evidence, texts) : stored,
    commit: sha ? await breakingChange(ws, sha, evidence, files) : undefined,
    excerpts,
    elsewhere,
  };
}
