import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { errorMessage } from "../errors.js";
import { renameFile } from "../store/disk.js";
import { EmbedderUnavailable } from "./embedder.js";
import { proxiedFetch } from "./proxy.js";

/** A download that is silent for this long has failed. A firewall that drops packets looks like this. */
const STALL_MS = 8_000;
/** After a failed download, commands go straight to keywords for this long. */
const RETRY_AFTER_MS = 60 * 60_000;

export interface ModelSource {
  /** Such as `Xenova/all-MiniLM-L6-v2`. */
  model: string;
  /** What it is for, if not for embedding. */
  job?: string;
  cache: string;
  /** The base URL of a Hugging Face hub or mirror. */
  hub: string;
  /** Try the hub even if it failed a short while ago. */
  retry?: boolean;
  onDownload?: (message: string) => void;
}

/** What messages call a model. */
export function titleOf({ job = "embedding", model }: ModelSource): string {
  return `${job} model ${model}`;
}

/** Where this user keeps what can be fetched or made again. */
export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  const native = { darwin: join(homedir(), "Library", "Caches"), win32: env.LOCALAPPDATA };
  const base = env.XDG_CACHE_HOME || native[process.platform as keyof typeof native];
  return join(base || join(homedir(), ".cache"), "context-graph");
}

/** Where downloaded models are kept. */
export function modelCacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  return env.CONTEXT_GRAPH_MODEL_CACHE || join(cacheFolder(env), "models");
}

/** Returns the folder that holds the model's `files`, after downloading those that it lacks. */
export async function fetchModel(source: ModelSource, files: readonly string[]): Promise<string> {
  const { model, cache } = source;
  // The name can come from a repository's config, and it becomes part of a path and a URL.
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(model)) {
    throw new EmbedderUnavailable(`"${model}" is not a model's name.`, "Write it as owner/name.");
  }
  const folder = join(cache, model);
  const missing = files.filter((file) => !existsSync(join(folder, file)));
  if (missing.length === 0) return folder;

  const hint = `Run \`context-graph index\` to try again, or copy the model to ${folder}.`;
  const failure = join(folder, "download-failed");
  const failedAt = statSync(failure, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (!source.retry && Date.now() - failedAt < RETRY_AFTER_MS) {
    throw new EmbedderUnavailable(`The ${titleOf(source)} has not been downloaded.`, hint, true);
  }
  source.onDownload?.(`Downloading the ${titleOf(source)} to ${cache} (first use only)`);
  mkdirSync(folder, { recursive: true });
  try {
    for (const file of missing) {
      await download(`${source.hub.replace(/\/$/, "")}/${model}/resolve/main/${file}`, join(folder, file));
    }
  } catch (error) {
    writeFileSync(failure, "");
    const cause = errorMessage((error as Error).cause ?? error);
    throw new EmbedderUnavailable(`The ${titleOf(source)} could not be downloaded: ${cause}.`, hint);
  }
  rmSync(failure, { force: true });
  return folder;
}

/** A file gets its name only when whole, so a killed or parallel download never leaves half a model. */
async function download(url: string, path: string): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the server does not answer")), STALL_MS);
  const partial = `${path}.${randomUUID()}.part`;
  try {
    const response = await proxiedFetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
    // A captive portal or a proxy's login page answers 200.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error(`${url} answered with a web page`);
    }
    mkdirSync(dirname(path), { recursive: true });
    const watched = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next): void {
        timer.refresh();
        next.enqueue(chunk);
      },
    });
    await writeFile(partial, response.body.pipeThrough(watched), { flush: true });
    renameFile(partial, path);
  } finally {
    clearTimeout(timer);
    rmSync(partial, { force: true });
  }
}
