import { Db, IN_MEMORY } from "../database.js";
import { TOKENIZER } from "./search-schema.js";

/** The places in one text. Its title has the first half, and tokens past the end of a half share its last place. */
export const PLACES = 1 << 15;

const SCHEMA = `CREATE VIRTUAL TABLE words USING fts5 (title, text, content='', columnsize=0, tokenize='${TOKENIZER}');
  INSERT INTO words (words, rank) VALUES ('hashsize', 16777216);
  CREATE VIRTUAL TABLE token USING fts5vocab (words, instance)`;
const TOKENS = `SELECT term,
  json_group_array(doc * ${PLACES} + (col = 'text') * ${PLACES / 2} + min(offset, ${PLACES / 2 - 1}))
  FROM token GROUP BY term`;

let db: Db | undefined;

export interface NumberedText {
  number: number;
  title: string;
  text: string;
}

/**
 * Splits and stems texts with the replica's own tokenizer, so that another back end finds what SQLite does.
 * Gives each token with its occurrences in order, each as `number * PLACES + place`.
 */
export function tokensOf(texts: readonly NumberedText[]): [token: string, occurrences: number[]][] {
  db ??= Db.open(IN_MEMORY, SCHEMA);
  db.run("BEGIN");
  try {
    // FTS5 writes out its index whenever a row comes out of order.
    for (const { number, title, text } of texts.toSorted((a, b) => a.number - b.number))
      db.run("INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", BigInt(number), title, text);
    return db.tuples<[string, string]>(TOKENS).map(([token, places]) => [token, JSON.parse(places)]);
  } finally {
    db.run("ROLLBACK");
  }
}

/** The tokens of each phrase, in order. */
export function tokensIn(phrases: readonly string[]): string[][] {
  const found = phrases.map((): string[] => []);
  for (const [token, occurrences] of tokensOf(phrases.map((title, number) => ({ number, title, text: "" }))))
    for (const each of occurrences) (found[Math.floor(each / PLACES)] as string[])[each % PLACES] = token;
  return found;
}
