import { setImmediate } from "node:timers/promises";
import type * as Onnx from "onnxruntime-node";
import { openLocalModel } from "./local-model.js";
import type { ModelSource } from "./model-cache.js";

/** No setting names another: the neural tier was trained on this one's vectors. */
export const ENCODER = "Xenova/all-MiniLM-L6-v2";
const WEIGHTS = "onnx/model_quantized.onnx";
/** The last layer was tuned to say what a whole text is about. One in the middle knows more of each word's role. */
const LAYER = "/encoder/layer.3/output/LayerNorm/Add_1_output_0";
export const WIDTH = 384;
/** A hash or a URL would otherwise take dozens. */
const MAX_PIECES = 4;

export interface Encoder {
  onnx: typeof Onnx;
  /** One vector for each of up to 127 words, in its context. */
  encode(words: readonly string[]): Promise<Float32Array>;
  /** Whether a word is frequent enough in English to be in the vocabulary whole. */
  isCommon(word: string): boolean;
}

/** Protocol Buffers merge what is appended, so these bytes add a name to the model's `graph.output`. */
function withLayerAsOutput(file: Buffer): Buffer {
  const field = (number: number, body: Buffer): Buffer =>
    Buffer.from([(number << 3) | 2, body.length, ...body]);
  return Buffer.concat([file, field(7, field(12, field(1, Buffer.from(LAYER))))]);
}

export async function loadEncoder(source: Omit<ModelSource, "model">): Promise<Encoder> {
  const { onnx, session, tokenizer } = await openLocalModel(
    { ...source, model: ENCODER },
    WEIGHTS,
    withLayerAsOutput,
  );
  const [open = 0, close = 0] = tokenizer.encode("");
  const row = (values: number[]): Onnx.Tensor =>
    new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
  return {
    onnx,
    isCommon: (word) => tokenizer.encode(word).length === 3,
    async encode(words) {
      // Inference blocks the thread, and a server has other requests to answer.
      await setImmediate();
      const pieces = words.map((word) =>
        tokenizer.encode(word.slice(0, 60)).slice(1, -1).slice(0, MAX_PIECES),
      );
      const ids = [open, ...pieces.flat(), close];
      const input = {
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
        token_type_ids: row(ids.map(() => 0)),
      };
      // Asked for one output alone, the runtime gives it under the name of the first.
      const states = (await session.run(input))[LAYER]?.data as Float32Array;
      const vectors = new Float32Array(words.length * WIDTH);
      let from = WIDTH;
      for (const [at, { length }] of pieces.entries()) {
        for (let i = 0; i < length * WIDTH; i++) {
          const to = at * WIDTH + (i % WIDTH);
          vectors[to] = (vectors[to] as number) + (states[from++] as number) / length;
        }
      }
      return vectors;
    },
  };
}
