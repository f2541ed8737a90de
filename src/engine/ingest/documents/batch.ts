import { UserError } from "../../../errors.js";
import type { Tree } from "../../../git/tree.js";
import type { Workspace } from "../../workspace/workspace.js";
import { Copies, type Homeless } from "./copies.js";
import { readDocuments, type Tracked } from "./documents.js";
import type { DocumentFile } from "./file.js";
import { presentDocuments } from "./indexing.js";

/** How many outside files, and how much of their text, are held in memory before they are stored. */
export const BATCH = 500;
export const BATCH_CHARACTERS = 8_000_000;

/** One request's files. A bad one is reported, and the rest go on. */
export class Batch {
  readonly files: DocumentFile[] = [];
  readonly failed: { name: string; message: string; hint?: string }[] = [];
  readonly began = performance.now();
  readonly copies: Copies;
  private pending: Homeless[] = [];

  constructor(private readonly ws: Workspace) {
    this.copies = new Copies(ws);
  }

  fail(name: string, { message, hint }: UserError): void {
    this.failed.push({ name, message, hint });
    this.ws.report.fail(`${message}. ${hint}`);
  }

  async attempt(name: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.fail(name, error);
    }
    const size = this.pending.reduce((sum, { text }) => sum + text.length, 0);
    if (this.pending.length >= BATCH || size >= BATCH_CHARACTERS) await this.store();
  }

  copy(text: Homeless): void {
    if (text.text) this.pending.push(text);
    else this.ws.report.warn(`${text.ref} is empty.`);
  }

  private async store(): Promise<void> {
    this.files.push(...(await this.copies.store(this.pending)));
    this.pending = [];
  }

  async read(tree: Tree, force?: boolean): Promise<Tracked> {
    const { ws, files } = this;
    await this.store();
    if (!files.length) return { documents: 0, items: [] };
    ws.store.prepare();
    const ids = new Set(files.map(({ id }) => id));
    const present = await presentDocuments(ws, tree, files);
    const wanted = present.filter(({ id }) => ids.has(id));
    return readDocuments(
      ws,
      tree,
      { wanted, present },
      { force, named: files, onBadFile: ({ ref }, error) => this.fail(ref, error) },
    );
  }
}
