import { unitVectors } from "../../models/embedder.js";
import { modelCacheFolder } from "../../models/model-cache.js";
import { ollamaModels } from "../../models/ollama.js";
import { openModel, reachesCloud } from "../../models/open-model.js";
import type { Endpoint } from "../../models/providers.js";
import { findRuntime, INSTALL_RUNTIME } from "../../models/runtime.js";
import { endpointOf } from "../../settings/models.js";
import { isAtHand } from "../ingest/neural/choice.js";
import { embedderOf } from "../read/embedder-choice.js";
import { embeddingObjection } from "../read/embedder-consent.js";
import { isDownloaded } from "../read/embedding-models.js";
import { cloudObjection, type ModelRole } from "../workspace/consent.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Finding, fail, off, ok, warn } from "./finding.js";

/** It downloads nothing, and calls no paid service. */
export async function checkEmbeddings(ws: Workspace): Promise<Finding> {
  const { settings } = ws;
  const embedder = embedderOf(ws);
  if (!embedder)
    return off("Search goes by keywords alone.", "The setting `embeddings: local` adds meaning.");
  const { model } = embedder;
  const objection = await embeddingObjection(ws, false);
  if (objection) return warn(objection.message, objection.hint);
  if (settings.embeddings === "openai") {
    return endpointOf(settings, "openai").key
      ? ok(`${model} has a key; it was not called.`)
      : fail(`${model} needs an API key.`, "Set OPENAI_API_KEY.");
  }
  if (settings.embeddings === "local" && !isDownloaded(model))
    return warn(`${model} is not in ${modelCacheFolder()} yet.`, "`context-graph index` downloads it.");
  if (settings.embeddings === "local" && !findRuntime(modelCacheFolder()))
    return warn(`${model} cannot run without the ONNX runtime.`, INSTALL_RUNTIME);
  const [vector] = await unitVectors(embedder, ["a test"]);
  return ok(`${model} gives vectors of ${vector?.length} numbers.`);
}

async function checkEndpoint(
  ws: Workspace,
  endpoint: Endpoint,
  role: ModelRole = "extractor",
): Promise<Finding> {
  const { provider, model, url = "" } = endpoint;
  const { name } = await openModel(endpoint);
  const objection = (await reachesCloud(endpoint)) && (await cloudObjection(ws, endpoint, role, false));
  if (objection) return warn(objection.message, objection.hint);
  if (provider !== "ollama") return ok(`${name} is set up; it was not called.`);
  const models = await ollamaModels(url);
  if (models.includes(model.replace(/:latest$/, ""))) return ok(`${name} is ready.`);
  return models.length
    ? fail(`Ollama does not have ${model}.`, `Run \`ollama pull ${model}\`.`)
    : fail("Ollama is not running, or has no models.", `Start it, and run \`ollama pull ${model}\`.`);
}

function checkNeural(): Finding {
  if (isAtHand()) return ok("The neural extractor is ready.");
  return warn(
    "The neural extractor lacks its model or the ONNX runtime.",
    "`context-graph ingest --extractor neural` downloads them once there is something to read.",
  );
}

export async function checkExtractor(ws: Workspace): Promise<Finding> {
  const { settings } = ws;
  const { extractor, model: configured } = settings;
  const rules = off("Rules extract, with no language model.", "`context-graph setup` chooses one.");
  if (extractor === "rules") return rules;
  if (extractor === "neural") return checkNeural();
  if (extractor !== "auto") return checkEndpoint(ws, endpointOf(settings, extractor, { configured }));
  for (const provider of ["openrouter", "ollama"] as const) {
    const found = await checkEndpoint(ws, endpointOf(settings, provider, { configured })).catch(() => rules);
    if (found.status === "ok")
      return ok(`${found.message} \`sync\` uses it only if it is named as the extractor.`);
  }
  return rules;
}

export async function checkFallback(ws: Workspace): Promise<Finding | undefined> {
  const { settings } = ws;
  const { fallback, fallbackModel: asked } = settings;
  return fallback && checkEndpoint(ws, endpointOf(settings, fallback, { asked }), "fallback");
}
