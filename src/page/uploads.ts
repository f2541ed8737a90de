import { MAX_UPLOAD_BYTES } from "../doors/http/protocol.js";
import type { Namesake } from "../engine/ingest/documents/copies.js";
import type { Ingested } from "../engine/ingest/ingest-documents.js";
import { type Problem, request } from "./api.js";

export const EXTENSIONS = [".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc", ".asciidoc", ".pdf"];
const BATCH_FILES = 20;
const BATCH_BYTES = 4_000_000;
/** As on the command line, a folder's hidden and installed files are left alone. */
const PASSED_OVER = /^(\.|node_modules$)/;

export interface Progress {
  total: number;
  done: number;
  read: number;
  items: string[];
  namesakes: Namesake[];
  problems: Problem[];
}

function isDocument(name: string): boolean {
  return EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

/** The documents among the files of a folder that was chosen. */
export function documentsAmong(files: File[]): File[] {
  const below = (file: File): string[] => file.webkitRelativePath.split("/").slice(1);
  return files.filter((file) => isDocument(file.name) && !below(file).some((name) => PASSED_OVER.test(name)));
}

/** A dropped file itself, or the documents in a dropped folder. */
export async function droppedFiles(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    // A dropped file does not know its folder, which tells it from others of its name.
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!entries.length) return files;
    for (const each of entries) {
      if (!PASSED_OVER.test(each.name) && (each.isDirectory || isDocument(each.name)))
        files.push(...(await droppedFiles(each)));
    }
  }
}

function batchesOf(files: File[]): File[][] {
  const batches: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = batches.at(-1);
    const fits = last && last.length < BATCH_FILES && bytes + file.size <= BATCH_BYTES;
    bytes = file.size + (fits ? bytes : 0);
    if (fits) last.push(file);
    else batches.push([file]);
  }
  return batches;
}

/** Sends files a few at a time, so that progress is real and what was sent survives an interruption. */
export async function upload(files: File[], show: (progress: Progress) => void): Promise<Progress> {
  const large = files.filter(({ size }) => size > MAX_UPLOAD_BYTES);
  const problems: Problem[] = large.map(({ name }) => ({
    message: `${name} is over the limit of ${MAX_UPLOAD_BYTES / 2 ** 20} MB.`,
    hint: "Split it into smaller files.",
  }));
  const progress: Progress = {
    total: files.length,
    done: large.length,
    read: 0,
    items: [],
    namesakes: [],
    problems,
  };
  for (const batch of batchesOf(files.filter((file) => !large.includes(file)))) {
    show({ ...progress });
    const form = new FormData();
    for (const file of batch) form.append("files", file, file.webkitRelativePath || file.name);
    const {
      sources,
      items,
      failed,
      namesakes = [],
      warnings = [],
    } = await request<Ingested & { warnings?: string[] }>("upload", form);
    progress.done += batch.length;
    progress.read += sources.length;
    progress.items.push(...items);
    progress.namesakes.push(...namesakes);
    problems.push(...failed.map(({ message, hint }) => ({ message: `${message}.`, hint })));
    const others = warnings.filter((warning) => !failed.some(({ message }) => warning.startsWith(message)));
    problems.push(...others.map((message) => ({ message })));
  }
  show({ ...progress });
  return progress;
}
