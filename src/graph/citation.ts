/**
 * How a source is named and believed. A graph is read where the code of a kind is absent, so a source carries
 * its own `ref`, `url` and `weight`. Only the kinds whose records hold neither of the last two are described here.
 */
import type { SourceKind } from "./records.js";

/** Where a statement came from. */
export interface Citation {
  kind: SourceKind;
  /** A commit's full sha, a document's path or file name, or the name of a note's author. */
  ref: string;
  at?: string;
  /** A commit's author. */
  by?: string;
  /** The agent that wrote a note. */
  agent?: string;
  /** `L12` for a line, `p3` for a page, `src/a.ts:4-6` for the lines that a review is about. */
  where?: string;
  /** Where a source from outside the repository can be read. */
  url?: string;
  /** The sha of the commit with which a pull request landed. */
  landed?: string;
  /** The id of a document that was uploaded or pasted, which tells it from others of its name. */
  copy?: string;
  /** In an answer from a hub, the repository that has the source. */
  repository?: string;
}

type Quote = (text: string) => string;

interface CitedKind {
  weight: number;
  /** What its `ref` is, which decides how it is shortened. */
  ref: "sha" | "path" | "author";
}

/** A note's: what someone chose to write down counts for more than what was mined. */
export const MOST_WEIGHT = 0.6;
const USUAL_WEIGHT = 0.5;

const CITED = new Map<SourceKind, CitedKind>([
  ["commit", { weight: USUAL_WEIGHT, ref: "sha" }],
  ["document", { weight: 0.55, ref: "path" }],
  ["note", { weight: MOST_WEIGHT, ref: "author" }],
]);

/** Whether the graph's format itself gives this kind a meaning. */
export function isFormatKind(kind: SourceKind): boolean {
  return CITED.has(kind);
}

/** How far one witness is believed. No record can claim more than a note gets. */
export function weightOf(kind: SourceKind, claimed = USUAL_WEIGHT): number {
  return CITED.get(kind)?.weight ?? Math.min(MOST_WEIGHT, Math.max(0, claimed));
}

/** The `ref` as it is shown beside its kind. */
export function shortRef({ kind, ref }: Citation, shaLength = 10): string {
  return CITED.get(kind)?.ref === "sha" ? ref.slice(0, shaLength) : ref;
}

/** A name that stands alone: `1a2b3c4`, a document's path, `Ada via review-bot` or `ticket SHOP-7`. */
export function sourceName(citation: Citation, quote: Quote = String): string {
  const { kind, ref, agent } = citation;
  const form = CITED.get(kind)?.ref;
  if (!form) return `${kind.replace(/[^\w-]/g, "")} ${quote(ref)}`;
  if (form === "author") return [ref, agent].filter(Boolean).join(" via ") || "a note";
  return form === "path" ? quote(ref) : shortRef(citation, 7);
}

/** Whether its name says too little without its date. */
export function isDated({ kind }: Citation): boolean {
  const form = CITED.get(kind)?.ref;
  return form === "sha" || form === "author";
}

/** A record comes from the repository, so its `url` may be anything. */
export function webAddress(url: unknown): string | undefined {
  return typeof url === "string" && /^https?:\/\/[^\s\p{Cc}]+$/iu.test(url) && URL.canParse(url)
    ? url
    : undefined;
}

/** Names the place that is cited. */
export function citationKey({ kind, ref, where = "", copy }: Citation): string {
  return `${kind} ${copy ?? ref} ${where}`;
}

/** The passage of a source that is cited: of those at the line or page, the one with most of the quote's words. */
export function citedPassage<P extends { text: string; where?: string }>(
  passages: readonly P[],
  where: string | undefined,
  quote = "",
): P | undefined {
  const numberOf = (place = ""): number => Number(/^[Lp](\d+)$/.exec(place)?.[1]);
  const start = passages.findLast((passage) => numberOf(passage.where) <= numberOf(where));
  const words = new Set(quote.match(/[\p{L}\p{N}]{3,}/gu));
  let [best, most] = [start, 0];
  for (const passage of passages.filter((each) => !start || each.where === start.where)) {
    const shared = [...words].filter((word) => passage.text.includes(word)).length;
    if (shared > most) [best, most] = [passage, shared];
  }
  return best ?? (passages.length === 1 ? passages[0] : undefined);
}
