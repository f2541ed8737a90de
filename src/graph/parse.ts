import { FORMAT, type GraphRecord } from "./records.js";

const MAX_NESTING = 32;
const NAME = /^[\w.-]{1,64}$/;
const CONFLICT_MARKER = /^(<{7,}|\|{7,}|>{7,})( |$)|^={7,}$/;

export type ParsedLine =
  | { type: "record"; record: GraphRecord }
  /** A blank line, the header or a conflict marker. */
  | { type: "other" }
  | { type: "newer"; format: number }
  | { type: "damaged"; reason: string };

type Check = readonly [expected: string, test: (value: unknown) => boolean];

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isString = (value: unknown): boolean => typeof value === "string";
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isPair = (value: unknown, second: (value: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length === 2 && isCount(value[0]) && second(value[1]);
const mapOf = (test: (value: unknown) => boolean) => (value: unknown) =>
  isObject(value) && Object.values(value).every(test);

const TEXT: Check = ["a string", isString];
const FLAG: Check = ["true or false", (value) => typeof value === "boolean"];
const LINK: Check = ["an id, true or false", (value) => isString(value) || typeof value === "boolean"];
const LIST: Check = ["a list of strings", (value) => Array.isArray(value) && value.every(isString)];

/** `false`, or an object whose known keys pass their tests. A later release may add keys. */
function falseOr(expected: string, tests: Record<string, Check[1]>, required?: string): Check {
  const passes = (value: Record<string, unknown>): boolean =>
    Object.entries(tests).every(
      ([key, test]) => (value[key] === undefined && key !== required) || test(value[key]),
    );
  const test = (value: unknown): boolean =>
    isObject(value) && passes(value) && !nestsDeeper(value, MAX_NESTING);
  return [`false or ${expected}`, (value) => value === false || test(value)];
}

const EVIDENCE = falseOr("an object of prints, names and values", {
  code: isString,
  comments: isString,
  absent: isString,
  around: isString,
  names: LIST[1],
  values: mapOf(isString),
  twins: LIST[1],
  wording: isCount,
});
const BROKEN = falseOr("an object with a change", { change: isString, commit: isString }, "change");

const EVERY_KIND: Record<string, Check> = {
  v: ["a map from field to [version, time]", mapOf((stamp) => isPair(stamp, isCount))],
  purged: ["true", (value) => value === true],
};

const FIELDS = new Map(
  Object.entries<Record<string, Check>>({
    item: {
      category: TEXT,
      text: TEXT,
      paths: LIST,
      globs: LIST,
      topic: TEXT,
      since: TEXT,
      until: TEXT,
      pinned: FLAG,
      accepted: FLAG,
      superseded: LINK,
      merged: LINK,
      distinct: LIST,
      evidence: EVIDENCE,
      broken: BROKEN,
      stale: FLAG,
      forgotten: FLAG,
      score: ["a number", Number.isFinite],
    },
    entity: { name: TEXT, type: TEXT, aliases: LIST, merged: LINK, forgotten: FLAG },
    edge: { from: TEXT, relation: TEXT, to: TEXT, since: TEXT, until: TEXT, forgotten: FLAG },
    topic: {
      category: TEXT,
      parent: TEXT,
      title: TEXT,
      summary: TEXT,
      keywords: LIST,
      terms: LIST,
      retired: FLAG,
    },
    source: {
      type: TEXT,
      ref: TEXT,
      title: TEXT,
      by: TEXT,
      agent: TEXT,
      at: TEXT,
      branch: TEXT,
      copy: TEXT,
      globs: LIST,
      url: TEXT,
      landed: TEXT,
      weight: ["a number", Number.isFinite],
      model: TEXT,
      inferred: LIST,
      rules: ["a count", isCount],
      gone: FLAG,
      where: ["a map from id to place", mapOf(isString)],
      rev: ["[number, hash]", (value) => isPair(value, isString)],
      saw: ["a map from id to count", mapOf(isCount)],
    },
  }).map(([kind, checks]) => [kind, new Map(Object.entries({ ...EVERY_KIND, ...checks }))]),
);
const UNKNOWN_KIND = new Map(Object.entries(EVERY_KIND));

function nestsDeeper(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeper(inner, depth - 1));
}

function faultOf(record: Record<string, unknown>): string | undefined {
  const { kind, id } = record;
  if (typeof kind !== "string" || !NAME.test(kind)) return 'it has no valid "kind"';
  if (typeof id !== "string" || !NAME.test(id)) return 'it has no valid "id"';
  const checks = FIELDS.get(kind) ?? UNKNOWN_KIND;
  for (const field in record) {
    const check = checks.get(field);
    if (check && !check[1](record[field])) return `"${field}" must be ${check[0]}`;
    if (!check && nestsDeeper(record[field], MAX_NESTING))
      return `it nests deeper than ${MAX_NESTING} levels`;
  }
  return undefined;
}

export function isConflictMarker(line: string): boolean {
  return CONFLICT_MARKER.test(line.trimEnd());
}

/** Reads one line of a graph file. It needs no context, so both sides of a conflict are read. */
export function parseLine(raw: string): ParsedLine {
  // This also takes off a carriage return or a byte order mark.
  const line = raw.trim();
  if (!line || (line[0] !== "{" && isConflictMarker(line))) return { type: "other" };
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    const reason = line.includes("\0")
      ? "it holds NUL bytes; the file must be UTF-8"
      : "it is not valid JSON";
    return { type: "damaged", reason };
  }
  if (!isObject(value)) return { type: "damaged", reason: "it is not a JSON object" };
  if (value.kind === undefined && typeof value.format === "number") {
    return value.format > FORMAT ? { type: "newer", format: value.format } : { type: "other" };
  }
  const reason = faultOf(value);
  return reason ? { type: "damaged", reason } : { type: "record", record: value as GraphRecord };
}
