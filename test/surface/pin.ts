import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

/**
 * Compares part of the public surface with its file in `pinned`. `vitest -u` takes in an addition, but not the
 * loss of anything that `promisesIn` finds in the file: that is a break.
 */
export async function pin(name: string, text: string, promisesIn = (pinned: string) => pinned.split("\n")) {
  const file = fileURLToPath(new URL(`pinned/${name}`, import.meta.url));
  const kept = new Set(promisesIn(text));
  const promised = existsSync(file) ? promisesIn(readFileSync(file, "utf8")) : [];
  const broken = promised.filter((promise) => !kept.has(promise));
  expect(broken, "programs written against a release rely on these").toEqual([]);
  await expect(text).toMatchFileSnapshot(file);
}

/** The path of every key in a JSON value, such as `.items[].id`. Keys that are ids are data, and are left out. */
export function keysOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((member) => keysOf(member, `${path}[]`));
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value)
    .filter(([key]) => !/^[0-9a-f]{16}$/.test(key))
    .flatMap(([key, member]) => [`${path}.${key}`, ...keysOf(member, `${path}.${key}`)]);
}

export const sortedLines = (lines: string[]) => `${[...new Set(lines)].sort().join("\n")}\n`;

export const asJson = (value) => `${JSON.stringify(value, null, 1)}\n`;
/** Prose may come and go. */
export const namesIn = (text) =>
  keysOf(JSON.parse(text)).filter((key) => !/\.(description|summary)$/.test(key));
export const byName = (list) => Object.fromEntries(list.map(({ name, ...rest }) => [name, rest]).sort());
