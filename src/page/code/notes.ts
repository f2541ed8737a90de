import type { PlacedItem } from "../../engine/code/code.js";
import type { FileLesson } from "../../guard/history/line-lessons.js";

/** Lines this far apart are different places in the file. */
const NEAR = 40;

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

/** The first line of each other place that a note is about. */
export function echoesOf(note: Note): number[] {
  const home = homeOf(note);
  return runsOf(note.lines, NEAR).flatMap(([first = 0]) => (first === home ? [] : first));
}

/** A note stands in full once, where most of its lines are: the first is often only an import. */
export function homeOf({ lines }: Note): number | undefined {
  return runsOf(lines, NEAR).reduce((best, run) => (run.length > best.length ? run : best), [])[0];
}
