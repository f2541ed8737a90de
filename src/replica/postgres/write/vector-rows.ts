import { UserError } from "../../../errors.js";
import { groupBy } from "../../../graph/group-by.js";
import { NODE_KINDS, type NodeKind } from "../../nodes.js";
import type { KnownVectors } from "../../vectors.js";
import { bitString, halfVector, integerArray } from "../copy.js";
import type { Transaction } from "../database.js";
import { digestOf, KEYS_OF_A_KIND, kindOfKey, type Part, SIGN_COLUMNS } from "../schema.js";
import { signsOf } from "../signs.js";
import { sql } from "../sql.js";
import type { PartRows } from "./part-rows.js";
import type { TableChange } from "./table-change.js";

interface Embedded {
  key: number;
  digest: number;
  /** Absent if the hub has its vector already. */
  signs?: Buffer;
}

/** Halves a range of keys until each piece fits in a row. So a change alters one row, and history alters none. */
function piecesOf(nodes: Embedded[], span: number): Embedded[][] {
  if (span < KEYS_OF_A_KIND && nodes.length <= SIGN_COLUMNS.length) return [nodes];
  return [...groupBy(nodes, ({ key }) => Math.floor(key / span)).values()].flatMap((some) =>
    piecesOf(some, span / 2),
  );
}

async function putSigns(
  transaction: Transaction,
  repo: number,
  table: TableChange,
  all: Embedded[],
): Promise<void> {
  const fresh = piecesOf(
    all.sort((a, b) => a.key - b.key),
    KEYS_OF_A_KIND,
  )
    .map((nodes) => ({ nodes, digest: digestOf(nodes.map(({ digest }) => digest).join()) }))
    .filter(({ digest }) => !table.keep(digest));
  const kept = fresh.flatMap(({ nodes }) => nodes.flatMap(({ key, signs }) => (signs ? [] : [key])));
  const held = new Map(
    await transaction.rows<[number, Buffer]>(
      sql`SELECT key, signs FROM embedding WHERE repo = ${repo} AND key = ANY (${kept}::integer[])`,
    ),
  );
  for (const { nodes, digest } of fresh) {
    const keys = nodes.map(({ key }) => key);
    const signs = nodes.map(({ key, signs }) => bitString(signs ?? (held.get(key) as Buffer)));
    const kind = NODE_KINDS.indexOf(kindOfKey(keys[0] as number));
    table.put([kind, integerArray(keys), ...SIGN_COLUMNS.map((_, at) => signs[at])], digest);
  }
}

/** Keeps the vectors of the texts that have not changed, and takes those of the others from `known`. */
export async function putVectors(
  transaction: Transaction,
  { repo, meanings }: PartRows,
  tables: Record<"embedding" | "signs", TableChange>,
  previous: Part | undefined,
  known: KnownVectors | undefined,
): Promise<Pick<Part, "embedded" | "dimensions"> & { model?: string }> {
  const model = known?.model ?? previous?.repository.model;
  let dimensions = model === previous?.repository.model ? previous?.dimensions : undefined;
  const nodes: Embedded[] = [];
  for (const [key, text] of model === undefined ? [] : meanings) {
    const digest = digestOf(`${model}\0${key}\0${text}`);
    if (tables.embedding.keep(digest)) {
      nodes.push({ key, digest });
      continue;
    }
    const vector = known?.cached(text);
    if (!vector) continue;
    dimensions ??= vector.length;
    if (vector.length !== dimensions) {
      throw new UserError(
        `The model ${model} gave a vector of ${vector.length} dimensions, where its others have ${dimensions}.`,
        "Give each model a name of its own.",
      );
    }
    const signs = signsOf(vector);
    tables.embedding.put([key, signs, halfVector(vector)], digest);
    nodes.push({ key, digest, signs });
  }
  await putSigns(transaction, repo, tables.signs, nodes);
  const embedded: Record<NodeKind, number> = { item: 0, entity: 0, passage: 0 };
  for (const { key } of nodes) embedded[kindOfKey(key)]++;
  return nodes.length ? { embedded, model, dimensions } : { embedded };
}
