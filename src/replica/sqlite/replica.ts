import type { Store } from "../../store/store.js";
import type { Replica } from "../replica.js";
import { contentsOf } from "./contents.js";
import { Db } from "./database.js";
import { graphReader } from "./graph/graph-reader.js";
import { networkReader } from "./graph/network-reader.js";
import { changedFiles, refresh } from "./refresh.js";
import { SCHEMA } from "./schema.js";
import { compactIndexes } from "./search/search-index.js";
import { searchReader } from "./search/search-reader.js";
import { itemsUnchanged } from "./search/search-rows.js";
import { vectorIndex } from "./search/vector-index.js";
import { SqliteSightingIndex } from "./sighting-index.js";
import { commentIndex } from "./sources/comment-rows.js";
import { documentIndex } from "./sources/document-rows.js";
import { historyReader, SqliteHistoryIndex } from "./sources/history.js";
import { SqliteMiningIndex } from "./sources/mining.js";
import { passageReader } from "./sources/passage-reader.js";
import { SqliteViewIndex } from "./view-index.js";

async function rolledBack<T>({ connection }: Db, work: () => Promise<T>): Promise<T> {
  connection.exec("BEGIN IMMEDIATE");
  try {
    return await work();
  } finally {
    if (connection.inTransaction) connection.exec("ROLLBACK");
  }
}

/** @param patienceMs How long to wait for other processes' writes. */
export function openReplica(file: string, store: Store, patienceMs?: number): Replica {
  const db = Db.open(file, SCHEMA, patienceMs);
  return {
    graph: graphReader(db, store.graphFile),
    history: historyReader(db),
    network: networkReader(db),
    passages: passageReader(db),
    search: searchReader(db),
    vectors: vectorIndex(db),

    memos: { get: (name) => db.memo(name), set: (name, value) => db.remember(name, value) },
    commentIndex: commentIndex(db),
    documentIndex: documentIndex(db),
    historyIndex: new SqliteHistoryIndex(db),
    miningIndex: new SqliteMiningIndex(db),
    sightingIndex: new SqliteSightingIndex(db),
    viewIndex: new SqliteViewIndex(db),

    get generation() {
      return Number(db.memo("generation") ?? 0);
    },
    get publishedHash() {
      return db.value<string>("SELECT hash FROM file WHERE name = ?", store.graphFile) ?? "";
    },
    state: () => db.state(),
    itemsUnchanged: (nodes, generation) => itemsUnchanged(db, nodes, generation),
    changedFiles: () => [...changedFiles(db, store).keys()],
    lineCount: () => db.value<number>("SELECT count(*) FROM line") ?? 0,
    refresh: () => refresh(db, store),
    contents: (read) => db.write(() => read(contentsOf(db, store.graphFile))),

    vocabulary: () => db.value<Buffer>("SELECT bytes FROM vocabulary"),
    keepVocabulary(bytes) {
      db.run("INSERT OR REPLACE INTO vocabulary (rowid, bytes) VALUES (1, ?)", bytes);
    },

    atomically: (work) => db.write(work),
    tentatively: (work) => rolledBack(db, work),
    async copyTo(copy) {
      await db.connection.backup(copy);
    },
    isAt: (other) => other === file && !db.isOrphaned(),
    scrub() {
      compactIndexes(db);
      db.scrub();
    },
    discard: () => db.discard(),
    close: () => db.close(),
  };
}
