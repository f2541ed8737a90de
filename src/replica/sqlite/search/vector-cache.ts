import { hash } from "node:crypto";
import { type Embedder, unitVectors } from "../../../models/embedder.js";
import type { VectorCache } from "../../vectors.js";
import { Db } from "../database.js";

const SCHEMA = "CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL)";

/** Vectors by model and text, in a file of their own. */
class SqliteVectorCache implements VectorCache {
  private readonly db: Db;

  constructor(
    path: string,
    private readonly embedder: Embedder,
  ) {
    this.db = Db.open(path, SCHEMA);
  }

  get model(): string {
    return this.embedder.model;
  }

  /** Names the model and this very file, so that a replica can tell when the vectors behind its signs are gone. */
  identity(): string {
    const read = (): string | undefined => this.db.value("SELECT hex(vector) FROM vectors WHERE key = 0");
    if (!read()) this.db.run("INSERT OR IGNORE INTO vectors VALUES (0, randomblob(8))");
    return `${this.embedder.model} ${read()}`;
  }

  cached(text: string): Float32Array | undefined {
    const stored = this.db.value<Buffer>("SELECT vector FROM vectors WHERE key = ?", this.keyOf(text));
    return stored && expand(new Int8Array(stored.buffer, stored.byteOffset, stored.length));
  }

  async vectors(texts: string[]): Promise<Float32Array[]> {
    const known = new Map(texts.map((text) => [text, this.cached(text)]));
    const missing = [...known.keys()].filter((text) => !known.get(text));
    if (missing.length > 0) {
      const made = (await unitVectors(this.embedder, missing)).map(compress);
      this.db.write(() => {
        missing.forEach((text, n) => {
          this.db.run("INSERT OR REPLACE INTO vectors VALUES (?, ?)", this.keyOf(text), made[n] as Int8Array);
          known.set(text, expand(made[n] as Int8Array));
        });
      });
    }
    return texts.map((text) => known.get(text) as Float32Array);
  }

  async embed(text: string): Promise<Float32Array> {
    return (await unitVectors(this.embedder, [text]))[0] as Float32Array;
  }

  discard(): void {
    this.db.discard();
  }

  close(): void {
    this.db.close();
  }

  private keyOf(text: string): bigint {
    return hash("sha256", `${this.embedder.model}\0${text}`, "buffer").readBigInt64BE();
  }
}

export function openVectorCache(file: string, embedder: Embedder): VectorCache {
  return new SqliteVectorCache(file, embedder);
}

/** One byte a dimension is a quarter of the space, and moves a cosine by less than 0.002. */
function compress(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127));
}

function expand(bytes: Int8Array): Float32Array {
  const vector = new Float32Array(bytes);
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += (vector[i] as number) ** 2;
  const scale = 1 / (Math.sqrt(squares) || 1);
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] as number) * scale;
  return vector;
}
