import { manifestNetworks } from "../../../extract/manifests.js";
import type { Tree } from "../../../git/tree.js";
import { documentId } from "../../../graph/ids.js";
import type { SourceRecord } from "../../../graph/records.js";
import { isManifest } from "../../../sources/document/tracked.js";
import { type Draft, hasRead } from "../../draft/draft.js";
import { type Fate, RenameTrail } from "../../verify/renames.js";
import { existsInProject } from "../../workspace/project-paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { DocumentFile } from "./file.js";
import { fileAt } from "./indexing.js";

const MAX_MANIFESTS = 2000;
/** What a document that is gone is recorded as having read. No text holds a NUL. */
const GONE = "\0";

/** @param emptied Its file stays, with nothing in it. */
export async function takeBack(draft: Draft, id: string, emptied = false): Promise<void> {
  const reading = { content: emptied ? "" : GONE };
  await draft.observe({ kind: "source", id }, reading, { items: [], entities: [], edges: [] });
}

export function isTakenBack(source: SourceRecord): boolean {
  return hasRead(source, GONE) || hasRead(source, "");
}

/** A purge deletes a whole copy for the sake of one item, and the copy's other items stand. */
export async function sawPurged(
  draft: Pick<Draft, "current">,
  source: SourceRecord | undefined,
): Promise<boolean> {
  for (const id of Object.keys(source?.saw ?? {})) if ((await draft.current("item", id))?.purged) return true;
  return false;
}

/** Takes back what documents that are no longer there said. Gives the new homes of those that git saw move. */
export async function takeBackMissing(
  ws: Workspace,
  tree: Tree,
  present: readonly DocumentFile[],
): Promise<{ moved: DocumentFile[]; withdrawn: number }> {
  const { graph } = ws.replica;
  const here = new Set(present.map(({ id }) => id));
  const missing: { id: string; path?: string }[] = [];
  for (const { id, ref } of await graph.documents()) {
    if (here.has(id)) continue;
    const path = id === documentId(ref) ? ref : undefined;
    // A sparse checkout, or a graph kept outside the project, cannot tell that a file is gone.
    if (tree.skipped.has(path ?? ws.store.path(`sources/${id}.md`)) || (path && ws.external)) continue;
    if (path && isManifest(path) && tree.files.has(path)) continue;
    if (!hasRead(await graph.record<SourceRecord>("source", id), GONE)) missing.push({ id, path });
  }
  if (!missing.length) return { moved: [], withdrawn: 0 };

  const paths = missing.flatMap(({ path }) =>
    path && !tree.files.has(path) && !existsInProject(ws, path) ? [path] : [],
  );
  const fates = ws.git
    ? await new RenameTrail(ws, ws.git).fates(paths, tree, (path) => tree.files.has(path))
    : new Map<string, Fate>();
  const moved = [...fates].flatMap(([path, fate]) =>
    typeof fate === "object" && !isManifest(path) ? [fileAt(fate.path)] : [],
  );
  const gone = missing.filter(({ path = "" }) => {
    const fate = fates.get(path);
    // What it said stands until a checkout that has its new home reads it there.
    return typeof fate === "object" ? !tree.skipped.has(fate.path) : fate !== "unknown";
  });
  const { file } = await ws.write(async (draft) => {
    for (const { id, path } of gone) {
      if (path || !(await sawPurged(draft, await draft.current<SourceRecord>("source", id))))
        await takeBack(draft, id);
    }
  });
  return { moved: moved.filter(({ id }) => !here.has(id)), withdrawn: file ? gone.length : 0 };
}

/** A manifest's revision hashes what was found in it, so that a new version number writes nothing. */
export async function readManifests(ws: Workspace, tree: Tree): Promise<void> {
  // What one manifest says depends on the packages that the others declare.
  if (ws.external || [...tree.skipped].some((path) => isManifest(path) && !existsInProject(ws, path))) return;
  const { disk } = ws.store;
  const texts = new Map<string, string>();
  for (const path of [...tree.files].filter(isManifest).slice(0, MAX_MANIFESTS)) {
    const bytes = disk.refusal(path) || tree.unmerged.has(path) ? undefined : disk.readBytes(path);
    if (bytes) texts.set(path, new TextDecoder().decode(bytes).replaceAll("\r\n", "\n"));
  }
  if (!texts.size) return;
  await ws.write(async (draft) => {
    for (const [ref, network] of manifestNetworks(texts)) {
      const source: SourceRecord = { kind: "source", id: documentId(ref), type: "document", ref };
      const content = JSON.stringify(network);
      if (hasRead(await draft.current<SourceRecord>("source", source.id), content)) continue;
      await draft.observe(source, { content }, { items: [], ...network });
    }
  });
}
