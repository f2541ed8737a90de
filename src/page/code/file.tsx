import { FileX } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { CodeFile } from "../../engine/code/code.js";
import type { FileLesson } from "../../guard/history/line-lessons.js";
import { useKept } from "../kept.js";
import { CodeText } from "../parts/code-text.js";
import { FactList } from "../parts/fact.js";
import { More } from "../parts/paged.js";
import { Empty, Failure } from "../parts/states.js";
import { useRead } from "../requests.js";
import { linkWith, replace } from "../route.js";
import { useSession } from "../session.js";
import { counted, figure } from "../words.js";
import { Echo, NoteCard } from "./note-card.js";
import { marginOf, type Note, notesOf } from "./notes.js";

const LINES_AT_ONCE = 10_000;

/** Choosing a line is no step for Back, which should lead out of the file. */
function choose(event: MouseEvent): void {
  const link = (event.target as HTMLElement).closest("a.gutter")?.getAttribute("href");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  replace(link);
}

interface ListingProps {
  file: CodeFile;
  notes: Note[];
  /** Whether the lessons of its commits are among the notes yet. */
  traced: boolean;
}

function Listing({ file: { path, lines }, notes, traced }: ListingProps): JSX.Element {
  const { params } = useSession().route;
  const chosen = Number(params.get("line"));
  const [asked, setAsked] = useKept(`lines ${path}`, LINES_AT_ONCE);
  const limit = Math.max(asked, chosen + 100 || 0);
  const margin = useMemo(() => marginOf(notes), [notes]);
  const noted = useMemo(() => new Set(notes.flatMap((note) => note.lines)), [notes]);
  const here = notes.filter((note) => note.lines.includes(chosen));
  const opened = notes.filter(({ key }) => key === params.get("node"));
  const lit = new Set([...here, ...opened].flatMap((note) => note.lines));
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const line = box.current?.querySelector(".chosen");
    const top = line?.getBoundingClientRect().top ?? 0;
    if (top < 60 || top > innerHeight - 60) line?.scrollIntoView({ block: "center" });
  }, [chosen]);
  const base = linkWith({ line: undefined });
  return (
    <>
      {/* biome-ignore lint/a11y: it only hears the links inside it */}
      <div class={notes.length || !traced ? "annotated with-margin" : "annotated"} ref={box} onClick={choose}>
        <div class="code card" style={{ "--digits": String(lines.length).length }}>
          {lines.slice(0, limit).map((text, at) => {
            const number = at + 1;
            const state = number === chosen ? "chosen" : lit.has(number) ? "marked" : "";
            return (
              <Fragment key={number}>
                {margin.get(number)?.map(({ note, full }) => {
                  const Shown = full && number !== chosen ? NoteCard : Echo;
                  return <Shown key={note.key} note={note} line={number} />;
                })}
                <div class={`line ${state} ${noted.has(number) ? "noted" : ""}`}>
                  <a class="gutter" tabIndex={-1} href={number === chosen ? base : `${base}&line=${number}`}>
                    {number}
                  </a>
                  <CodeText text={text} />
                </div>
                {number === chosen && (traced || here.length > 0) && (
                  <section class="at-line" aria-label={`Line ${number}`}>
                    {here.map((note) => (
                      <NoteCard key={note.key} note={note} line={number} whole />
                    ))}
                    {!here.length && <p class="muted">No fact or lesson rests on this line.</p>}
                  </section>
                )}
              </Fragment>
            );
          })}
        </div>
      </div>
      <More left={lines.length - limit} onClick={() => setAsked(limit + LINES_AT_ONCE)} />
    </>
  );
}

/** A file with its facts and lessons beside the lines that they concern. */
export function FileView({ file }: { file: CodeFile }): JSX.Element {
  const { path, lines, withheld, redacted, items } = file;
  const { value, problem } = useRead<{ lessons: FileLesson[]; tracedTo?: number }>(
    lines.length ? `code/lessons?${new URLSearchParams({ path })}` : undefined,
  );
  const all = useMemo(() => notesOf(items, value?.lessons ?? []), [items, value]);
  const notes = useMemo(() => all.filter((note) => note.lines.length), [all]);
  const loose = all.flatMap((note) => (note.lines.length ? [] : (note.item ?? [])));
  const [own, above] = [true, false].map((is) => loose.filter(({ paths }) => paths.includes(path) === is));
  const facts = notes.filter(({ item }) => item).length;
  const chosen = Number(useSession().route.params.get("line"));
  const summary = [
    counted(lines.length, "line"),
    `${counted(facts, "fact")} beside them`,
    value
      ? `${counted(notes.length - facts, "more lesson")} from commits`
      : !problem && "reading its history",
    redacted > 0 && `${counted(redacted, "secret")} redacted`,
  ];
  const groups = [
    { items: own ?? [], about: "the file as a whole" },
    { items: above ?? [], about: "its folders" },
  ];
  return (
    <>
      {!withheld && (
        <p class="muted summary">
          {summary.filter(Boolean).join(" · ")}. A line's number shows all that rests on it.
        </p>
      )}
      <Failure problem={problem} />
      {value?.tracedTo && (
        <p class="note">There was time to trace the lessons of the first {figure(value.tracedTo)} lines.</p>
      )}
      {!withheld && chosen > lines.length && <p class="note">The file has no line {figure(chosen)} now.</p>}
      {groups.map(
        ({ items, about }) =>
          items.length > 0 && (
            <details key={about} open={Boolean(withheld)}>
              <summary>
                {counted(items.length, "fact")} about {about}
              </summary>
              <FactList items={items} />
            </details>
          ),
      )}
      {withheld && (
        <Empty Icon={FileX} title="This file is not shown">
          {withheld}
        </Empty>
      )}
      {lines.length > 0 && <Listing file={file} notes={notes} traced={Boolean(value ?? problem)} />}
    </>
  );
}
