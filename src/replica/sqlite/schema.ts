import { SEARCH_SCHEMA } from "./search/search-schema.js";
import { SIGHTING_SCHEMA } from "./sighting-index.js";
import { COMMENT_SCHEMA } from "./sources/comment-rows.js";
import { DOCUMENT_SCHEMA } from "./sources/document-rows.js";

/**
 * The replica's version is a hash of this text, so any change to it rebuilds existing replicas.
 * Raise the number in its first line when the meaning of a column changes and its definition does not.
 */
export const SCHEMA = `-- derivation 3
CREATE TABLE memo (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- The graph's files as last read. A part is a run of lines, the unit in which a change is found.
CREATE TABLE file (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, hash TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE part (n INTEGER PRIMARY KEY, file TEXT NOT NULL, hash TEXT NOT NULL, first INTEGER, last INTEGER);
CREATE INDEX part_file ON part (file);
CREATE TABLE line (n INTEGER PRIMARY KEY, key TEXT NOT NULL, part INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX line_key ON line (key);
CREATE TABLE damage (part INTEGER NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL, reason TEXT NOT NULL);

-- What the joined records mean. An item's generation tells when its row last changed.
CREATE TABLE item (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, category TEXT NOT NULL,
  generation INTEGER NOT NULL, rank INTEGER NOT NULL, personal INTEGER NOT NULL, pinned INTEGER NOT NULL,
  topic TEXT, paths TEXT NOT NULL, observations INTEGER NOT NULL, confidence REAL NOT NULL,
  since TEXT, until TEXT, successor TEXT, version INTEGER NOT NULL, twin TEXT, orphaned INTEGER NOT NULL,
  broken TEXT, evidence TEXT, accepted INTEGER NOT NULL, globs TEXT, text TEXT NOT NULL, sources TEXT NOT NULL
);
CREATE INDEX item_globs ON item (globs) WHERE globs IS NOT NULL;
CREATE INDEX item_twin ON item (twin) WHERE twin IS NOT NULL;
CREATE INDEX item_successor ON item (successor) WHERE successor IS NOT NULL;
CREATE INDEX item_pinned ON item (n) WHERE pinned;
CREATE INDEX item_orphaned ON item (n) WHERE orphaned;
CREATE TABLE anchor (path TEXT NOT NULL, item INTEGER NOT NULL, PRIMARY KEY (path, item)) WITHOUT ROWID;
CREATE TABLE source (
  id TEXT PRIMARY KEY, kind TEXT NOT NULL, ref TEXT NOT NULL, at TEXT, author TEXT, agent TEXT, gone INTEGER NOT NULL,
  url TEXT, weight REAL, copied INTEGER NOT NULL, rules INTEGER, globs TEXT, landed TEXT
) WITHOUT ROWID;
CREATE INDEX source_rules ON source (rules) WHERE rules IS NOT NULL;
CREATE INDEX source_ref ON source (kind, ref) WHERE kind != 'note';
CREATE INDEX source_copied ON source (ref) WHERE copied;
CREATE TABLE saw (
  target TEXT NOT NULL, source TEXT NOT NULL, count INTEGER NOT NULL, place TEXT, PRIMARY KEY (target, source)
) WITHOUT ROWID;
CREATE TABLE merge_claim (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE merged (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX merged_target ON merged (target);
CREATE TABLE entity (
  n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, type TEXT NOT NULL, aliases TEXT NOT NULL,
  live INTEGER NOT NULL, observations INTEGER NOT NULL, confidence REAL NOT NULL, sources TEXT NOT NULL
);
CREATE TABLE edge (
  id TEXT PRIMARY KEY, head TEXT NOT NULL, relation TEXT NOT NULL, tail TEXT NOT NULL, since TEXT, until TEXT,
  live INTEGER NOT NULL, observations INTEGER NOT NULL, confidence REAL NOT NULL, sources TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX edge_head ON edge (head);
CREATE INDEX edge_tail ON edge (tail);

-- History. "claim" is NULL until the rules have read the commit; "side" marks another branch's commit.
CREATE TABLE history (
  n INTEGER PRIMARY KEY, sha TEXT NOT NULL UNIQUE, id TEXT NOT NULL, side TEXT, noise INTEGER NOT NULL,
  claim REAL, at TEXT NOT NULL, author TEXT NOT NULL, email TEXT NOT NULL, changes TEXT NOT NULL,
  message TEXT NOT NULL
);
CREATE INDEX history_id ON history (id);
CREATE INDEX history_unweighed ON history (n) WHERE NOT noise AND claim IS NULL;
CREATE INDEX history_claim ON history (claim DESC, id, side) WHERE claim > 0;
CREATE TABLE undoing (sha TEXT NOT NULL, target TEXT NOT NULL, PRIMARY KEY (sha, target)) WITHOUT ROWID;
CREATE TABLE replacement (sha TEXT PRIMARY KEY, old TEXT NOT NULL, new TEXT NOT NULL, manifest TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE touch (path TEXT NOT NULL, n INTEGER NOT NULL, status TEXT NOT NULL, PRIMARY KEY (path, n)) WITHOUT ROWID;
CREATE TABLE rename (sha TEXT PRIMARY KEY, pairs TEXT NOT NULL) WITHOUT ROWID;

-- The views as last rendered here.
CREATE TABLE view (path TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, signature TEXT NOT NULL, content TEXT NOT NULL);
${COMMENT_SCHEMA}${DOCUMENT_SCHEMA}${SIGHTING_SCHEMA}${SEARCH_SCHEMA}`;
