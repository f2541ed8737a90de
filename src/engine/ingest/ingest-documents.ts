import { basename } from "node:path";
import { UserError } from "../../errors.js";
import { ignoredAmong } from "../../git/documents.js";
import type { Tree } from "../../git/tree.js";
import { folderId } from "../../graph/ids.js";
import { isOurFile, isWithin } from "../../graph/paths.js";
import { cleanText, textOfBytes, textOfFile } from "../../sources/document/read.js";
import { isManifest } from "../../sources/document/tracked.js";
import { opensWithTurn } from "../../sources/document/transcript.js";
import { recordMetric } from "../workspace/metrics.js";
import { projectTree } from "../workspace/project-paths.js";
import { counted } from "../workspace/reporter.js";
import type { Workspace } from "../workspace/workspace.js";
import { Batch } from "./documents/batch.js";
import type { Homeless, Namesake, SameName } from "./documents/copies.js";
import { fileAt } from "./documents/indexing.js";
import { documentsIn, locate } from "./documents/paths.js";
import { readManifests } from "./documents/upkeep.js";
import type { Gathered } from "./gather.js";
import { joinFindings, modelPass } from "./model/pass.js";

const LONGEST_PATH = 200;

export interface DocumentOptions {
  force?: boolean;
  /** Split the leaves of the topic tree that get too full. On unless false. */
  rebalance?: boolean;
}

export interface NamedOptions extends DocumentOptions {
  /** What becomes of a stored document of the same name. By default it is replaced if the text reads as its revision. */
  sameName?: SameName;
}

export interface Ingested extends Gathered {
  /** The documents that are now tracked, whether or not they had changed. */
  sources: { id: string; ref: string }[];
  failed: { name: string; message: string; hint?: string }[];
  /** Stored documents that have the name of a new one. Absent if there are none. */
  namesakes?: Namesake[];
}

async function finish(
  ws: Workspace,
  batch: Batch,
  tree: Tree,
  { force, rebalance }: DocumentOptions,
): Promise<Ingested> {
  const { failed } = batch;
  const tracked = await batch.read(tree, force);
  const bad = new Set(failed.map(({ name }) => name));
  const sources = batch.files.filter(({ path }) => !bad.has(path)).map(({ id, ref }) => ({ id, ref }));
  let { items } = tracked;
  const file = async (written: string[]): Promise<void> => {
    items = await joinFindings(ws, items, written);
    if (rebalance !== false && items.length)
      await (await import("../curate/rebalance.js")).rebalanceAfter(ws, tree, items);
  };
  const only = sources.map(({ id }) => id);
  const model = only.length ? await modelPass(ws, { occasion: "ingest", force, only, file }) : undefined;
  if (!model) await file([]);
  if (tracked.documents)
    recordMetric(ws, { type: "ingest", ms: performance.now() - batch.began, items: items.length });
  const { namesakes } = batch.copies;
  return {
    commits: 0,
    documents: tracked.documents,
    items,
    verdicts: [],
    model,
    sources,
    failed,
    ...(namesakes.length > 0 && { namesakes }),
  };
}

