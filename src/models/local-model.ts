import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { PreTrainedModel, PreTrainedTokenizer } from "@xenova/transformers";
import type * as Onnx from "onnxruntime-node";
import { errorMessage } from "../errors.js";
import { tokenizerOf } from "./embed-tokenizer.js";
import { EmbedderUnavailable } from "./embedder.js";
import { fetchModel, type ModelSource, titleOf } from "./model-cache.js";
import { loadRuntime } from "./runtime.js";

const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
/** The length that MiniLM's authors cut texts to. Attention costs the square of it. */
const MAX_TOKENS = 256;
/** No token is this long on average, so cutting here first only spares the tokenizer. */
const MAX_CHARACTERS = MAX_TOKENS * 16;

/** Left to itself, the runtime pins a spinning thread to every core of the host, whatever a container allows. */
const THREADS = { intraOpNumThreads: Math.max(1, Math.min(4, Math.floor(availableParallelism() / 2))) };

interface OpenModel {
  onnx: typeof Onnx;
  session: Onnx.InferenceSession;
  tokenizer: PreTrainedTokenizer;
  model: PreTrainedModel;
}

interface Tensor {
  data: Float32Array;
  dims: [number, number, number];
}

/**
 * Runs a model on one text or pair, never on a batch: it quantises over a whole batch, so a result would depend on its
 * neighbours. An encoder gives the first of these outputs, and a classifier the second.
 */
type Run = (text: string, pair?: string) => Promise<{ last_hidden_state: Tensor; logits: Tensor }>;

/** Loading takes as long as a hundred short texts, so a process does it once for each model. */
const loaded = new Map<string, Promise<Run>>();

/** A model that runs in this process, downloaded if need be. `weights` is its ONNX file. */
export function localModel(source: ModelSource, weights: string): Promise<Run> {
  const folder = join(source.cache, source.model);
  const loading = loaded.get(folder) ?? load(source, weights);
  loaded.set(folder, loading);
  return loading.catch((error: unknown) => {
    loaded.delete(folder);
    throw error;
  });
}

async function load(source: ModelSource, weights: string): Promise<Run> {
  const { tokenizer, model } = await openLocalModel(source, weights);
  return async (text, pair) => {
    // Inference blocks the thread, and a server has other requests to answer.
    await setImmediate();
    const tokens = tokenizer(text.slice(0, MAX_CHARACTERS), {
      text_pair: pair?.slice(0, MAX_CHARACTERS),
      truncation: true,
      max_length: MAX_TOKENS,
    });
    return model(tokens);
  };
}

/** @param amend Changes the bytes of the ONNX file before they are loaded. */
export async function openLocalModel(
  source: ModelSource,
  weights: string,
  amend?: (file: Buffer) => Buffer,
): Promise<OpenModel> {
  let folder = source.cache;
  try {
    const onnx = await loadRuntime(source, existsSync(join(source.cache, source.model, weights)));
    folder = await fetchModel(source, [...SETTINGS, weights]);
    const library = await import("@xenova/transformers");
    const [config, rules, options] = SETTINGS.map((file) =>
      JSON.parse(readFileSync(join(folder, file), "utf8")),
    );
    const tokenizer = tokenizerOf(library, { rules, options });
    const file = join(folder, weights);
    const session = await (amend
      ? onnx.InferenceSession.create(amend(readFileSync(file)), THREADS)
      : onnx.InferenceSession.create(file, THREADS));
    return { onnx, session, tokenizer, model: new library.PreTrainedModel(config, session) };
  } catch (error) {
    if (error instanceof EmbedderUnavailable) throw error;
    throw new EmbedderUnavailable(
      `The ${titleOf(source)} could not be loaded from ${folder}: ${errorMessage(error)}`,
      "Set CONTEXT_GRAPH_MODEL_CACHE to another folder to download it afresh.",
    );
  }
}
