import type { JSX } from "preact";
import { TypeLabel } from "../parts/controls.js";
import { StatusBadge } from "../parts/fact.js";
import { Prose } from "../parts/prose.js";
import { Source, SourceTag } from "../parts/source.js";
import { linkWith } from "../route.js";
import { type Note, runsOf } from "./notes.js";

const KINDS = { purpose: "On purpose", tried: "Tried and taken out" };

function Places({ lines }: { lines: number[] }): JSX.Element {
  return (
    <p class="meta places">
      {lines.length > 1 ? "Lines" : "Line"}
      {runsOf(lines, 3).map((run) => (
        <a key={run[0]} href={linkWith({ line: String(run[0]) })}>
          {[...new Set([run[0], run.at(-1)])].join("–")}
        </a>
      ))}
    </p>
  );
}

interface NoteProps {
  note: Note;
  line: number;
  whole?: boolean;
}

/** A note in one line. */
export function Echo({ note: { item, lesson }, line }: NoteProps): JSX.Element {
  return (
    <a class="again" href={linkWith({ line: String(line) })}>
      <span class="at">{line}</span>
      {(item?.text ?? lesson?.subject)?.replaceAll("`", "")}
    </a>
  );
}

/** In the margin a note is brief, and leads to its line. Under the chosen line it is `whole`. */
export function NoteCard({ note, line, whole }: NoteProps): JSX.Element {
  const { item, lesson, lines } = note;
  const source = lesson && { kind: "commit", ref: lesson.sha, by: lesson.by, at: lesson.at };
  const link = linkWith(item ? { node: item.id } : { line: String(line) });
  const cited = source ?? item?.sources[0];
  return (
    <article class={`lesson ${item ? "of-item" : "of-commit"} ${whole ? "whole" : ""}`}>
      <a class="fact-text" href={link} dir="auto">
        {!whole && <span class="at">{line}</span>}
        {item ? (
          <Prose text={item.text} />
        ) : (
          <>
            <strong>
              <Prose text={lesson?.subject ?? ""} />
            </strong>{" "}
            <Prose text={lesson?.reason ?? ""} />
          </>
        )}
      </a>
      {lesson?.dismissed && <p class="caution">No longer applies: {lesson.dismissed}</p>}
      <p class="meta">
        {item ? <TypeLabel type={item.category} /> : lesson && <span>{KINDS[lesson.kind]}</span>}
        {item && <StatusBadge item={item} />}
        {cited && !(whole && source) && <SourceTag source={cited} />}
        {cited?.at && !(whole && source) && <span>{cited.at.slice(0, 4)}</span>}
      </p>
      {whole && source && (
        <ul class="sources">
          <Source source={source} />
        </ul>
      )}
      {whole && <Places lines={lines} />}
    </article>
  );
}
