import { isUtf8 } from "node:buffer";
import { UserError } from "../../errors.js";
import { literal } from "../../git/git.js";
import { unwatchedFiles } from "../../git/left-out.js";
import { ignoringViews, type Tree } from "../../git/tree.js";
import { contentHash } from "../../graph/ids.js";
import { ancestorsOf, holds, isWithin, nameOf, parentOf, VIEW_NAME } from "../../graph/paths.js";
import { type Bullet, renderBullet } from "../../views/bullet.js";
import { hostTest } from "../../views/hosts.js";
import { byHome } from "../../views/placement.js";
import { ENTRY_NAME, planViews, type ViewPlan } from "../../views/plan.js";
import { END, parseView, type ViewFile } from "../../views/region.js";
import { allTopics } from "../draft/draft.js";
import { checkText } from "../draft/note.js";
import { unmadeLinkTarget } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";

const MAX_TEXT_BYTES = 20_000_000;

export interface FoundView {
  content: string;
  fingerprint: string;
  file: ViewFile;
}

export interface ViewScan {
  /** Views that differ from what was last rendered here, or were never rendered here. */
  changed: Map<string, FoundView>;
  unchanged: Set<string>;
  /** Views that were rendered here, and whose file or region is gone. */
  gone: Set<string>;
}

export function isInTree(ws: Workspace, path: string): boolean {
  return isWithin(path, ws.store.path("graph"));
}

/** A file that we could not write back faithfully is `null`, with a warning. */
function readText(ws: Workspace, path: string): string | undefined | null {
  const { disk } = ws.store;
  const refuse = (fault: string): null => {
    ws.warnOnce(`${fault}. It is neither read nor updated until that is mended.`);
    return null;
  };
  const refusal = disk.refusal(path);
  if (refusal) return refuse(refusal);
  if (disk.fingerprint(path) === undefined)
    return disk.exists(path) ? refuse(`${path} is a folder`) : undefined;
  const bytes = disk.readBytes(path);
  if (bytes && bytes.length > MAX_TEXT_BYTES) return refuse(`${path} is larger than the limit of 20 MB`);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) return refuse(`${path} is not UTF-8`);
  const text = bytes?.toString("utf8");
  return text?.includes("\r") && !text.includes("\n") ? refuse(`${path} ends its lines in CR alone`) : text;
}

/** Whether git has a file that this checkout leaves out. It starts a process, so it is not for views. */
export function isLeftOut(ws: Workspace, path: string): boolean {
  if (!ws.git || ws.external || ws.store.disk.exists(path)) return false;
  return unwatchedFiles(ws.git, [literal(path)]).has(path);
}

/** Reads a file that people also write; `null`, with a warning, if it must be left alone. */
export function readShared(ws: Workspace, path: string): string | undefined | null {
  const text = readText(ws, path);
  if (text && unmadeLinkTarget(ws.store.disk.resolve(path))) {
    ws.warnOnce(`${path} stands for a link that git could not make here, so it is neither read nor updated.`);
    return null;
  }
  if (text !== undefined || !isLeftOut(ws, path)) return text;
  ws.warnOnce(`This checkout leaves out ${path}, so it is neither read nor updated.`);
  return null;
}

/** Reads a file where a view is or could be; `null` if it must be left alone. */
export function readView(ws: Workspace, path: string): FoundView | undefined | null {
  const fingerprint = ws.store.disk.fingerprint(path) ?? "";
  const content = readText(ws, path);
  return typeof content === "string"
    ? { content, fingerprint, file: parseView(content, isInTree(ws, path)) }
    : content;
}

