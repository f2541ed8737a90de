import { readFileSync } from "node:fs";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import type { ModelSource } from "./model-cache.js";
import { type Encoder, loadEncoder, WIDTH } from "./word-vectors.js";

/** Two small classifiers on top of the embedding model. `src/extract/neural/labels.ts` names their outputs. */
export interface NeuralModel extends Pick<Encoder, "isCommon"> {
  /** For each word, the chance of each tag. */
  tag(words: readonly string[], hints: readonly number[]): Promise<Float32Array>;
  /** For each pair of slots, the chance of each verdict. */
  relate(
    text: { words: readonly string[]; slots: readonly number[]; sorts: readonly number[] },
    pairs: readonly (readonly [number, number])[],
  ): Promise<Float32Array>;
}

/** @param folder Holds the weights that `npm run train:relations` writes. The build copies ours beside the bundle. */
export async function loadNeuralModel(
  source: Omit<ModelSource, "model">,
  folder = new URL("neural/", import.meta.url),
): Promise<NeuralModel> {
  const { onnx, encode, isCommon } = await loadEncoder(source);
  const open = (file: string): Promise<InferenceSession> =>
    onnx.InferenceSession.create(readFileSync(new URL(file, folder)), { intraOpNumThreads: 1 });
  const [tagger, judge] = [await open("names.onnx"), await open("pairs.onnx")];
  const matrix = (values: Float32Array, width: number): Tensor =>
    new onnx.Tensor("float32", values, [1, values.length / width, width]);
  const integers = (values: readonly number[], rows: number): Tensor =>
    new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [rows, values.length / rows]);
  return {
    isCommon,
    async tag(words, hints) {
      const { chances } = await tagger.run({
        vectors: matrix(await encode(words), WIDTH),
        hints: matrix(Float32Array.from(hints), hints.length / words.length),
      });
      return chances?.data as Float32Array;
    },
    async relate({ words, slots, sorts }, pairs) {
      const roles = pairs.flatMap((pair) => slots.map((slot) => pair.indexOf(slot) + 1));
      const { chances } = await judge.run({
        vectors: matrix(await encode(words), WIDTH),
        sorts: integers(sorts, 1),
        roles: integers(roles, pairs.length),
      });
      return chances?.data as Float32Array;
    },
  };
}
