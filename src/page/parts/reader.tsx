import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Citation, citationKey, citedPassage } from "../../graph/citation.js";
import type { Passage } from "../../replica/passages.js";
import { requestList } from "../api.js";
import { useLoad } from "../requests.js";
import { useSession } from "../session.js";
import { Pending } from "./states.js";

interface ReaderProps {
  source: Citation;
  /** The words that are cited from it. */
  quote?: string;
}

function WholeText({ source, quote }: ReaderProps): JSX.Element {
  const { kind, ref, copy } = source;
  const path = `kb/passages?${new URLSearchParams({ kind, ref, ...(copy && { copy }) })}`;
  const { value, problem } = useLoad(
    path,
    () => requestList<{ passages: Passage[]; total: number }>(path, "passages"),
    [useSession().revision],
  );
  const passages = value?.passages ?? [];
  const cited = passages.length > 1 ? citedPassage(passages, source.where, quote) : undefined;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const marked = box.current?.querySelector<HTMLElement>("[aria-current]");
    if (marked) box.current?.scrollTo({ top: marked.offsetTop - 8 });
    box.current?.scrollIntoView({ block: "nearest" });
  }, [Boolean(value)]);
  if (!value) return <Pending problem={problem} />;
  return (
    <div class="source-text" ref={box}>
      {passages.map((passage, at) => (
        <p key={at} aria-current={passage === cited ? "true" : undefined} dir="auto">
          {passage.text}
        </p>
      ))}
      {!passages.length && "This clone does not have its text."}
    </div>
  );
}

function Excerpt({ source }: ReaderProps): JSX.Element {
  const text = useSession().graph.scope.excerpts?.[citationKey(source)];
  const where =
    source.kind === "commit"
      ? `git show ${source.ref.slice(0, 10)}`
      : source.copy
        ? ".context-graph/sources/"
        : source.ref;
  return (
    <div class="source-text">
      <p dir="auto">{text ?? `This copy does not hold its text. In the repository: ${where}`}</p>
    </div>
  );
}

/** A source's text, opened at the passage that is cited. An exported page has that passage alone. */
export function Reader(props: ReaderProps): JSX.Element {
  return useSession().offline ? <Excerpt {...props} /> : <WholeText {...props} />;
}
