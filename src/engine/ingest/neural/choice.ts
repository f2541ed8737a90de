import { EmbedderUnavailable } from "../../../models/embedder.js";
import { modelCacheFolder } from "../../../models/model-cache.js";
import { loadNeuralModel, type NeuralModel } from "../../../models/neural-model.js";
import { findRuntime } from "../../../models/runtime.js";
import { ENCODER } from "../../../models/word-vectors.js";
import { localSource } from "../../read/embedder-choice.js";
import { isDownloaded } from "../../read/embedding-models.js";
import { consentTo, isForgeJob, ownSettings } from "../../workspace/consent.js";
import type { Workspace } from "../../workspace/workspace.js";

const STATEMENT = `This repository's config would download ${ENCODER} and the ONNX runtime for its neural extractor`;

/** By model cache. A server would otherwise load it again for each note. */
const loaded = new Map<string, NeuralModel>();

/** Whether the tier can run with no download. */
export function isAtHand(): boolean {
  return isDownloaded(ENCODER) && findRuntime(modelCacheFolder()) !== undefined;
}

/** Whether what the tier lacks may be downloaded. On a terminal it asks, once. */
async function mayDownload(ws: Workspace): Promise<boolean> {
  if (ownSettings(ws).extractor === "neural") return true;
  const question = isAtHand() ? undefined : `${STATEMENT}. Allow that?`;
  return (await consentTo(ws, "neural", question)) ?? isForgeJob();
}

/** The tier's model, or nothing if it cannot be had, in which case it says why. */
export async function openNeuralModel(ws: Workspace): Promise<NeuralModel | undefined> {
  try {
    const agreed = await mayDownload(ws);
    const source = localSource(ws, agreed);
    if (!agreed && !isAtHand()) {
      throw new EmbedderUnavailable(
        `${STATEMENT}, and you have not agreed to that.`,
        "To agree, run `context-graph ingest --extractor neural`.",
      );
    }
    const model = loaded.get(source.cache) ?? (await loadNeuralModel(source));
    loaded.set(source.cache, model);
    return model;
  } catch (error) {
    if (!(error instanceof EmbedderUnavailable)) throw error;
    // A teammate who lacks the model can still work; someone who asks for it wants to know.
    const demanded = ws.options.settings?.extractor ?? process.env.CONTEXT_GRAPH_EXTRACTOR;
    ws.report[demanded ? "fail" : "warn"](`${error.message} ${error.hint} Going on with the rules alone.`);
    return undefined;
  }
}
