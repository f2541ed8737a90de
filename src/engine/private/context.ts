import { errorCode, errorMessage, UserError } from "../../errors.js";
import { type Embedder, EmbedderUnavailable, unitVectors } from "../../models/embedder.js";
import { GLOBAL, type PrivateEntry, type StoredEntry } from "../../private/entry.js";
import { weightAt } from "../../private/fading.js";
import { privateFolder, scopeOf } from "../../private/places.js";
import { PrivateStore, storeFile } from "../../private/store.js";
import { readUserConfig } from "../../settings/config-files.js";
import { resolveSettings, type Settings } from "../../settings/settings.js";
import { namedEmbedder } from "../read/embedder-choice.js";
import type { Workspace } from "../workspace/workspace.js";

/** Past this many, the weakest collected entries go. */
export const MAX_ENTRIES = 10_000;

/** Which entries an operation is about. With neither, those of this repository and the global ones. */
export interface Reach {
  global?: boolean;
  all?: boolean;
}

/** The private store, open for one operation. */
export class PrivateContext {
  /** The user's own. A repository has no say in what becomes of private text. */
  readonly settings: Settings;
  readonly now: number;
  readonly scope: string;
  private embedding?: { embedder: Embedder | undefined };

  private constructor(
    readonly ws: Workspace,
    readonly store: PrivateStore,
  ) {
    const none = { name: "", text: undefined };
    this.settings = resolveSettings(ws.options.settings ?? {}, none, readUserConfig(), (message) =>
      ws.warnOnce(message),
    );
    this.now = ws.now();
    this.scope = scopeOf(ws.place.cwd);
  }

  /** @param create Whether to make the store, and so turn it on, if there is none. */
  static async use<T>(ws: Workspace, work: (me: PrivateContext) => T, create = false): Promise<Awaited<T>> {
    let store: PrivateStore | undefined;
    try {
      store = PrivateStore.open(privateFolder(), create);
      return await work(new PrivateContext(ws, store));
    } catch (error) {
      throw explained(error);
    } finally {
      store?.close();
    }
  }

  weight(entry: StoredEntry): number {
    return weightAt(entry, this.now, this.settings);
  }

  /**
   * The entries that have not faded, the last seen first. The others are deleted on the way.
   *
   * @param unattended Nobody would see the notice that a stated fact has faded, so those are left for later.
   */
  live(reach: Reach = { all: true }, unattended = false): StoredEntry[] {
    const all = this.store.entries();
    const gone = new Set(all.filter((entry) => this.weight(entry) < this.settings.privatePruneBelow));
    if (all.length - gone.size > MAX_ENTRIES) {
      const collected = all.filter((entry) => entry.kind !== "fact" && !gone.has(entry));
      collected.sort((a, b) => this.weight(a) - this.weight(b));
      for (const entry of collected.slice(0, all.length - gone.size - MAX_ENTRIES)) gone.add(entry);
    }
    const pruned = [...gone].filter(({ kind }) => !unattended || kind !== "fact");
    this.store.remove(pruned);
    for (const { kind, text } of pruned)
      if (kind === "fact") this.ws.report.info(`Faded, and deleted: ${text}`);
    const reaches = (scope: string): boolean =>
      reach.all || scope === GLOBAL || (!reach.global && scope === this.scope);
    return all.filter((entry) => !gone.has(entry) && reaches(entry.scope));
  }

  shown(entry: StoredEntry): PrivateEntry {
    const { created, seen, ...rest } = entry;
    const [createdAt, seenAt] = [new Date(created).toISOString(), new Date(seen).toISOString()];
    return { ...rest, weight: Math.round(this.weight(entry) * 1000) / 1000, createdAt, seenAt };
  }

  /** Always one that runs in this process, whichever the team's graph uses. */
  get embedder(): Embedder | undefined {
    const { ws, settings } = this;
    const remote = settings.embeddings !== "local" && settings.embeddings !== "off";
    this.embedding ??= {
      embedder: namedEmbedder({
        settings: remote ? { ...settings, embeddings: "local", embeddingModel: undefined } : settings,
        plugins: ws.plugins,
        report: ws.report,
        warnOnce: (message) => ws.warnOnce(message),
      }),
    };
    return this.embedding.embedder;
  }

  /** None when embeddings are off or the model cannot be had. */
  async embed(texts: string[]): Promise<Float32Array[]> {
    if (!this.embedder || texts.length === 0) return [];
    try {
      return await unitVectors(this.embedder, texts);
    } catch (error) {
      if (!(error instanceof EmbedderUnavailable)) throw error;
      if (!error.repeated) this.ws.warnOnce(`${error.message} Private entries are compared by their words.`);
      this.embedding = { embedder: undefined };
      return [];
    }
  }
}

/** `Workspace.run` would take these for faults of the replica, which it can rebuild. */
function explained(error: unknown): unknown {
  const code = errorCode(error);
  if (!code.startsWith("SQLITE")) return error;
  const damaged = /CORRUPT|NOTADB/.test(code);
  return new UserError(
    `The private store ${storeFile(privateFolder())} cannot be used: ${errorMessage(error)}.`,
    damaged
      ? "Restore it from a backup, or rename it to start a new one."
      : "Check its permissions and the free space, then run this again.",
  );
}
