import type { Citation } from "../graph/standing.js";
import type { Page } from "./graph.js";

/** A source whose text can be searched. */
export interface SearchableSource extends Pick<Citation, "kind" | "ref" | "repository"> {
  title: string;
  at?: string;
  passages: number;
}

export interface Passage {
  text: string;
  heading?: string;
  where?: string;
}

/** The searchable text of commits and documents. `total` ignores the page. */
export interface PassageReader {
  /** The sources of a kind, by `ref`. */
  sources(kind: string, page: Page): Promise<{ documents: SearchableSource[]; total: number }>;
  /** One source's passages, in order. Its `id` tells it from others with that `ref`. */
  of(
    source: Pick<Citation, "kind" | "ref" | "repository"> & { id?: string },
    page: Page,
  ): Promise<{ passages: Passage[]; total: number }>;
  counts(): Promise<{ documents: number; commits: number; passages: number }>;
}
