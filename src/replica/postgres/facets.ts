// What a filter asks of a row is written in its `facets`, a line for each: a letter and a value.
import type { Citation } from "../../graph/standing.js";
import { digestOf } from "./schema.js";
import { type Sql, sql } from "./sql.js";

const LETTERS = {
  anchor: "a",
  /** Any other path that it is about. */
  path: "p",
  globs: "g",
  category: "c",
  flag: "f",
  kind: "k",
  ref: "r",
  sha: "h",
  agent: "b",
} as const;

export type Facet = keyof typeof LETTERS;
export type Flag = "accepted" | "pinned" | "general" | "orphaned" | "unpublished" | "stale";

export function facet(name: Facet, value: string): string {
  return `\n${LETTERS[name]}${value.replaceAll("\n", "\ufffd")}`;
}

export function facetsOf(facets: readonly string[]): string {
  return `${[...new Set(facets)].join("")}\n`;
}

export function globsFacet(globs: readonly string[]): string {
  return facet("globs", digestOf(JSON.stringify(globs)).toString(36));
}

export function citedFacets(sources: readonly Pick<Citation, "kind" | "ref" | "agent">[]): string[] {
  return sources.flatMap(({ kind, ref, agent }) => [
    facet("kind", kind),
    facet(kind === "commit" ? "sha" : "ref", ref),
    ...(agent ? [facet("agent", agent)] : []),
  ]);
}

export function exactly(name: Facet, value: string): string {
  return `${facet(name, value)}\n`;
}

/** This path, or any below it. */
export function within(name: Facet, path: string): string[] {
  return [exactly(name, path), facet(name, `${path}/`)];
}

/** The condition that a row has a facet that starts as one of these. */
export function hasAny(starts: readonly string[]): Sql {
  return sql`facets LIKE ANY (${starts.map((start) => `%${start.replace(/[\\%_]/g, "\\$&")}%`)}::text[])`;
}

export function flagged(flag: Flag): Sql {
  return hasAny([exactly("flag", flag)]);
}
