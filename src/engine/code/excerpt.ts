const MOST_LINES = 14;
const MAX_LINE = 300;

export interface ExcerptLine {
  number: number;
  text: string;
  /** Evidence stands on it. */
  marked: boolean;
  /** In a diff. A removed line has its old number. */
  change?: "added" | "removed";
}

/** A few lines of one file. */
export interface Excerpt {
  path: string;
  lines: ExcerptLine[];
  /** How many marked lines there was no room for. */
  more: number;
}

/** The first marked lines, each with `reach` lines on either side. */
export function excerptOf(path: string, all: readonly ExcerptLine[], reach: number): Excerpt {
  const marked = all.flatMap((line, at) => (line.marked ? [at] : []));
  const near = new Set<ExcerptLine>();
  for (const at of marked) {
    const around = all.slice(Math.max(0, at - reach), at + reach + 1).filter((line) => !near.has(line));
    if (near.size + around.length > MOST_LINES) break;
    for (const line of around) near.add(line);
  }
  const lines = [...near].map((line) =>
    line.text.length > MAX_LINE ? { ...line, text: `${line.text.slice(0, MAX_LINE)}…` } : line,
  );
  return { path, lines, more: marked.length - lines.filter((line) => line.marked).length };
}
