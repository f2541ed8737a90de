import { contentHash } from "../../graph/ids.js";

/** A statement or a part of one, with its values kept apart from its text. */
export class Sql {
  constructor(
    private readonly texts: readonly string[],
    private readonly parts: readonly unknown[] = [],
  ) {}

  /** Its text, with a numbered parameter for each value, which it adds to `values`. */
  render(values: unknown[]): string {
    return this.texts.reduce((text, next, at) => {
      const part = this.parts[at - 1];
      return text + (part instanceof Sql ? part.render(values) : `$${values.push(stored(part))}`) + next;
    });
  }
}

/** Whatever is put in it is a value, but for another `Sql`. */
export function sql(texts: TemplateStringsArray, ...parts: unknown[]): Sql {
  return new Sql(texts, parts);
}

/** For text that the code itself makes. */
export function raw(text: string | number): Sql {
  return new Sql([String(text)]);
}

/** Those of the conditions that are given, all at once. */
export function every(...conditions: unknown[]): Sql {
  return conditions.reduce<Sql>(
    (all, one) => (one instanceof Sql ? sql`${all} AND (${one})` : all),
    sql`true`,
  );
}

/** PostgreSQL's text cannot hold NUL. What a reader is given comes from JSON, which escapes it. */
export function storable(text: string): string {
  return text.replaceAll("\0", "\ufffd");
}

function stored(value: unknown): unknown {
  return typeof value === "string" ? storable(value) : Array.isArray(value) ? value.map(stored) : value;
}

/** Two of these, at three bytes a character, fit in an index's entry of 2,700 bytes. */
const MAX_KEY = 400;

/** A text that is short enough for an index, and starts as the whole one does. */
export function indexed(text: string): string {
  return text.length > MAX_KEY ? text.slice(0, MAX_KEY) + contentHash(text) : text;
}

/** The condition that a column starts with a text, in the form that an index can answer. */
export function startsWith(column: Sql, start: string | Sql): Sql {
  return sql`${column} >= ${start}::text AND ${column} < ${start}::text || ${raw("'\u{10ffff}'")}`;
}