/** Why a person's bullet cannot be an item, if it cannot. */
export function refusalOf({ text, tag }: Bullet): string | undefined {
  try {
    if (!tag || tag.edited) checkText(text);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** Warns of each bullet that cannot be an item. A view that has one holds its only copy, and is not rewritten. */
export function holdsRefused(ws: Workspace, path: string, { bullets }: ViewFile): boolean {
  const refused = bullets.filter(refusalOf);
  for (const bullet of refused) {
    ws.warnOnce(
      `${path}:${bullet.line}: ${refusalOf(bullet)} The file stays as it is until you shorten that bullet, or move it below ${END}.`,
    );
  }
  return refused.length > 0;
}

/** A sparse checkout has the files in the folders above those that it has, so it judges these as a full one does. */
function hostsOf({ store: { disk } }: Workspace, tree: Tree): (folder: string) => boolean {
  return hostTest(tree, (path) =>
    disk.refusal(path) || !disk.fingerprint(path) ? "" : new TextDecoder().decode(disk.readBytes(path)),
  );
}

function possibleViews(ws: Workspace, tree: Tree): string[] {
  const ours = [
    ws.store.path(ENTRY_NAME),
    ...ws.store.disk.list(ws.store.path("graph"), true).filter((path) => path.endsWith(".md")),
  ];
  if (ws.external) return ours;
  const tracked = [...tree.ours].filter((path) => nameOf(path) === VIEW_NAME);
  return [...ours, ...[...tree.folders].map((folder) => `${folder}/${VIEW_NAME}`), ...tracked];
}

/** Finds the views in the work tree. One that has not changed costs a single `stat`. */
export async function scanViews(ws: Workspace, tree: Tree): Promise<ViewScan> {
  const { viewIndex, graph } = ws.replica;
  const rendered = viewIndex.rendered();
  const scan: ViewScan = { changed: new Map(), unchanged: new Set(), gone: new Set() };
  let canHost: ((folder: string) => boolean) | undefined;
  // Vendored code and fixtures can hold another project's views.
  const isForeign = async (path: string, { bullets }: ViewFile): Promise<boolean> => {
    canHost ??= hostsOf(ws, tree);
    if (isWithin(path, ws.store.home) || rendered.has(path) || canHost(parentOf(path))) return false;
    for (const { tag } of bullets) if (tag && (await graph.record("item", tag.id))) return false;
    return true;
  };
  for (const path of new Set([...possibleViews(ws, tree), ...rendered.keys()])) {
    const fingerprint = ws.store.disk.fingerprint(path);
    const last = rendered.get(path);
    const same = last && fingerprint === last.fingerprint;
    const found = same || fingerprint === undefined ? undefined : readView(ws, path);
    if (found === null) continue;
    if (same) scan.unchanged.add(path);
    else if (found && last && found.content === viewIndex.content(path)) {
      viewIndex.confirm(path, found.fingerprint);
      scan.unchanged.add(path);
    } else if (found?.file.region === undefined) {
      if (last) scan.gone.add(path);
    } else if (!(await isForeign(path, found.file))) scan.changed.set(path, found);
  }
  return scan;
}

/** Every view as it should be, for the graph as of the last read. */
export async function currentPlan(ws: Workspace, tree: Tree): Promise<ViewPlan> {
  const { viewIndex, graph, memos } = ws.replica;
  const homes = byHome(viewIndex.placeable(ws.settings.requireReview), tree);
  const wanted = ws.settings.folderFiles && !ws.external ? [...homes.keys()] : [];
  const fit = [...new Set(wanted.flatMap((folder) => [folder, ...ancestorsOf(folder)]))].filter(
    hostsOf(ws, tree),
  );
  const hosts = new Set(fit.filter((folder) => !ws.store.disk.refusal(folder)));
  for (const folder of ws.git ? await ignoringViews(ws.git, [...hosts]) : []) hosts.delete(folder);
  const gone = new Set((await graph.anchors()).filter((path) => !holds(tree, path)));
  const plan = planViews({
    fits: JSON.parse(memos.get("fits") ?? "{}"),
    edition: contentHash([...gone].join("\0")),
    home: ws.store.home,
    homes,
    topics: await allTopics(graph),
    canHost: (folder) => hosts.has(folder),
    revisionOf: (id) => viewIndex.revision(id),
    bulletOf(id, folder) {
      const item = viewIndex.versioned(id);
      const paths = item.paths.filter((path) => !gone.has(path));
      return renderBullet(paths.length ? { ...item, paths } : item, folder);
    },
  });
  memos.set("fits", JSON.stringify(plan.fits));
  return plan;
}
