import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import pg from "pg";
import { from as copyFrom, to as copyTo } from "pg-copy-streams";
import { errorCode } from "../../errors.js";
import { contentHash } from "../../graph/ids.js";
import { HubUnavailable } from "../hub.js";
import { rowsIn } from "./copy.js";
import { explained, placeOf } from "./faults.js";
import { NAMESPACE, type Part, SCHEMA, VERSION } from "./schema.js";
import { type Sql, sql } from "./sql.js";

const CONNECT_MS = 5000;
const PGVECTOR = "0.7";
/** Any number, so long as it is no repository's. */
const CREATION_LOCK = -1;

/**
 * Each statement is written for one index, so planning it again for each request would only cost time. A plan that was
 * made while a table was small must still be good when it is large.
 */
const SETTINGS = ["jit = off", "plan_cache_mode = force_generic_plan", "enable_seqscan = off"]
  .map((setting) => `SET LOCAL ${setting}`)
  .join("; ");
const PARALLEL_COSTS = ["parallel_setup_cost", "parallel_tuple_cost", "min_parallel_index_scan_size"];
const BEGIN = {
  read: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout = '60s'",
  // A writer whose machine vanished would otherwise hold its repository's lock for hours.
  write: "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10min'",
};

/** The pool's own limit would also fail a request that only waits for its turn. */
class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_MS });
    // A lost connection also fails the statement that is running, or else the next.
    this.on("error", () => {});
  }
}

function literal(value: unknown): string {
  return Array.isArray(value) ? `ARRAY[${value.map(literal)}]` : pg.escapeLiteral(String(value));
}

/** One connection, lent for one transaction. Statements run in the order in which they are asked for. */
export class Transaction {
  private last: Promise<unknown> = Promise.resolve();
  private ended = false;

  constructor(
    private readonly client: pg.PoolClient,
    private readonly place: string,
  ) {}

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.ended) return Promise.reject(new Error("The hub was asked after its request had ended."));
    const result = this.last.then(work).catch((error) => Promise.reject(explained(error, this.place)));
    this.last = result.catch(() => {});
    return result;
  }

  /** Each row is an array of its columns. A `bigint` comes as a string. */
  rows<Row extends unknown[]>(statement: Sql): Promise<Row[]> {
    const values: unknown[] = [];
    const text = statement.render(values);
    const query = { name: contentHash(text), text, values, rowMode: "array" } as const;
    return this.inTurn(async () => (await this.client.query<Row>(query)).rows);
  }

  /** The same, with as many of the database's cores as it allows. A plan that serves any values cannot tell they would help. */
  async parallelRows<Row extends unknown[]>(statement: Sql): Promise<Row[]> {
    const costs = (value: string): string =>
      PARALLEL_COSTS.map((name) => `SET LOCAL ${name} = ${value}`).join("; ");
    // The comment gives it a plan of its own.
    const steps = [
      this.script(costs("0")),
      this.rows<Row>(sql`${statement} -- parallel`),
      this.script(costs("DEFAULT")),
    ] as const;
    return (await Promise.all(steps))[1];
  }

  /** Each column in its binary form. `rows` would get them in hex, which is slow for a megabyte. */
  bytes(statement: Sql): Promise<Buffer[][]> {
    const values: unknown[] = [];
    // COPY takes no parameters.
    const text = statement.render(values).replace(/\$(\d+)/g, (_, number) => literal(values[number - 1]));
    return this.inTurn(async () => {
      const chunks = await this.client.query(copyTo(`COPY (${text}) TO STDOUT (FORMAT binary)`)).toArray();
      return rowsIn(Buffer.concat(chunks));
    });
  }

  /** Several statements in one round trip. Gives the rows of each. */
  script(text: string): Promise<pg.QueryResultRow[][]> {
    return this.inTurn(async () => [await this.client.query(text)].flat().map(({ rows }) => rows));
  }

  copy(table: string, chunks: Iterable<Buffer>): Promise<void> {
    const copying = copyFrom(`COPY ${table} FROM STDIN (FORMAT binary)`);
    return this.inTurn(() => pipeline(Readable.from(chunks), this.client.query(copying)));
  }

  end(how: "COMMIT" | "ROLLBACK"): Promise<unknown> {
    const ending = this.script(how);
    this.ended = true;
    return ending;
  }
}

