import { CopyRows, type Value } from "../copy.js";
import type { Transaction } from "../database.js";
import { digestOf, type Table } from "../schema.js";
import { raw, type Sql, sql } from "../sql.js";

/** Is told every row that a repository should have in one table, and writes only the difference. */
export class TableChange {
  private readonly wanted = new Set<number>();
  private readonly fresh = new CopyRows();
  deleted = 0;

  private constructor(
    private readonly transaction: Transaction,
    private readonly table: Table,
    private readonly repo: number,
    private readonly held: ReadonlySet<number>,
  ) {}

  static async open(transaction: Transaction, table: Table, repo: number): Promise<TableChange> {
    const [[bytes] = []] = await transaction.rows<[Buffer | null]>(
      sql`SELECT string_agg(float8send(digest), '') FROM ${raw(table)} WHERE repo = ${repo}`,
    );
    const held = new Set<number>();
    for (let at = 0; bytes && at < bytes.length; at += 8) held.add(bytes.readDoubleBE(at));
    return new TableChange(transaction, table, repo, held);
  }

  get added(): number {
    return this.fresh.count;
  }

  /** The same for the same rows, in whatever order they came. */
  get version(): number {
    let sum = 0;
    for (const digest of this.wanted) sum = (sum + digest) % 2 ** 52;
    return sum;
  }

  /** Keeps the row with this digest, and gives whether there is one. */
  keep(digest: number): boolean {
    if (this.held.has(digest)) this.wanted.add(digest);
    return this.wanted.has(digest);
  }

  /** Gives whether the row is new. */
  put(values: readonly Value[], digest = digestOf(values.join("\0"))): boolean {
    if (this.keep(digest)) return false;
    this.wanted.add(digest);
    this.fresh.add([BigInt(this.repo), BigInt(digest), ...values]);
    return true;
  }

  /** Gives these columns of the rows that it deleted. */
  async write<Row extends unknown[]>(columns: Sql = sql`1`): Promise<Row[]> {
    const { transaction, table, repo } = this;
    const gone = [...this.held].filter((digest) => !this.wanted.has(digest));
    this.deleted = gone.length;
    const deletion = sql`DELETE FROM ${raw(table)} WHERE repo = ${repo} AND digest = ANY (${gone}::bigint[])`;
    const rows = gone.length ? await transaction.rows<Row>(sql`${deletion} RETURNING ${columns}`) : [];
    if (this.fresh.count) await transaction.copy(table, this.fresh.chunks());
    return rows;
  }
}
