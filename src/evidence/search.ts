import type { Evidence } from "../graph/records.js";
import type { Sighting } from "../replica/local/sighting-index.js";
import { printsOf } from "./evidence.js";
import { PrintSet } from "./print-set.js";
import { findRuns, printOfName } from "./prints.js";
import { readTokens } from "./tokens.js";
import { type Assignment, assignmentsIn, isSameValue } from "./values.js";

function soughtPrints({ code, comments, absent, around, names = [], values = {} }: Evidence): Set<number> {
  const named = [...names, ...Object.keys(values)].map(printOfName);
  return new Set([...[code, comments, absent, around].flatMap(printsOf), ...named]);
}

/**
 * What a line tells of a kept value: its own value, an empty one if that may not be quoted, or nothing. Evidence does
 * not keep a package's scope, so another version under a scope may be another package's, and under `@types` it is.
 */
function sighted({ value, plain, alias, scope }: Assignment, kept: string): string | undefined {
  if (value === kept || (!alias && isSameValue(kept, value))) return value;
  if (!value || alias || scope === "@types") return undefined;
  return plain && !scope ? value : "";
}

/** The lines of one text on which prints stand. */
class Hits {
  readonly lines = new Map<number, number[]>();
  private split?: string[];

  constructor(private readonly text: string) {}

  private assignmentsOn(line: number): Assignment[] {
    this.split ??= this.text.split("\n");
    return assignmentsIn(this.split[line - 1] ?? "", line);
  }

  /** A constant of the same file stands for its value. */
  private resolve(set: Assignment): Assignment {
    const { alias } = set;
    const at = alias ? (this.split ?? []).findIndex((line) => line.includes(alias)) : -1;
    return this.assignmentsOn(at + 1).find(({ name, value }) => name === alias && value) ?? set;
  }

  assignmentsTo(name: string): Assignment[] {
    const print = printOfName(name);
    return [...new Set(this.lines.get(print))]
      .flatMap((line) => this.assignmentsOn(line))
      .filter((set) => printOfName(set.name) === print)
      .map((set) => this.resolve(set));
  }
}

/** Looks for the evidence of many items at once, in one pass over each text. */
export class Search<Id> {
  private readonly seekers = new Map<number, Id[]>();
  private readonly prints: PrintSet;

  constructor(private readonly sought: ReadonlyMap<Id, Evidence>) {
    for (const [id, evidence] of sought) {
      for (const print of soughtPrints(evidence)) {
        const seekers = this.seekers.get(print);
        if (seekers) seekers.push(id);
        else this.seekers.set(print, [id]);
      }
    }
    this.prints = PrintSet.of([...this.seekers.keys()]);
  }

  private hitsIn(text: string): Hits {
    const hits = new Hits(text);
    for (const tokens of Object.values(readTokens(text))) {
      for (const { print, start } of findRuns(tokens, this.prints)) {
        const lines = hits.lines.get(print);
        if (lines) lines.push(tokens.lines[start] as number);
        else hits.lines.set(print, [tokens.lines[start] as number]);
      }
    }
    return hits;
  }

  /** The items that have any evidence in the text. */
  in(text: string): Map<Id, Sighting> {
    const hits = this.hitsIn(text);
    const sightings = new Map<Id, Sighting>();
    for (const print of hits.lines.keys()) {
      for (const id of this.seekers.get(print) ?? []) {
        const sighting = sightings.get(id);
        if (sighting) sighting.prints.push(print);
        else sightings.set(id, { prints: [print] });
      }
    }
    for (const [id, sighting] of sightings) {
      const values = Object.entries(this.sought.get(id)?.values ?? {}).flatMap(([name, kept]) =>
        hits
          .assignmentsTo(name)
          .flatMap((set) => sighted(set, kept) ?? [])
          .map((value): [string, string] => [name, value]),
      );
      if (values.length) sighting.values = values;
    }
    return sightings;
  }

  /** The numbers of the lines on which any evidence stands, by print. */
  linesIn(text: string): ReadonlyMap<number, number[]> {
    return this.hitsIn(text).lines;
  }
}