export class Database {
  private readonly place: string;
  private readonly pool: pg.Pool;

  constructor(address: string) {
    this.place = placeOf(address);
    const options = { fallback_application_name: "context-graph", keepAlive: true, allowExitOnIdle: true };
    this.pool = new pg.Pool({ connectionString: address, Client, ...options });
    // The pool drops an idle connection that was lost, and opens another when it needs one.
    this.pool.on("error", () => {});
  }

  /**
   * Runs `work` in a transaction on the hub's tables.
   * @param ids The repositories to give it, as they were when it began; all, if absent.
   * @returns Nothing if the database has no hub.
   */
  transaction<T>(
    mode: keyof typeof BEGIN,
    ids: readonly number[] | undefined,
    work: (transaction: Transaction, parts: Part[]) => Promise<T>,
  ): Promise<{ result: T } | undefined> {
    return this.connected(async (transaction) => {
      const results = await transaction
        .script(`${BEGIN[mode]}; ${SETTINGS}; SELECT version, set_config('search_path', path, true) FROM ${NAMESPACE}.hub;
          SELECT * FROM repository ${ids ? `WHERE id = ANY ('{${ids}}')` : ""}`)
        .catch((error) => (/^(42P01|3F000)$/.test(errorCode(error)) ? undefined : Promise.reject(error)));
      if (!results) return undefined;
      this.checkVersion(results.at(-2)?.[0]?.version);
      const parts = (results.at(-1) ?? []).map(({ body }) => JSON.parse(body));
      return { result: await work(transaction, parts) };
    });
  }

  /** Makes the hub's tables, unless another process has just done so. */
  create(): Promise<void> {
    return this.connected(async (transaction) => {
      const results =
        await transaction.script(`${BEGIN.write}; SELECT pg_advisory_xact_lock(${CREATION_LOCK});
        SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = '${NAMESPACE}' AND tablename = 'hub') AS made,
          (SELECT string_to_array(coalesce(installed_version, default_version), '.')::integer[] >= '{${PGVECTOR.split(".")}}'
            FROM pg_available_extensions WHERE name = 'vector') AS pgvector`);
      const { made, pgvector } = results.at(-1)?.[0] ?? {};
      if (made) return;
      const lacking = (hint: string): HubUnavailable =>
        new HubUnavailable(`The hub's database at ${this.place} lacks pgvector ${PGVECTOR} or later.`, hint);
      if (!pgvector) throw lacking("Install it on the server, or use the image pgvector/pgvector.");
      await transaction.script("CREATE EXTENSION IF NOT EXISTS vector").catch(() => {
        throw lacking("Have an administrator run `CREATE EXTENSION vector` in it.");
      });
      // Its owner may have been given the schema, and no right to make one.
      await transaction.script(`DO $$ BEGIN IF to_regnamespace('${NAMESPACE}') IS NULL THEN CREATE SCHEMA ${NAMESPACE}; END IF; END $$;
        CREATE TABLE ${NAMESPACE}.hub AS SELECT ${VERSION} AS version, '${NAMESPACE}, ' || extnamespace::regnamespace AS path
          FROM pg_extension WHERE extname = 'vector';
        SELECT set_config('search_path', path, true) FROM ${NAMESPACE}.hub; ${SCHEMA}`);
    });
  }

  close(): Promise<void> {
    return this.pool.ending ? Promise.resolve() : this.pool.end();
  }

  private checkVersion(version: number): void {
    if (version === VERSION) return;
    const [age, hint] =
      version > VERSION
        ? ["newer", "Upgrade context-graph here."]
        : ["older", "Point the hub's address at an empty database, and add the repositories again."];
    throw new HubUnavailable(
      `The hub at ${this.place} has schema ${version}, which is ${age} than this release's ${VERSION}.`,
      hint,
    );
  }

  private async connected<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const client = await this.pool.connect().catch((error) => Promise.reject(explained(error, this.place)));
    const transaction = new Transaction(client, this.place);
    let lost = false;
    try {
      const result = await work(transaction);
      await transaction.end("COMMIT");
      return result;
    } catch (error) {
      await transaction.end("ROLLBACK").catch(() => {
        lost = true;
      });
      throw error;
    } finally {
      client.release(lost);
    }
  }
}
