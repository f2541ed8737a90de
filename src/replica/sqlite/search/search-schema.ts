export const TOKENIZER = "porter unicode61 remove_diacritics 2";

export const SEARCH_SCHEMA = `
CREATE TABLE passage (
  n INTEGER PRIMARY KEY, source TEXT NOT NULL, kind TEXT NOT NULL, ref TEXT NOT NULL, at TEXT, author TEXT,
  title TEXT NOT NULL, heading TEXT, place TEXT, text TEXT NOT NULL
);
CREATE INDEX passage_ref ON passage (kind, ref);

-- Items, entities and passages share one index, so that their scores compare. Its rowid is a node.
CREATE VIRTUAL TABLE words USING fts5 (
  title, text, content='', contentless_delete=1, tokenize='${TOKENIZER}'
);
-- A larger buffer and larger pages take a quarter off the time to index 100,000 texts.
INSERT INTO words (words, rank) VALUES ('hashsize', 16777216), ('pgsz', 16000);
-- What entities and documents are called. "opening" is the name's first two words.
CREATE TABLE name (
  opening TEXT NOT NULL, name TEXT NOT NULL, node INTEGER NOT NULL, PRIMARY KEY (opening, name, node)
) WITHOUT ROWID;
CREATE INDEX name_node ON name (node);
CREATE INDEX item_unshown ON item (n) WHERE status NOT IN ('active', 'stale');
CREATE INDEX history_at ON history (at);

-- The sign bits of the nodes' vectors, and the nodes that wait for theirs. "sought": the cache did not have it.
CREATE TABLE signs (page INTEGER PRIMARY KEY, nodes BLOB NOT NULL, bits BLOB NOT NULL);
CREATE TABLE unembedded (node INTEGER PRIMARY KEY, sought INTEGER NOT NULL DEFAULT 0);
CREATE INDEX unembedded_unsought ON unembedded (node) WHERE NOT sought;

-- The token counter's table.
CREATE TABLE vocabulary (bytes BLOB NOT NULL);
`;
