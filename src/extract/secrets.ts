import { findSecrets, type Span } from "./secret-patterns.js";

export interface Redacted {
  text: string;
  /** The kind of each secret that was replaced, such as "GitHub token". */
  found: string[];
}

const MARK = "[redacted]";

/** Words that begin like a token that secretlint knows. Only these are worth loading it for. */
const VENDOR_WORD =
  /(?<![A-Za-z0-9])(?:gh[pousr]_|github_pat_|npm_|xox[a-z]-|xapp-|sk-|lin_api_|SG\.|shp(?:pa|ca|at|ss)_|ops_ey|https:\/\/hooks\.slack\.com\/)[\w./+=-]{20,}/g;

/**
 * Replaces the secrets in each text. Pass many texts at once: scanning has a cost per call.
 * With `keepLines`, a secret of several lines leaves its line breaks, so that the lines below keep their numbers.
 */
export async function redact(texts: readonly string[], { keepLines = false } = {}): Promise<Redacted[]> {
  const suspects = texts.map((text) => [...text.matchAll(VENDOR_WORD)]);
  const words = new Set(suspects.flat().map((match) => match[0]));
  const tokens = words.size > 0 ? await (await import("./secretlint.js")).findTokens([...words]) : undefined;
  return texts.map((text, index) => {
    const known = (suspects[index] ?? []).flatMap((word) =>
      (tokens?.get(word[0]) ?? []).map((span) => ({
        kind: span.kind,
        start: word.index + span.start,
        end: word.index + span.end,
      })),
    );
    return replaceSpans(text, [...known, ...findSecrets(text)], keepLines);
  });
}

/** Spans that overlap become one mark, named after the first. */
function replaceSpans(text: string, spans: Span[], keepLines: boolean): Redacted {
  const found: string[] = [];
  let kept = "";
  let position = 0;
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    if (span.start >= position) {
      kept += text.slice(position, span.start) + MARK;
      found.push(span.kind);
    }
    if (keepLines) kept += text.slice(Math.max(position, span.start), span.end).replace(/[^\n]+/g, "");
    position = Math.max(position, span.end);
  }
  return { text: kept + text.slice(position), found };
}
