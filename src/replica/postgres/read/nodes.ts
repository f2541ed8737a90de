import { kindOf, type NodeKind, nodeOf, rowOf } from "../../nodes.js";
import type { Admits, SearchFilter } from "../../search.js";
import type { Address, RowAddress } from "../entries.js";
import { kindOfKey, type NodeBody, STATE } from "../schema.js";
import { indexed, type Sql, sql } from "../sql.js";
import { conditionOf } from "./filters.js";
import { entitiesWith, LIVE } from "./joined.js";
import { bodiesAt, rowsAt } from "./lookup.js";
import type { Scope } from "./scope.js";

/** When nothing says what will be loaded next, it is likely the nodes that were found after this one. */
const READ_AHEAD = 16;

/** What a search can do itself of an `Admits`. */
export interface Admission {
  /** The last of the states that it admits. */
  state: number;
  condition?: Sql;
}

/**
 * Numbers the nodes that one request meets, in the order in which it meets them. So a number says nothing of other
 * repositories or of how the hub was built, and memory depends on the request alone.
 */
export class Nodes {
  readonly loaded = new Map<number, NodeBody | undefined>();
  private readonly addresses: Record<NodeKind, Address[]> = { item: [], entity: [], passage: [] };
  private readonly numbers = new Map<string, number>();
  private readonly expected = new Set<number>();
  private readonly admissions = new Map<Admits, Admission & { passing: Set<number> }>();
  private readonly unchecked: number[] = [];
  private checking: Promise<void> = Promise.resolve();

  constructor(private readonly scope: Scope) {}

  /** The node may not leave the reader until `checked` has been awaited. */
  numberOf(address: Address): number {
    const [kind, name] =
      typeof address === "string"
        ? (["entity", address] as const)
        : [kindOfKey(address.key), `${address.repo} ${address.key}`];
    let node = this.numbers.get(name);
    if (node === undefined) {
      node = nodeOf(kind, this.addresses[kind].push(address));
      this.numbers.set(name, node);
      this.unchecked.push(node);
    }
    return node;
  }

  addressOf(node: number): Address | undefined {
    return this.addresses[kindOf(node)]?.[rowOf(node) - 1];
  }

  /** Those of these nodes that are items or passages, with their rows. */
  rowsOf(nodes: Iterable<number>): (RowAddress & { node: number })[] {
    const rows: (RowAddress & { node: number })[] = [];
    for (const node of nodes) {
      const address = this.addressOf(node);
      if (typeof address === "object")
        rows.push({ repo: address.repo, key: address.key, state: address.state, node });
    }
    return rows;
  }

  /** `Admits` cannot wait for the database, so each filter is asked about a node before anyone has its number. */
  checked(): Promise<void> {
    const fresh = this.unchecked.splice(0);
    const admissions = [...this.admissions.values()];
    this.checking = this.checking.then(async () => {
      for (const admission of admissions) await this.check(fresh, admission);
    });
    return this.checking;
  }

  /** Numbers nodes that are likely to be loaded. */
  async give(addresses: readonly Address[]): Promise<number[]> {
    const nodes = addresses.map((address) => this.numberOf(address));
    this.expect(nodes);
    await this.checked();
    return nodes;
  }

  expect(nodes: Iterable<number>): void {
    for (const node of nodes) if (!this.loaded.has(node)) this.expected.add(node);
  }

  /** Reads every expected node in the same round trip. */
  async load(node: number): Promise<NodeBody | undefined> {
    if (this.loaded.has(node) || !this.addressOf(node)) return this.loaded.get(node);
    const entity = kindOf(node) === "entity";
    if (!entity && !this.expected.has(node))
      this.expect(
        Array.from({ length: READ_AHEAD }, (_, at) => node + at).filter((each) => this.addressOf(each)),
      );
    const batch = [...this.expected.add(node)].filter((each) => (kindOf(each) === "entity") === entity);
    if (entity) {
      const ids = batch.map((each) => this.addressOf(each) as string);
      const entities = await entitiesWith(this.scope, ids);
      for (const [at, each] of batch.entries()) {
        const found = entities.get(ids[at] as string);
        this.loaded.set(each, found && { kind: "entity", entity: found });
      }
    } else {
      const rows = this.rowsOf(batch);
      const bodies = await bodiesAt(this.scope, rows);
      for (const [at, row] of rows.entries()) this.loaded.set(row.node, bodies[at]);
    }
    for (const each of batch) this.expected.delete(each);
    return this.loaded.get(node);
  }

  async admit(filter: SearchFilter): Promise<Admits> {
    const condition = await conditionOf(this.scope, filter, "node");
    const admission = {
      state: filter.asOf ? STATE.withdrawn : STATE.superseded,
      condition,
      passing: new Set<number>(),
    };
    const admits: Admits = (node) => {
      const address = this.addressOf(node);
      const state = typeof address === "object" ? (address.state ?? STATE.shown) : STATE.shown;
      return state <= admission.state && (!condition || admission.passing.has(node));
    };
    this.admissions.set(admits, admission);
    await this.check([...this.numbers.values()], admission);
    return admits;
  }

  /** Nothing is known in advance of a function that `admit` did not make. */
  admissionOf(admits: Admits | undefined): Admission {
    return (admits && this.admissions.get(admits)) ?? { state: STATE.buried };
  }

  /** Those of these rows that meet a condition, in the same order. */
  async meeting<Row extends RowAddress>(rows: readonly Row[], condition: Sql): Promise<Row[]> {
    if (!rows.length) return [];
    const found = await this.scope.rows<[string]>(
      sql`SELECT n FROM ${rowsAt("node", rows)} WHERE ${condition} ORDER BY n`,
    );
    return found.map(([n]) => rows[Number(n) - 1] as Row);
  }

  private async check(
    nodes: readonly number[],
    { condition, passing }: Admission & { passing: Set<number> },
  ): Promise<void> {
    if (!condition) return;
    for (const { node } of await this.meeting(this.rowsOf(nodes), condition)) passing.add(node);
    const ids = nodes.map((node) => this.addressOf(node)).filter((address) => typeof address === "string");
    const statement = sql`SELECT DISTINCT id FROM node
      WHERE id = ANY (${ids.map(indexed)}::text[]) AND ${this.scope.all} AND ${LIVE} AND ${condition}`;
    for (const [id] of ids.length ? await this.scope.rows<[string]>(statement) : [])
      passing.add(this.numberOf(id));
  }
}
