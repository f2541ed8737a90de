import type { AnswerRecord } from "../../guard/answers.js";
import type { Revision } from "../../guard/history/history.js";
import {
  type FileLesson,
  type LineLesson,
  lessonsAt,
  lessonsByLine,
} from "../../guard/history/line-lessons.js";
import type { Disk } from "../../store/disk.js";
import type { Workspace } from "../workspace/workspace.js";
import { overrulingOf } from "./answers/overruled.js";
import { answerTo } from "./answers/silence.js";
import { trailerAnswers } from "./answers/trailers.js";
import { withGuard } from "./guard.js";
import { indexHistories } from "./history/histories.js";
import { historyReader } from "./history/revisions.js";
import { readProjectFile } from "./project-file.js";

/** Each line is followed through all of its file's history, which for a huge file with a long one could take minutes. */
const MAX_TRACING_MS = 10_000;

/** Runs `find` on a file's history, and marks the lessons that the team has dismissed. */
function withHistory<Lesson extends LineLesson>(
  ws: Workspace,
  path: string,
  find: (history: Revision[], tree: Disk) => Lesson[],
): Promise<Lesson[]> {
  return withGuard(ws, async (context) => {
    const { tree, index, tip, graph } = context;
    if (!tip || !readProjectFile(tree, path)) return [];
    await indexHistories({ ...context, tip }, [path]);
    const history = historyReader(index)(path);
    const lessons = find(history, tree);
    if (!lessons.length) return [];
    const records = await graph.records<AnswerRecord>("answer");
    const trailers = await trailerAnswers({ ...context, tip });
    return Promise.all(
      lessons.map(async (lesson) => {
        const commit = history.find(({ sha }) => sha === lesson.sha)?.commit;
        const { retired, correction = lesson.reason } = commit ? await overrulingOf(graph, commit) : {};
        const dismissed = answerTo([lesson.sha], records, trailers)?.reason;
        return retired
          ? {
              ...lesson,
              reason: undefined,
              dismissed: dismissed ?? "The team withdrew or superseded its item.",
            }
          : { ...lesson, reason: correction, dismissed };
      }),
    );
  });
}

/** The commits that put a line there on purpose, and those that took out what was tried there. */
export async function lineLessons(ws: Workspace, path: string, line: number): Promise<LineLesson[]> {
  if (!ws.git) return [];
  return withHistory(ws, path, (history, tree) =>
    lessonsAt(path, readProjectFile(tree, path) ?? "", line, history),
  );
}

/** The same for every line. `tracedTo` is the last line that there was time for, if that was not the end. */
export async function fileLessons(
  ws: Workspace,
  path: string,
  text: string,
): Promise<{ lessons: FileLesson[]; tracedTo?: number }> {
  let tracedTo: number | undefined;
  const lessons = await withHistory(ws, path, (history) => {
    const found = new Map<string, FileLesson>();
    const deadline = performance.now() + MAX_TRACING_MS;
    for (const [line, here] of lessonsByLine(path, text, history)) {
      for (const lesson of here) {
        const key = `${lesson.kind} ${lesson.sha}`;
        if (!found.has(key)) found.set(key, { ...lesson, lines: [] });
        found.get(key)?.lines.push(line);
      }
      if (performance.now() < deadline) continue;
      tracedTo = line;
      break;
    }
    return [...found.values()];
  });
  return { lessons, tracedTo };
}
