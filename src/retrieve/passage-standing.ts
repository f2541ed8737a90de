import type { SourceKind } from "../graph/records.js";
import type { Drawn, SearchReader } from "../replica/search.js";
import { applyRulings, type Fate, markOf, type Ruled, type Ruling } from "./rulings.js";
import { heldOn } from "./validity.js";

interface Placed {
  text: string;
  where?: string;
}

/** What the team has made of one source's items. */
export interface SourceRulings {
  kind: SourceKind;
  /** A decision record's status; empty for any other source. */
  record: string;
  rulings: Ruling[];
}

export interface Standing extends Ruled {
  /** Of the passage as a whole. */
  fate: Fate;
  /** The items that decided that. */
  by: Ruling[];
}

export function rulingOf({ status, until, ...drawn }: Drawn, asOf?: string): Ruling {
  if (status === "forgotten") return { ...drawn, fate: "forgotten" };
  if (!heldOn({ status, until }, asOf)) return { ...drawn, fate: "superseded" };
  return { ...drawn, fate: drawn.edited ? "corrected" : "holds" };
}

export async function rulingsOn(
  reader: SearchReader,
  { id, kind }: { id: string; kind: SourceKind },
  asOf?: string,
): Promise<SourceRulings> {
  const rulings = (await reader.drawnFrom(id)).map((drawn) => rulingOf(drawn, asOf));
  return { kind, rulings, record: kind === "commit" ? "" : await reader.standingOf(id) };
}

function standsIn({ where, text }: Placed, ruling: Ruling): boolean {
  if (!where || !ruling.where || !where.startsWith("L")) return !ruling.where || where === ruling.where;
  const offset = Number(ruling.where.slice(1)) - Number(where.slice(1));
  return offset >= 0 && offset < text.split("\n").length;
}

/** A commit or a pull request is all about its items. A document may say much else, and can be edited. */
function wholeFate({ kind, record }: SourceRulings, by: readonly Ruling[]): Fate {
  const any = (fate: Fate): boolean => by.some((ruling) => ruling.fate === fate);
  const ofRecord = record === "superseded" ? "superseded" : "holds";
  // Its item joined parts of sentences, so nothing tells any more which of them were purged.
  if (kind !== "document" && by.some(({ text }) => text === undefined)) return "forgotten";
  if (!by.length) return ofRecord;
  if (any("holds")) return "holds";
  if (any("corrected")) return kind === "document" ? ofRecord : "corrected";
  if (any("superseded")) return "superseded";
  return kind === "document" && !record ? "holds" : "forgotten";
}

/** A passage shares the fate of the items drawn from it, or it would bring back what the team has retired. */
export function standingOf(passage: Placed, source: SourceRulings, others: readonly Ruling[] = []): Standing {
  const { record, rulings } = source;
  const by = record ? rulings : rulings.filter((ruling) => standsIn(passage, ruling));
  const fate = wholeFate(source, by);
  // What is labelled as history may tell what was superseded.
  const counts = (ruling: Ruling): boolean => fate !== "superseded" || ruling.fate !== "superseded";
  return { ...applyRulings(passage, rulings.filter(counts), others.filter(counts)), fate, by };
}

/**
 * A passage for someone who asked for that very source: nothing is left out without a mark.
 * @param brief Gives the mark alone for a passage that is retired as a whole. One that was purged always is.
 */
export function marked(passage: Placed, source: SourceRulings, brief = false): string {
  const { text, fate, by } = standingOf(passage, source);
  if (fate === "holds") return text;
  const ruling = by.find((each) => each.fate === fate);
  const mark = ruling ? markOf(ruling, "what this says") : "[This record is superseded.]";
  return (brief && fate !== "superseded") || by.some((each) => each.text === undefined)
    ? mark
    : `${mark}\n${text}`;
}
