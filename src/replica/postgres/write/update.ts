import { NotFoundError, UserError } from "../../../errors.js";
import { valueJson } from "../../../graph/canonical.js";
import { contentHash } from "../../../graph/ids.js";
import type { HubUpdate, HubUpdated } from "../../hub.js";
import type { Transaction } from "../database.js";
import { DIGESTED, digestOf, type Part } from "../schema.js";
import { raw, sql } from "../sql.js";
import { putGraph } from "./graph-rows.js";
import { PartRows } from "./part-rows.js";
import { writePostings } from "./postings.js";
import { putSources } from "./source-rows.js";
import { TableChange } from "./table-change.js";
import { putVectors } from "./vector-rows.js";

type Written = { part: Part } & Omit<HubUpdated, "repository">;

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Waits until this transaction is the repository's only writer. It takes no other lock, so none can deadlock. */
async function lockPart(transaction: Transaction, name: string): Promise<Part | undefined> {
  const id = digestOf(name);
  await transaction.rows(sql`SELECT pg_advisory_xact_lock(${id})`);
  const [[body] = []] = await transaction.rows<[string]>(sql`SELECT body FROM repository WHERE id = ${id}`);
  const part: Part | undefined = body && JSON.parse(body);
  if (part && part.repository.name !== name)
    throw new UserError(`The name ${name} clashes with another in the hub.`, "Choose a different one.");
  return part;
}

async function writeRows(
  transaction: Transaction,
  { name, replica, vectors, notes = new Map() }: HubUpdate & Required<Pick<HubUpdate, "replica">>,
  previous: Part | undefined,
): Promise<Written> {
  const repo = digestOf(name);
  const changes = await Promise.all(DIGESTED.map((table) => TableChange.open(transaction, table, repo)));
  const tables = Object.fromEntries(DIGESTED.map((table, at) => [table, changes[at]])) as Record<
    (typeof DIGESTED)[number],
    TableChange
  >;
  const rows = replica.contents((contents) => {
    const gathered = new PartRows(name, contents, tables);
    putGraph(gathered);
    putSources(gathered);
    gathered.finish();
    return gathered;
  });
  for (const [key, note] of notes) rows.entry("note", key, note ?? null);
  const { model, ...meant } = await putVectors(transaction, rows, tables, previous, vectors);

  const gone = await tables.node.write<[number, number, string]>(sql`key, state, body`);
  for (const change of changes) if (change !== tables.node) await change.write();
  const deleted = gone.map(([key, state, body]) => ({ key, state, body: JSON.parse(body) }));
  const growth = await writePostings(transaction, repo, { deleted, added: rows.fresh });

  const { sizes, contents } = rows;
  const repository = {
    ...{ name, items: contents.counts.items, entities: contents.counts.entities, passages: sizes.passage },
    ...{ model, embedded: sum(Object.values(meant.embedded)), texts: sum(Object.values(sizes)) },
    version: contentHash(changes.map(({ version }) => version).join()),
  };
  return {
    part: { repository, sizes, tokens: (previous?.tokens ?? 0) + growth, ...meant },
    added: sum(changes.map(({ added }) => added)),
    deleted: sum(changes.map(({ deleted }) => deleted)),
  };
}

export async function updatePart(
  transaction: Transaction,
  update: HubUpdate,
): Promise<HubUpdated | undefined> {
  const { name, replica, url, web, commit, about } = update;
  const previous = await lockPart(transaction, name);
  if (update.accept && !update.accept(previous?.repository)) return undefined;
  const written = replica
    ? await writeRows(transaction, { ...update, replica }, previous)
    : previous && { part: previous, added: 0, deleted: 0 };
  if (!written) throw new NotFoundError(`The hub has no repository named ${name}.`, "Add it first.");
  const { part, ...counts } = written;
  const next = { ...part, repository: { ...part.repository, url, web, commit, about } };
  const body = JSON.stringify(next);
  if (!previous || valueJson(JSON.parse(body)) !== valueJson(previous)) {
    await transaction.rows(
      sql`INSERT INTO repository VALUES (${digestOf(name)}, ${body}) ON CONFLICT (id) DO UPDATE SET body = excluded.body`,
    );
  }
  return { repository: JSON.parse(body).repository, ...counts };
}

export async function removePart(transaction: Transaction, name: string): Promise<boolean> {
  if (!(await lockPart(transaction, name))) return false;
  for (const table of [...DIGESTED, "posting"])
    await transaction.rows(sql`DELETE FROM ${raw(table)} WHERE repo = ${digestOf(name)}`);
  await transaction.rows(sql`DELETE FROM repository WHERE id = ${digestOf(name)}`);
  return true;
}
