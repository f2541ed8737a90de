import type { PlacedItem } from "../../engine/code/code.js";
import { groupBy } from "../../graph/group-by.js";
import type { FileLesson } from "../../guard/history/line-lessons.js";

/** Lines this far apart are different places in the file. */
const NEAR = 40;
/** About how many lines of code a note in full is as high as. */
const FULL_HEIGHT = 5;

/** What stands beside some lines: an item, a commit's lesson, or an item with the lesson that it was mined from. */
export interface Note {
  key: string;
  lines: number[];
  item?: PlacedItem;
  lesson?: FileLesson;
}

export function notesOf(items: readonly PlacedItem[], lessons: readonly FileLesson[]): Note[] {
  const notes: Note[] = items.map((item) => ({ key: item.id, lines: item.lines, item }));
  for (const lesson of lessons) {
    const told = notes.find(
      (note) => !note.lesson && note.item?.sources.some(({ ref }) => ref === lesson.sha),
    );
    if (!told) notes.push({ key: lesson.kind + lesson.sha, lines: lesson.lines, lesson });
    else
      Object.assign(told, {
        lesson,
        lines: [...new Set([...told.lines, ...lesson.lines])].sort((a, b) => a - b),
      });
  }
  return notes;
}

/** Sorted lines as runs, in which no gap is wider than `gap`. */
export function runsOf(lines: readonly number[], gap: number): number[][] {
  const runs: number[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at && line - (lines[at - 1] as number) <= gap) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs;
}

/** A note stands in full once, where most of its lines are: the first is often only an import. */
function homeOf({ lines }: Note): number | undefined {
  return runsOf(lines, NEAR).reduce((best, run) => (run.length > best.length ? run : best), [])[0];
}

/** A note at one of the places that it is about. */
export interface Placed {
  note: Note;
  line: number;
  full: boolean;
}

/** What stands beside each line. Where notes crowd, a commit's takes one line, so that none is pushed far from its own. */
export function marginOf(notes: readonly Note[]): Map<number, Placed[]> {
  const places = notes.flatMap((note) => {
    const home = homeOf(note);
    return runsOf(note.lines, NEAR).map(([line = 0]): Placed => ({ note, line, full: line === home }));
  });
  const isFact = ({ note, full }: Placed): number => Number(full && note.item !== undefined);
  places.sort((a, b) => a.line - b.line || isFact(b) - isFact(a));
  let free = 0;
  for (const [at, place] of places.entries()) {
    const next = places.slice(at + 1, at + 1 + FULL_HEIGHT).find(isFact)?.line ?? Number.POSITIVE_INFINITY;
    if (!isFact(place) && (free > place.line + 1 || next < place.line + FULL_HEIGHT)) place.full = false;
    free = Math.max(free, place.line) + (place.full ? FULL_HEIGHT : 1);
  }
  return groupBy(places, ({ line }) => line);
}
