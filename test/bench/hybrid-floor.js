// The least that a search by meaning costs: the model, run by the bundled library with none of our code.
// As a program, it loads the model from the given cache and embeds one text.
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

export const MODEL = "Xenova/all-MiniLM-L6-v2";
const require = createRequire(import.meta.url);

/** It has as many threads as the product gives the model. */
export async function loadModel(cache) {
  globalThis[Symbol.for("context-graph.onnxruntime")] = require("onnxruntime-node");
  const {
    AutoTokenizer,
    PreTrainedModel,
    env,
    mean_pooling,
  } = require("../../dist/packages/xenova-transformers.cjs");
  env.localModelPath = cache;
  const tokenizer = await AutoTokenizer.from_pretrained(MODEL, { local_files_only: true });
  const session = await require("onnxruntime-node").InferenceSession.create(
    `${cache}/${MODEL}/onnx/model_quantized.onnx`,
    { intraOpNumThreads: Math.max(1, Math.min(4, Math.floor(availableParallelism() / 2))) },
  );
  const model = new PreTrainedModel(require(`${cache}/${MODEL}/config.json`), session);
  return async (text) => {
    const input = tokenizer(text);
    return mean_pooling((await model(input)).last_hidden_state, input.attention_mask).normalize(2, -1).data;
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [cache, text] = process.argv.slice(2);
  await (await loadModel(cache))(text);
}
