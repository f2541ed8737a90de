import { type CodeLine, readCode } from "../change/code.js";
import { linesOf } from "../change/site.js";
import { countTerms, isName, isValue, type TermCounts } from "../change/terms.js";
import type { Revision } from "./history.js";
import { Lineage, overturns, type Visit } from "./lineage.js";
import { purposeOf } from "./purpose.js";

/** What a commit teaches about one line. */
export interface LineLesson {
  /** `purpose`: it put the line there on purpose. `tried`: it took out something that had been tried there. */
  kind: "purpose" | "tried";
  sha: string;
  at: string;
  by: string;
  subject: string;
  /** In the author's words, if any was given. */
  reason?: string;
  /** Why it no longer applies, if someone has dismissed it. */
  dismissed?: string;
}

/** What a commit teaches about some lines of a file. */
export interface FileLesson extends LineLesson {
  lines: number[];
}

const MOST_OF_A_KIND = 3;
const PURPOSEFUL = 0.45;
const REMOVAL = /^(?:\S+: )?(?:remove|drop|stop|don'?t|do not|no longer|avoid|get rid)/i;
/** A comment or a blank line stands for the code that begins within this many lines. */
const REACH = 3;

/** @param counts The terms of the whole file. */
function kindOf(
  { revision, hunk, near, wrote }: Visit,
  line: CodeLine,
  counts: TermCounts,
): LineLesson["kind"] | undefined {
  if (near < 0.9) return undefined;
  const { revert, weight, subject } = purposeOf(revision.commit);
  if (weight < PURPOSEFUL) return undefined;
  // What the file still has was not taken out, and a commit that added nothing of the line only touched it.
  const names = hunk.lost.filter(isName);
  const isGone = names.filter((name) => !counts.has(name)).length * 2 > names.length;
  const isHere = wrote >= 0.7 || hunk.kept.includes(line.key);
  if (isHere && isGone && (revert || REMOVAL.test(subject))) return "tried";
  const putIn = hunk.gained.some((term) => line.terms.includes(term) && (isName(term) || isValue(term)));
  return wrote >= 0.7 && putIn && hunk.moved < 0.5 ? "purpose" : undefined;
}

/** Gives the lessons at each line of one file's code, by its index there. The newest come first. */
function lessonFinder(
  code: readonly CodeLine[],
  history: readonly Revision[],
): (start: number) => LineLesson[] {
  const [counts, lineage] = [countTerms(code), new Lineage(code, history)];
  return (start) => {
    const first = code[start] as CodeLine;
    const lessons: LineLesson[] = [];
    const later: Visit[] = [];
    lineage.follow(start, start + 1, [first], (visit) => {
      const kind = kindOf(visit, first, counts);
      const stands = kind && !later.some((each) => overturns(each, visit));
      if (visit.near >= 0.5) later.push(visit);
      if (!stands || lessons.some(({ sha }) => sha === visit.revision.sha)) return;
      if (lessons.filter((lesson) => lesson.kind === kind).length === MOST_OF_A_KIND) return;
      const { commit } = visit.revision;
      const { subject, reason } = purposeOf(commit);
      lessons.push({ kind, sha: commit.sha, at: commit.at, by: commit.author, subject, reason });
    });
    return lessons;
  };
}

/** The lessons at a line of a file, the newest first. */
export function lessonsAt(
  path: string,
  text: string,
  line: number,
  history: readonly Revision[],
): LineLesson[] {
  const code = readCode(path, linesOf(text));
  const start = code.findIndex(({ at }) => at >= line - 1);
  const first = code[start];
  return !first || first.at - (line - 1) > REACH ? [] : lessonFinder(code, history)(start);
}

/** The lessons at each line of a file that holds code, from the top. Each is worked out as it is taken. */
export function* lessonsByLine(
  path: string,
  text: string,
  history: readonly Revision[],
): Generator<[line: number, lessons: LineLesson[]]> {
  const code = readCode(path, linesOf(text));
  const find = lessonFinder(code, history);
  for (const [start, { at }] of code.entries()) yield [at + 1, find(start)];
}
