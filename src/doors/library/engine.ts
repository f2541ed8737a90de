import type { Contribution, Note } from "../../engine/curate/contribute.js";
import type { Curated, ItemChanges } from "../../engine/curate/curate.js";
import type { ExportFilter } from "../../engine/explore/export.js";
import type { GuardRequest } from "../../engine/guard/change.js";
import type { Guarded } from "../../engine/guard/check.js";
import type { Ingested } from "../../engine/ingest/ingest-documents.js";
import type { Published } from "../../engine/publish/publish.js";
import type { Bundle, QueryOptions } from "../../engine/read/query.js";
import type { Why } from "../../engine/read/why.js";
import type { Pulled } from "../../engine/sync/pull.js";
import type { Synced } from "../../engine/sync/sync.js";
import { Workspace } from "../../engine/workspace/workspace.js";
import { UserError } from "../../errors.js";
import type { ExportedGraph } from "../../exports/graph.js";
import { oneLine } from "../../graph/ids.js";
import { onlyContribution, unlessAllFailed } from "../../operations/results.js";
import { operations } from "../../operations/table.js";
import type { Counts } from "../../replica/graph.js";
import { type EngineEvents, Events } from "./events.js";
import { type NodeQuery, nodeQuery } from "./node-query.js";
import { type EngineOptions, workspaceOptions } from "./options.js";

export interface ReadOptions extends Omit<QueryOptions, "quick" | "private"> {
  /** With `false`, only direct matches: no edge is followed. */
  expand?: boolean;
}

export interface ContributeOptions extends Omit<Note, "text"> {
  agentId?: string;
  /** Where it was learned, such as a ticket. It is cited after the agent's name. */
  source?: string;
}

/** One project's graph. Every call sees the files as they are then, and no lock is held between calls. */
export class ContextGraphEngine {
  readonly #events = new Events();
  readonly #running = new Set<Promise<unknown>>();
  readonly #ws: Workspace;
  #closed = false;

  /** It writes nothing. It throws a `UserError` for an unknown or invalid option. */
  constructor(options: EngineOptions = {}) {
    this.#ws = new Workspace({ ...workspaceOptions(options), report: this.#events.report });
  }

  /** Stores a text and mines it. It is cited as `source`, or else by its title. A revision replaces the text of that title; many texts may share a `source`. */
  ingest(
    text: string,
    {
      title,
      source,
      sameName = source ? "keep" : "auto",
    }: { title?: string; source?: string; sameName?: "auto" | "replace" | "keep" } = {},
  ): Promise<Ingested> {
    const headed = title && source && text.trim() ? `# ${oneLine(title)}\n\n${text}` : text;
    return this.#write(async (ws) =>
      unlessAllFailed(await operations.ingestText(ws, headed, { title: source || title, sameName })),
    );
  }

  /** Mines a Markdown, text or PDF file. One from outside the repository is copied in. */
  ingestFile(path: string): Promise<Ingested> {
    return this.#write(async (ws) => unlessAllFailed(await operations.ingestFiles(ws, [path])));
  }

  /** Mines the documents in a folder. Those that cannot be read are in `failed`. */
  ingestDir(dir: string): Promise<Ingested> {
    return this.#write(async (ws) => unlessAllFailed(await operations.ingestDir(ws, dir)));
  }

  /** What the graph knows about a question, within a budget of tokens. It calls no language model. */
  read(question: string, { expand = true, ...options }: ReadOptions = {}): Promise<Bundle> {
    return this.#run((ws) => {
      if (expand || options.strategy === "keyword") return operations.query(ws, question, options);
      const hasModel = ws.plugins.embedder || ws.settings.embeddings !== "off";
      return operations.query(ws, question, { ...options, strategy: hasModel ? "semantic" : "keyword" });
    });
  }

  /** Stores the text as one item, or reinforces its twin. `file` is the inbox file to commit. */
  contribute(
    text: string,
    { agentId, source, ...note }: ContributeOptions = {},
  ): Promise<Contribution & { file?: string }> {
    return this.#write(async (ws) => {
      const agent = [agentId, source].filter(Boolean).join(", ");
      return onlyContribution(await operations.contribute(ws, [{ ...note, text }], agent));
    });
  }

  edit(id: string, changes: ItemChanges): Promise<Curated> {
    return this.#write((ws) => operations.edit(ws, id, changes));
  }

  forget(id: string, { seen }: Pick<ItemChanges, "seen"> = {}): Promise<Curated> {
    return this.#write((ws) => operations.forget(ws, id, { seen }));
  }

  restore(id: string): Promise<Curated> {
    return this.#write((ws) => operations.restore(ws, id));
  }

  /** Says that an item holds for the code as it is now. `paths` replace its own, and may name lines or a symbol. */
  confirm(id: string, { paths, seen }: Pick<ItemChanges, "paths" | "seen"> = {}): Promise<Curated> {
    return this.#write((ws) => operations.confirm(ws, id, { paths, seen }));
  }

  /** What to know before changing a file, a folder or `PATH:LINE`. */
  why(path: string, { limit }: { limit?: number } = {}): Promise<Why> {
    return this.#run((ws) => operations.why(ws, path, limit));
  }

  /** The lessons that a change goes against. With no request, the change is the work tree against HEAD. */
  guard(request: GuardRequest = {}): Promise<Guarded> {
    return this.#run((ws) => operations.guard(ws, request));
  }

  /** Makes the graph if there is none, runs the adapters on what is new, and publishes. It makes no commit. */
  sync(): Promise<Synced> {
    return this.#write(async (ws) => {
      const { setAside, ...synced } = await operations.sync(ws);
      return synced;
    });
  }

  /** Publishes, on any branch. With `file`, also writes the graph there. */
  push(file?: string): Promise<Published> {
    return this.#write((ws) => operations.push(ws, file));
  }

  /** Takes in edits to views. With a file or a git ref, also joins that graph. */
  pull(from?: string): Promise<Pulled> {
    return this.#write((ws) => operations.pull(ws, from));
  }

  exportGraph(filter?: ExportFilter): Promise<ExportedGraph> {
    return this.#run((ws) => operations.exportGraph(ws, filter));
  }

  stats(): Promise<Counts> {
    return this.#run(operations.stats);
  }

  /** Starts a structured query from every item, entity and file. */
  query(): NodeQuery {
    return nodeQuery((operation) => this.#run(operation));
  }

  /** Gives a function that removes the listener. No listener keeps the process alive. */
  on<Name extends keyof EngineEvents>(
    name: Name,
    listener: (payload: EngineEvents[Name]) => void,
  ): () => void {
    this.#requireOpen();
    return this.#events.on(this.#ws, name, listener);
  }

  /** Waits for the calls that are under way, then closes the replica. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#running);
    this.#events.stop();
    this.#ws.close();
  }

  #requireOpen(): void {
    if (this.#closed) throw new UserError("The engine is closed.", "Make a new one.");
  }

  async #run<T>(operation: (ws: Workspace) => Promise<T>): Promise<T> {
    this.#requireOpen();
    const running = this.#ws.run(operation);
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  #write<T>(operation: (ws: Workspace) => Promise<T>): Promise<T> {
    return this.#run((ws) => operation(ws).finally(() => this.#events.announceChanges()));
  }
}
