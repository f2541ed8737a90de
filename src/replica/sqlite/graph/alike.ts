import { choicesOf, MOST_ALIKE } from "../../named.js";
import { rangeOf } from "../../nodes.js";
import type { Wording } from "../../search.js";
import type { Db } from "../database.js";
import { SHOWN } from "../rows.js";

export function itemsWithMostOf(db: Db, words: string): Wording[] {
  const sql = `SELECT n, id, item.text FROM words JOIN item ON n = words.rowid
    WHERE words MATCH ? AND words.rowid <= ${rangeOf("item")[1]} AND ${SHOWN} ORDER BY words.rowid DESC LIMIT ${MOST_ALIKE}`;
  return choicesOf(words).flatMap((terms) => db.all<Wording>(sql, terms.join(" AND ")));
}

export function shownItemAt(db: Db, n: number): Wording | undefined {
  return db.get<Wording>(`SELECT n, id, text FROM item WHERE n = ? AND ${SHOWN}`, n);
}

export function shownWordings(db: Db): Wording[] {
  return db.all<Wording>(`SELECT n, id, text FROM item WHERE ${SHOWN} ORDER BY since, id`);
}