/** Reads files and keeps tracking them. One from outside the repository is copied into `sources/`. */
export async function ingestFiles(
  ws: Workspace,
  typed: readonly string[],
  options: DocumentOptions = {},
): Promise<Ingested> {
  const batch = new Batch(ws);
  const tree = await projectTree(ws);
  const { excludeDocuments = [] } = ws.settings;
  const paths = new Set<string>();
  for (const name of typed) {
    await batch.attempt(name, async () => {
      const { full, path } = locate(ws, name);
      if (!path || !ws.store.disk.fingerprint(path)) {
        batch.copy({ ref: basename(full), text: await textOfFile(name, full), origin: full });
      } else if (isOurFile(path)) {
        throw new UserError(
          `${name} is written by context-graph`,
          "`context-graph sync` takes in edits to it.",
        );
      } else if (excludeDocuments.some((excluded) => isWithin(path, excluded))) {
        ws.report.warn(`${path} is left out by the setting excludeDocuments.`);
      } else paths.add(path);
    });
  }
  const untracked = [...paths].filter((path) => !tree.files.has(path));
  const ignored = ws.git ? await ignoredAmong(ws.git, untracked) : new Set<string>();
  for (const path of ignored) {
    batch.fail(
      path,
      new UserError(
        `${path} is ignored by git`,
        "To share its text, pipe it to `context-graph ingest-text`.",
      ),
    );
  }
  const uncommitted = untracked.filter((path) => !ignored.has(path));
  if (ws.git && uncommitted.length) {
    const which = uncommitted.length === 1 ? uncommitted[0] : counted(uncommitted.length, "new file");
    ws.report.info(`Commit ${which} too: a clone that lacks a document takes back what it said.`);
  }
  if ([...paths].some(isManifest)) await readManifests(ws, tree);
  batch.files.push(...[...paths].filter((path) => !ignored.has(path) && !isManifest(path)).map(fileAt));
  return finish(ws, batch, tree, options);
}

/** Reads the Markdown, text and PDF files in a folder and below it. `sync` follows a folder of the repository. */
export async function ingestDir(
  ws: Workspace,
  folder: string,
  options: DocumentOptions = {},
): Promise<Ingested> {
  const files = await documentsIn(ws, folder);
  if (!files.length) {
    throw new UserError(
      `${folder} holds no Markdown, text or PDF file that is not ignored.`,
      "Name another folder, or name files to `context-graph ingest`.",
    );
  }
  const { path } = locate(ws, folder);
  if (path !== undefined) {
    const ref = path || ".";
    await ws.write(async (draft) => draft.add({ kind: "folder", id: folderId(ref), ref }));
  }
  return ingestFiles(ws, files, options);
}

export async function ingestCopy(
  ws: Workspace,
  copy: Homeless,
  options: DocumentOptions = {},
): Promise<Ingested> {
  const batch = new Batch(ws);
  batch.copy(copy);
  return finish(ws, batch, await projectTree(ws), options);
}

/** Stores Markdown or plain text in `sources/`, and reads it. */
export async function ingestText(
  ws: Workspace,
  given: string,
  options: NamedOptions & { title?: string } = {},
): Promise<Ingested> {
  if (given.includes("\0"))
    throw new UserError("The text is binary.", "Give a PDF to `context-graph ingest` by name.");
  const text = opensWithTurn(given)
    ? await textOfBytes("pasted.jsonl", Buffer.from(given))
    : cleanText("this note", given);
  if (!text.trim()) throw new UserError("The text is empty.", "Give it as an argument or on standard input.");
  const title = options.title?.trim() || /^# +(\S.*)/.exec(text.trimStart())?.[1];
  const sameName = title ? (options.sameName ?? "auto") : undefined;
  return ingestCopy(ws, { ref: title ?? "pasted text", title, text, sameName }, options);
}

/** A file of an uploaded folder keeps its path in that folder. A full path tells only of the sender's machine. */
function uploadName(name: string): string {
  const parts = name.split(/[\\/]/);
  const relative = parts.every((part) => part && !/^(?:\.\.?|~|\w:)$/.test(part));
  return relative && name.length <= LONGEST_PATH ? parts.join("/") : (parts.at(-1) ?? name);
}

/** Reads files that arrive as bytes, as from a browser. Each is copied into `sources/`. */
export async function ingestUploads(
  ws: Workspace,
  uploads: readonly { name: string; bytes: Uint8Array }[],
  options: NamedOptions = {},
): Promise<Ingested> {
  const batch = new Batch(ws);
  const { sameName = "auto" } = options;
  for (const { name, bytes } of uploads) {
    await batch.attempt(name, async () =>
      batch.copy({ ref: uploadName(name), text: await textOfBytes(name, bytes), sameName }),
    );
  }
  return finish(ws, batch, await projectTree(ws), options);
}
