import { UserError } from "../../errors.js";
import { isRepositoryName } from "../../graph/qualified.js";
import type { Hub, HubReader } from "../hub.js";
import { Database, type Transaction } from "./database.js";
import { graphReader } from "./read/graph-reader.js";
import { networkReader } from "./read/network-reader.js";
import { Nodes } from "./read/nodes.js";
import { type HubLimits, Scope } from "./read/scope.js";
import { searchReader } from "./read/search-reader.js";
import { historyReader, passageReader } from "./read/source-readers.js";
import { vectorReader } from "./read/vector-reader.js";
import { digestOf } from "./schema.js";
import { removePart, updatePart } from "./write/update.js";

const LIMITS: HubLimits = { textsAtOnce: 2_000_000, vectorsInParallel: 300_000, rows: 100_000 };

function readerOf(scope: Scope): HubReader {
  const nodes = new Nodes(scope);
  return {
    repositories: scope.parts.map(({ repository }) => repository),
    graph: graphReader(scope),
    history: historyReader(scope),
    network: networkReader(scope),
    passages: passageReader(scope),
    search: searchReader(scope, nodes),
    vectors: vectorReader(scope, nodes),
    notes: (keys) => scope.entriesAt("note", keys),
  };
}

/** It connects when it is first asked something, and only an update makes its tables. */
export function openHub(address: string, limits: Partial<HubLimits> = {}): Hub {
  const database = new Database(address);
  const bounds = { ...LIMITS, ...limits };
  const write = <T>(work: (transaction: Transaction) => Promise<T>): Promise<{ result: T } | undefined> =>
    database.transaction("write", [], work);

  const read: Hub["read"] = async (names, work) => {
    const done = await database.transaction("read", names?.map(digestOf), (transaction, parts) => {
      const named = new Set(names);
      const allowed = parts.filter(({ repository }) => !names || named.has(repository.name));
      return work(readerOf(new Scope(transaction, allowed, bounds)));
    });
    return done ? done.result : work(readerOf(new Scope(undefined, [], bounds)));
  };

  return {
    read,
    repositories: () => read(undefined, async ({ repositories }) => [...repositories]),
    async update(update) {
      if (!isRepositoryName(update.name)) {
        throw new UserError(
          `${JSON.stringify(update.name.slice(0, 200))} cannot name a repository in the hub.`,
          "Use letters, digits, dots and dashes, as in shop or acme/shop.",
        );
      }
      const done = await write((transaction) => updatePart(transaction, update));
      if (done) return done.result;
      await database.create();
      const first = await write((transaction) => updatePart(transaction, update));
      if (!first) throw new UserError("The hub was dropped during this update.", "Run this again.");
      return first.result;
    },
    remove: async (name) => (await write((transaction) => removePart(transaction, name)))?.result ?? false,
    close: () => database.close(),
  };
}
