import { EmbedderUnavailable } from "../../models/embedder.js";
import { loadReranker, type Reranker } from "../../models/rerank.js";
import type { Workspace } from "../workspace/workspace.js";
import { localSource } from "./embedder-choice.js";

/**
 * Nothing if it is off, or cannot be had, which it says once. Whoever chose another embedder gets no download.
 * @param retry Try to download it even if that failed a short while ago.
 */
export async function rerankerOf(
  ws: Pick<Workspace, "settings" | "plugins" | "report" | "warnOnce">,
  retry = false,
): Promise<Reranker | undefined> {
  const { rerank, embeddings } = ws.settings;
  if (!rerank || embeddings !== "local" || ws.plugins.embedder) return undefined;
  try {
    return await loadReranker(localSource(ws, retry));
  } catch (error) {
    if (!(error instanceof EmbedderUnavailable)) throw error;
    if (error.repeated) ws.report.detail(error.message);
    else ws.warnOnce(`${error.message} Going on without it. ${error.hint}`);
    return undefined;
  }
}
