import { storable } from "./sql.js";

/** A `bigint` goes in a column of that type and a number in an `integer`. Bytes are in their column's binary form. */
export type Value = bigint | number | boolean | string | Uint8Array | undefined;

const CHUNK = 1 << 20;
const HEADER = Buffer.from("PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const TRAILER = Buffer.from([0xff, 0xff]);

/** Rows in the binary form of COPY, which is quicker to load than text and lies outside the heap. */
export class CopyRows {
  count = 0;
  private readonly full: Buffer[] = [];
  private chunk = Buffer.alloc(0);
  private used = 0;

  add(values: readonly Value[]): void {
    let most = 2;
    for (const value of values)
      most +=
        12 + (typeof value === "string" ? value.length * 3 : value instanceof Uint8Array ? value.length : 0);
    if (this.used + most > this.chunk.length) {
      if (this.used) this.full.push(this.chunk.subarray(0, this.used));
      this.chunk = Buffer.allocUnsafe(Math.max(CHUNK, most));
      this.used = 0;
    }
    this.used = this.chunk.writeInt16BE(values.length, this.used);
    for (const value of values) {
      const length = this.write(value, this.used + 4);
      this.used = this.chunk.writeInt32BE(length, this.used) + Math.max(0, length);
    }
    this.count++;
  }

  chunks(): Buffer[] {
    return [HEADER, ...this.full, this.chunk.subarray(0, this.used), TRAILER];
  }

  private write(value: Value, at: number): number {
    const { chunk } = this;
    if (value === undefined) return -1;
    if (typeof value === "string") return chunk.write(storable(value), at);
    if (typeof value === "number") return chunk.writeInt32BE(value, at) - at;
    if (typeof value === "bigint") return chunk.writeBigInt64BE(value, at) - at;
    if (typeof value === "boolean") return chunk.writeUInt8(Number(value), at) - at;
    chunk.set(value, at);
    return value.length;
  }
}

/** Reads rows that have no nulls. A value is a view of `bytes`, not a copy. */
export function rowsIn(bytes: Buffer): Buffer[][] {
  const rows: Buffer[][] = [];
  for (let at = HEADER.length; at < bytes.length - TRAILER.length; ) {
    const row: Buffer[] = [];
    const columns = bytes.readInt16BE(at);
    for (at += 2; row.length < columns; ) {
      const start = at + 4;
      at = start + bytes.readInt32BE(at);
      row.push(bytes.subarray(start, at));
    }
    rows.push(row);
  }
  return rows;
}

const INTEGER_TYPE = 23;

export function integerArray(values: readonly number[]): Buffer {
  const words = [1, 0, INTEGER_TYPE, values.length, 1, ...values.flatMap((value) => [4, value])];
  return Buffer.from(Int32Array.from(words).buffer).swap32();
}

export function bitString(bytes: Uint8Array): Buffer {
  const bits = Buffer.allocUnsafe(4 + bytes.length);
  bits.writeInt32BE(bytes.length * 8);
  bits.set(bytes, 4);
  return bits;
}

/** The exponents of a 32-bit and a 16-bit number are biased by 127 and by 15. */
const REBIAS = (127 - 15) << 10;
const LEAST_HALF = 1 << 10;

/** A unit vector as a `halfvec`. Values below 0.00006 become 0. */
export function halfVector(vector: Float32Array): Buffer {
  const words = new Uint32Array(vector.buffer, vector.byteOffset, vector.length);
  const halves = new Uint16Array(2 + words.length);
  halves[0] = words.length;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as number;
    const size = (((word & 0x7fffffff) + 0x1000) >>> 13) - REBIAS;
    halves[2 + at] = size < LEAST_HALF ? 0 : ((word >>> 16) & 0x8000) | size;
  }
  return Buffer.from(halves.buffer).swap16();
}
