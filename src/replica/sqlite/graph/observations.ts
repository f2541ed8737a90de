import { compare } from "../../../graph/canonical.js";
import { isFormatKind, webAddress } from "../../../graph/citation.js";
import { copyOf } from "../../../graph/ids.js";
import { isModelRead } from "../../../graph/readers.js";
import type { SourceRecord } from "../../../graph/records.js";
import { type Citation, confidenceOf, type Observation } from "../../../graph/standing.js";
import type { Db } from "../database.js";
import type { LineChanges } from "../sources/line-changes.js";

type Nullable = string | null;
type ObservationRow = [
  Citation["kind"],
  string,
  Nullable,
  Nullable,
  Nullable,
  number,
  number,
  Nullable,
  Nullable,
  number | null,
  Nullable,
  Nullable,
  string,
];

const OBSERVATIONS = `SELECT kind, ref, at, author, agent, gone, count, place, url, weight, globs, landed, source.id
  FROM saw JOIN source ON source.id = saw.source WHERE target = ?`;

/** Keeps the `source` and `saw` tables in step with the source records, during one refresh. */
export class Observations {
  /** The new rows of `saw`, by target. */
  private readonly fresh = new Map<string, (Observation & { source: string })[]>();

  constructor(
    private readonly db: Db,
    private readonly changes: LineChanges,
  ) {}

  /** Takes in a changed source, and gives the ids that it observed before or observes now. */
  update(id: string): string[] {
    const { db, changes } = this;
    const targets = changes.first ? [] : this.remove(id);
    const source = changes.record<SourceRecord>("source", id);
    if (!source?.type) return targets;
    const { type: kind, ref = "", at, by, weight, globs, landed, where: places, saw = {} } = source;
    const [agent, gone] = [source.agent || undefined, source.gone === true];
    const url = webAddress(source.url);
    const copy = copyOf({ id, kind, ref });
    const copied = Boolean(source.copy) && !isFormatKind(kind);
    const rules = kind === "commit" && !isModelRead(source) ? (source.rules ?? 1) : undefined;
    const sql = "INSERT INTO source VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    const scope = globs && JSON.stringify(globs);
    db.run(
      sql,
      id,
      kind,
      ref,
      at,
      by,
      agent,
      Number(gone),
      url,
      weight,
      Number(copied),
      rules,
      scope,
      landed,
    );
    for (const [target, count] of Object.entries(saw)) {
      if (!count) continue;
      const where = places && Object.hasOwn(places, target) ? places[target] : undefined;
      const seen = this.fresh.get(target) ?? [];
      seen.push({
        source: id,
        kind,
        ref,
        at,
        by,
        agent,
        where,
        url,
        weight,
        globs,
        landed,
        copy,
        count,
        gone,
      });
      this.fresh.set(target, seen);
      targets.push(target);
    }
    return targets;
  }

  private remove(id: string): string[] {
    const { db, changes } = this;
    const remaining = db.column<string>("SELECT text FROM line WHERE key = ?", `source ${id}`);
    const targets = [...changes.lines(`source ${id}`), ...remaining].flatMap((line) =>
      Object.keys((JSON.parse(line) as SourceRecord).saw ?? {}),
    );
    for (const target of targets) db.run("DELETE FROM saw WHERE target = ? AND source = ?", target, id);
    db.run("DELETE FROM source WHERE id = ?", id);
    return targets;
  }

  /** Call it after the last `update`. It writes the rows in the order of their index. */
  save(): void {
    for (const target of [...this.fresh.keys()].sort()) {
      for (const { source, count, where } of this.fresh.get(target) ?? [])
        this.db.run("INSERT INTO saw VALUES (?, ?, ?, ?)", target, source, count, where);
    }
  }

  /** What observed any of these records, the earliest first. */
  of(ids: readonly string[]): Observation[] {
    return ids
      .flatMap((id) => (this.changes.first ? (this.fresh.get(id) ?? []) : this.stored(id)))
      .sort((a, b) => compare(a.at ?? "", b.at ?? "") || compare(a.ref, b.ref));
  }

  private stored(id: string): Observation[] {
    const rows = this.db.tuples<ObservationRow>(OBSERVATIONS, id);
    return rows.map(([kind, ref, at, by, agent, gone, count, where, url, weight, globs, landed, id]) => ({
      copy: copyOf({ id, kind, ref }),
      kind,
      ref,
      at: at ?? undefined,
      by: by ?? undefined,
      agent: agent ?? undefined,
      where: where ?? undefined,
      url: url ?? undefined,
      landed: landed ?? undefined,
      weight: weight ?? undefined,
      globs: globs ? JSON.parse(globs) : undefined,
      count,
      gone: gone === 1,
    }));
  }
}

/** A commit that left the branch is cited only when nothing else is, and never counted. */
export function summarise(seen: Observation[]): {
  count: number;
  confidence: number;
  sources: string;
  since?: string;
} {
  const present = seen.filter((observation) => !observation.gone);
  const cited = present.length ? present : seen;
  return {
    count: present.reduce((sum, observation) => sum + observation.count, 0),
    confidence: confidenceOf(present),
    sources: JSON.stringify(
      cited.map(({ kind, ref, at, by, agent, where, url, landed, copy }) => ({
        kind,
        ref,
        at,
        by,
        agent,
        where,
        url,
        landed,
        copy,
      })),
    ),
    since: cited.find((observation) => observation.at)?.at,
  };
}
