import { type Embedder, EmbedderUnavailable } from "../../models/embedder.js";
import type { HubRepository } from "../../replica/hub.js";
import { NODE_KINDS } from "../../replica/nodes.js";
import { isDamage, openVectorCache } from "../../replica/open.js";
import type { VectorCache } from "../../replica/vectors.js";
import { embedderOf, namedEmbedder } from "../read/embedder-choice.js";
import { embeddingModelOf } from "../read/embedding-models.js";
import type { HubSession } from "../workspace/hub-session.js";
import { Workspace } from "../workspace/workspace.js";
import { hubCache } from "./copy.js";

const BATCH = 32;
/** Of each kind. The next sync embeds any more. */
const MOST_AT_ONCE = 100_000;

export function lacksVectors(session: HubSession, { model, embedded, texts }: HubRepository): boolean {
  const embedder = namedEmbedder(session);
  return embedder !== undefined && texts > 0 && (model !== embedder.model || embedded < texts);
}

/** The user's model, whatever the repository's config names. Its `allowCloud: false` still holds. */
function embedderFor({ settings, plugins }: HubSession, ws: Workspace): Embedder | undefined {
  const { embeddings } = settings;
  const model = embeddings === "off" ? undefined : embeddingModelOf(settings, embeddings);
  const own = { embeddings, embeddingModel: model, localEmbeddingModel: model };
  return embedderOf(new Workspace({ ...ws.options, plugins, settings: own }), true);
}

/** Lends `work` the vectors that this machine has made for the hub, or nothing if embeddings are off. */
export async function withCache<T>(
  session: HubSession,
  ws: Workspace,
  work: (cache?: VectorCache) => Promise<T>,
): Promise<T> {
  const embedder = embedderFor(session, ws);
  const cache = embedder && openVectorCache(hubCache("vectors.db"), embedder);
  try {
    return await work(cache);
  } catch (error) {
    // `Workspace.run` then runs the work again.
    if (isDamage(error)) cache?.discard();
    throw error;
  } finally {
    cache?.close();
  }
}

/** Embeds only what the hub has no vector for, so that a job with an empty cache pays for what changed. */
export async function embedMissing(session: HubSession, name: string, cache: VectorCache): Promise<void> {
  const texts = await (await session.hub()).read([name], async ({ vectors }) => {
    await vectors.track(cache);
    const waiting = [];
    for (const kind of NODE_KINDS) waiting.push(await vectors.waiting(kind, MOST_AT_ONCE));
    return waiting.flat().flatMap(({ text }) => text ?? []);
  });
  try {
    for (let done = 0; done < texts.length; done += BATCH) {
      await cache.vectors(texts.slice(done, done + BATCH));
      session.report.progress("Embedding", Math.min(done + BATCH, texts.length), texts.length);
    }
  } catch (error) {
    if (!(error instanceof EmbedderUnavailable)) throw error;
    session.warnOnce(
      `${error.message} Its new texts are found by keyword alone until a later sync embeds them.`,
    );
  }
}
