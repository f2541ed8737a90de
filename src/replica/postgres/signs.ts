import { SIGN_BITS } from "./schema.js";

const ROUNDS = 2;

/** 1 or -1, as if by chance, but the same on every machine. */
function flipAt(at: number): number {
  const mixed = Math.imul(at ^ (at >>> 7) ^ 0x5bd1e995, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) < 0 ? -1 : 1;
}

let flips = new Float32Array();

/** The Walsh-Hadamard transform, in place. */
function mix(values: Float32Array): void {
  for (let span = 1; span < values.length; span *= 2) {
    for (let start = 0; start < values.length; start += span * 2) {
      for (let at = start; at < start + span; at++) {
        const a = values[at] as number;
        const b = values[at + span] as number;
        values[at] = a + b;
        values[at + span] = a - b;
      }
    }
  }
}

/**
 * The signs of a vector after a fixed rotation. The share of them in which two vectors differ is about their angle's
 * share of a half turn. The rotation gives every model the same number of bits, and every bit the same worth.
 */
export function signsOf(vector: Float32Array): Buffer {
  const values = new Float32Array(Math.max(SIGN_BITS, 2 ** Math.ceil(Math.log2(vector.length))));
  if (flips.length < values.length * ROUNDS)
    flips = Float32Array.from({ length: values.length * ROUNDS }, (_, at) => flipAt(at));
  values.set(vector);
  for (let round = 0; round < ROUNDS; round++) {
    for (let at = 0; at < values.length; at++)
      values[at] = (values[at] as number) * (flips[round * values.length + at] as number);
    mix(values);
  }
  const signs = Buffer.allocUnsafe(SIGN_BITS / 8);
  for (let at = 0; at < signs.length; at++) {
    let byte = 0;
    for (let bit = 0; bit < 8; bit++) byte = (byte << 1) | Number((values[at * 8 + bit] as number) > 0);
    signs[at] = byte;
  }
  return signs;
}
